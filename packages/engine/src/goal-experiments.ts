/** The goal loop's experiments, as ordinary tasks of the local scheduler. */

import { plural, UserError } from '@open-autonomy/core';
import {
  type DecisionRecord,
  findDeveloper,
  foldThread,
  latestWord,
  newest,
  type ThreadState,
  taskState,
} from '@open-autonomy/gates';
import {
  type Experiment,
  type Experiments,
  fileGoals,
  GOALS_FILE,
  inScratchCheckout,
  type Measurement,
  measureGoals,
  readGoalFiles,
  type ScratchTools,
} from '@open-autonomy/goals';
import { type CodeHost, openLogView, readThreadState } from '@open-autonomy/runtime';
import type { Ports, Scheduler } from '@open-autonomy/substrate-local';

export async function measureTip(
  { host, repository }: Ports,
  gitDir: string,
  tools: ScratchTools,
): Promise<Measurement> {
  const commit = (await repository.tip(host.defaultBranch)) ?? '';
  const goalFiles = await readGoalFiles(repository, commit);
  if (!goalFiles) {
    throw new UserError(
      `${host.defaultBranch} has no ${GOALS_FILE}. Run \`open-autonomy goals init\`, and commit what it writes.`,
    );
  }
  return {
    commit,
    goalFiles,
    readings: await inScratchCheckout(gitDir, commit, tools, (runner) => measureGoals(runner, goalFiles)),
  };
}

function toOutcome(task: number, state: ThreadState): Experiment {
  const { stop } = state.stint;
  const merged = state.branch.merges.at(-1)?.record;
  if (merged) return { task, outcome: 'kept', reason: merged.reason };
  if (!stop) {
    const outcome = state.runs.last?.decision === 'refused' ? 'refused' : 'waiting';
    return { task, outcome, reason: latestWord(state)?.reason ?? 'Nothing was done.' };
  }
  const failed = newest<DecisionRecord<'ci/passed' | 'ci/failed' | 'review'>>(
    ...[...state.heads.values()].flatMap(({ checks, review }) => [checks, review]),
  );
  const why = (failed?.stage === 'ci' ? failed.detail.checks : [])
    .find(({ state }) => state === 'failed')
    ?.detail?.split('\n')[0];
  const reason = [why, stop.reason, stop.next_action].filter(Boolean).join(' ');
  return { task, outcome: stop.detail.awaits === 'approval' ? 'waiting' : 'refused', reason };
}

/** `operator` is the code host as the person who started the loop, on whose word the developer runs. */
export function scheduledExperiments(
  scheduler: Scheduler,
  operator: CodeHost,
  gitDir: string,
  tools: ScratchTools,
): Experiments {
  const { stepRunner } = scheduler;
  const stateOf = async (task: number): Promise<ThreadState> =>
    readThreadState((await openLogView(stepRunner.ports.log)).snapshot, task);
  const untilIdle = (signal: AbortSignal): Promise<void> => scheduler.work({ signal, crons: false, untilIdle: true });

  async function begin(task: number): Promise<void> {
    const developer = findDeveloper((await stepRunner.base()).installation.profile);
    if (!developer) throw new UserError('The profile has no agent that may propose any change, such as `developer`.');
    const { runs, stint } = await stateOf(task);
    const queued = stepRunner.store.active().some(({ request }) => request.item === task);
    if (queued || runs.admitted.length > 0 || runs.queued || stint.stop) return;
    scheduler.enqueue({
      agent: developer.name,
      item: task,
      params: {},
      start: { kind: 'dispatch', actor: operator.self },
    });
  }

  return {
    catchUp: untilIdle,
    measure: (signal) => measureTip(stepRunner.ports, gitDir, { ...tools, signal }),

    async plan({ commit, goalFiles, readings }) {
      const event = { run: `evolve-${Date.now()}`, of: 'control', step: 'control' } as const;
      const filed = await stepRunner.step(event, (services) => fileGoals(services, commit, goalFiles, readings));
      const ready = new Map<string, number>();
      const parked = new Map<string, string>();
      for (const { id } of readings.filter(({ state }) => state === 'failed')) {
        const issue = filed.get(id);
        const thread = issue?.state === 'open' ? await stateOf(issue.number) : foldThread([]);
        if (!issue) parked.set(id, 'It got no task: the repository is paused, or `autonomy.level` allows none.');
        else if (issue.state === 'closed')
          parked.set(id, `You closed #${issue.number}. Reopen it to have it tried again.`);
        else if (['open', 'ready'].includes(taskState(thread))) ready.set(id, issue.number);
        else parked.set(id, `#${issue.number}: ${toOutcome(issue.number, thread).reason}`);
      }
      return { ready, parked };
    },

    async attempt(task, maxMinutes, signal) {
      await begin(task);
      const overdue = new AbortController();
      const timer = setTimeout(() => overdue.abort(), Math.min(maxMinutes * 60_000, 2 ** 31 - 1));
      await untilIdle(AbortSignal.any([signal, overdue.signal])).finally(() => clearTimeout(timer));
      if (!overdue.signal.aborted) return toOutcome(task, await stateOf(task));
      await operator.comment(
        task,
        `/agent cancel\n\nThe goal loop allows an experiment ${plural(maxMinutes, 'minute')}.`,
      );
      await untilIdle(signal);
      const ended = toOutcome(task, await stateOf(task));
      return ended.outcome === 'kept'
        ? ended
        : { task, outcome: 'refused', reason: `It took more than ${plural(maxMinutes, 'minute')}, and was cancelled.` };
    },
  };
}
