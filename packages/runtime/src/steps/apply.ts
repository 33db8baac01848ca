import { nameMeter, settlementDrafts, unrevokedRun } from '@open-autonomy/gates';
import { restamp } from '../backlog/select.ts';
import { wakeTriager } from '../backlog/wake.ts';
import { toRecordedSpend } from '../job/budget.ts';
import { drive } from '../job/drive.ts';
import { despiteFaults, endJob, startJob } from '../job/job.ts';
import { observeIfAny } from '../job/observe.ts';
import { throughOutage } from '../job/outages.ts';
import { beginPass, type Pass } from '../log/transaction.ts';
import type { JobOutcome } from '../ports/jobs.ts';
import { keepWork, type WorkOutput } from '../results/change.ts';
import { conclude } from '../results/conclude.ts';
import { readOutcome, type WorkOutcome } from '../results/handover.ts';
import type { Services } from '../services.ts';
import { type Admitted, agentNamed } from './admit.ts';

/** Corrects an outcome by how its job ended. A result counts only if the job succeeded too. */
function reconciled(outcome: WorkOutcome, job: JobOutcome): WorkOutcome {
  if (job === 'cancelled' && outcome.ending !== 'timeout')
    return { ...outcome, ending: 'cancelled', detail: 'Its job was cancelled, or ran out of time.' };
  const failedAfterwards = job !== 'success' && outcome.ending === 'completed';
  return failedAfterwards
    ? {
        ...outcome,
        ending: 'crashed',
        detail: 'Its job failed after the agent had finished. See the log of that job.',
        blameless: true,
      }
    : outcome;
}

/**
 * Keeps the work of a run that was cancelled or written off. Such a run has ended in the log already, and its work
 * arrives only now.
 */
async function keepAbandonedWork(pass: Pass, { id, item }: Admitted, left: Omit<WorkOutput, 'run'>): Promise<void> {
  if (item === null) return;
  const { runs, jobs } = await pass.state(item);
  const [admitted, end] = [runs.admitted.find((record) => record.id === id), runs.ends.get(id)];
  const assignment = admitted?.detail.assignment;
  const isApplied = assignment && jobs.get(assignment.run.id)?.has(pass.job.name);
  if (!assignment || !end || isApplied) return;
  const run = { ...assignment, item, startedAt: admitted.created_at };
  await keepWork(pass, { ...left, run }, await observeIfAny(pass, item), end.reason);
}

async function applyOnce(
  services: Services,
  name: string,
  admission: Admitted,
  folder: string,
  workJob: JobOutcome,
): Promise<void> {
  const agent = agentNamed(services, name);
  const job = startJob(services, 'agent', `${agent.name}/apply`);
  const known = (await beginPass(job)).index.runs.find((run) => run.admission === admission.id);
  const outcome = reconciled(readOutcome(folder), workJob);
  const closed =
    agent.behavior.kind === 'skill'
      ? await despiteFaults(job, async () => ({ spend: await job.budgets.close(known?.run ?? job.run, outcome.spend) }))
      : { spend: undefined };
  if (!known) job.say('This run was cancelled or has been applied, so only its unfinished effects are left to do.');

  await drive(job, {
    async decide(pass) {
      const run = pass.index.runs.find((active) => active.admission === admission.id);
      if (run) await conclude(pass, { agent, run, outcome, spend: closed?.spend, folder });
      else await keepAbandonedWork(pass, admission, { agent, outcome, folder });
      const spender = { meter: nameMeter(known?.run ?? job.run), item: admission.item, agent: agent.name };
      if (closed?.spend) await pass.record(settlementDrafts(pass.index, spender, toRecordedSpend(closed.spend)));
      if (run && !closed) await pass.record([unrevokedRun(run)]);
      return admission.item === null ? [] : [admission.item];
    },
    adopts: (entry) => !known && entry.run === job.run.id,
  });
  const backlog = known?.backlog ?? [];
  if (backlog.length > 0 && outcome.ending === 'completed') await despiteFaults(job, () => restamp(job, backlog));
  // A triage that was given as many issues as it may take has probably left more.
  const mayHaveMore =
    known?.item === null &&
    backlog.length === job.installation.policy.autonomy.pm_limit &&
    outcome.ending === 'completed';
  if (mayHaveMore)
    await drive(job, {
      decide: (pass) =>
        wakeTriager(
          pass,
          ({ number }) =>
            !backlog.some(({ item }) => item === number) && backlog.every(({ item }) => pass.index.triaged[item]),
        ).then(() => []),
    });
  endJob(job);
}

/** Closes a run's budget, judges what it left in `folder`, and starts the next step. It can be repeated. */
export function apply(...given: Parameters<typeof applyOnce>): Promise<void> {
  return throughOutage(given[0], () => applyOnce(...given));
}
