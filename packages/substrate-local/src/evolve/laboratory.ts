/** The goal loop's experiments, as ordinary tasks of the local scheduler. */
import { UserError } from '@open-autonomy/core';
import {
  currentStop,
  developerOf,
  GOALS_FILE,
  type History,
  lastOf,
  latestWord,
  taskState,
} from '@open-autonomy/gates';
import {
  type Bench,
  type CodeHost,
  fileGoals,
  measureGoals,
  readExam,
  readThread,
  viewOf,
} from '@open-autonomy/runtime';
import type { Ports } from '../ports.ts';
import type { Scheduler } from '../scheduler/scheduler.ts';
import type { Experiment, Laboratory, Measurement } from './loop.ts';
import { onScratchBench } from './scratch-bench.ts';

type Tools = Omit<Bench, 'cwd'>;

export async function measureTip({ host, repository }: Ports, gitDir: string, tools: Tools): Promise<Measurement> {
  const commit = (await repository.tip(host.defaultBranch)) ?? '';
  const exam = await readExam(repository, commit);
  if (!exam) {
    throw new UserError(
      `${host.defaultBranch} has no ${GOALS_FILE}. Run \`open-autonomy goals init\`, and commit what it writes.`,
    );
  }
  return { commit, exam, readings: await onScratchBench(gitDir, commit, tools, (bench) => measureGoals(bench, exam)) };
}

function outcomeOf(task: number, history: History): Experiment {
  const stop = currentStop(history);
  const merged = lastOf(history, 'merge_gate/merged');
  if (merged) return { task, outcome: 'kept', reason: merged.reason };
  if (!stop) {
    const outcome = lastOf(history, 'dispatch')?.decision === 'refused' ? 'refused' : 'waiting';
    return { task, outcome, reason: latestWord(history)?.reason ?? 'Nothing was done.' };
  }
  const failed = lastOf(history, 'ci/failed', 'ci/passed', 'review');
  const why = failed?.detail.checks?.find(({ state }) => state === 'failed')?.detail?.split('\n')[0];
  const reason = [why, stop.reason, stop.next_action].filter(Boolean).join(' ');
  return { task, outcome: stop.detail.awaits === 'approval' ? 'waiting' : 'refused', reason };
}

/** `operator` is the code host as the person who started the loop, on whose word the developer runs. */
export function laboratory(scheduler: Scheduler, operator: CodeHost, gitDir: string, tools: Tools): Laboratory {
  const { desk } = scheduler;
  const historyOf = async (task: number): Promise<History> => readThread((await viewOf(desk.ports.log)).snapshot, task);
  const untilIdle = (signal: AbortSignal): Promise<void> => scheduler.work({ signal, crons: false, untilIdle: true });

  async function begin(task: number): Promise<void> {
    const developer = developerOf((await desk.base()).installation.profile);
    if (!developer) throw new UserError('The profile has no agent that may propose any change, such as `developer`.');
    const history = await historyOf(task);
    const queued = desk.store.active().some(({ request }) => request.item === task);
    if (queued || lastOf(history, 'dispatch/admitted', 'dispatch/queued') || currentStop(history)) return;
    scheduler.enqueue({
      agent: developer.name,
      item: task,
      params: {},
      start: { kind: 'dispatch', actor: operator.self },
    });
  }

  return {
    catchUp: untilIdle,
    measure: (signal) => measureTip(desk.ports, gitDir, { ...tools, signal }),

    async plan({ commit, exam, readings }) {
      const event = { run: `evolve-${Date.now()}`, of: 'control', step: 'control' } as const;
      const filed = await desk.step(event, (services) => fileGoals(services, commit, exam, readings));
      const ready = new Map<string, number>();
      const parked = new Map<string, string>();
      for (const { id } of readings.filter(({ state }) => state === 'failed')) {
        const issue = filed.get(id);
        const history = issue?.state === 'open' ? await historyOf(issue.number) : [];
        if (!issue) parked.set(id, 'It got no task: the repository is paused, or `autonomy.level` allows none.');
        else if (issue.state === 'closed')
          parked.set(id, `You closed #${issue.number}. Reopen it to have it tried again.`);
        else if (['open', 'ready'].includes(taskState(history))) ready.set(id, issue.number);
        else parked.set(id, `#${issue.number}: ${outcomeOf(issue.number, history).reason}`);
      }
      return { ready, parked };
    },

    async attempt(task, maxMinutes, signal) {
      await begin(task);
      const overdue = new AbortController();
      const timer = setTimeout(() => overdue.abort(), Math.min(maxMinutes * 60_000, 2 ** 31 - 1));
      await untilIdle(AbortSignal.any([signal, overdue.signal])).finally(() => clearTimeout(timer));
      if (!overdue.signal.aborted) return outcomeOf(task, await historyOf(task));
      await operator.comment(task, `/agent cancel\n\nThe goal loop allows an experiment ${maxMinutes} minute(s).`);
      await untilIdle(signal);
      const ended = outcomeOf(task, await historyOf(task));
      return ended.outcome === 'kept'
        ? ended
        : { task, outcome: 'refused', reason: `It took more than ${maxMinutes} minute(s), and was cancelled.` };
    },
  };
}
