/** Takes one thread as far as its present facts allow. */

import {
  conflictStop,
  type Draft,
  type Evidence,
  nextStep,
  type Situation,
  type Step,
  setLive,
  shortSha,
  stopThread,
  threadFields,
  unreadableDrafts,
  vanishedDrafts,
} from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import { commitInfo, signed } from './commits.ts';
import { baseTip, FIXED_FACTS, readEvidence } from './evidence.ts';
import type { Job } from './job.ts';
import { despiteFaults } from './job.ts';
import { observeIfAny } from './observe.ts';
import { reportFault } from './thread-faults.ts';

/** Where a thread comes to rest within one pass. */
export type Rest = Extract<Step, { do: 'wait' | 'handover' | 'merge' }>;

/** What was read from git, by fact and commit. It cannot change, as the results of checks can. */
export type KnownEvidence = Map<string, Evidence>;

/** Far more than any chain of decisions needs. It turns a fault in the gates into an error instead of a flood of records. */
const MAX_STEPS = 25;

/** The next step, once it has every fact that it asks for. */
export async function informedStep(
  job: Job,
  situation: Situation,
  known: KnownEvidence,
): Promise<Exclude<Step, { do: 'read' }>> {
  let evidence: Evidence = {};
  for (;;) {
    const step = nextStep(situation, evidence, job.role);
    if (step.do !== 'read') return step;
    const key = `${step.fact} ${step.head}`;
    const read = known.get(key) ?? (await readEvidence(job, situation, evidence, step.fact, step.head));
    if (FIXED_FACTS.includes(step.fact)) known.set(key, read);
    evidence = { ...evidence, ...read };
  }
}

async function updateDrafts(job: Job, situation: Situation, branch: string, head: string): Promise<Draft[]> {
  const { defaultBranch, now } = situation;
  const merged = await job.repository.mergeCommit(
    head,
    await baseTip(job),
    commitInfo(job, `Merge ${defaultBranch} into ${branch}`, now),
  );
  if (!merged) return stopThread(situation, conflictStop(situation, head));
  const sha = await signed(job, merged);
  const reason = `\`${defaultBranch}\` has moved on and is merged in, so ${shortSha(sha)} must earn its own checks and review.`;
  const effects = [{ type: 'push' as const, branch, sha, expected: head }];
  return [
    {
      kind: 'publish/updated',
      ...threadFields(situation),
      head: sha,
      reason,
      next: 'ci',
      detail: { branch, previous: head },
      effects,
    },
  ];
}

async function stepUntilRest(pass: Pass, thread: number, known: KnownEvidence): Promise<Rest> {
  for (let steps = 0; steps < MAX_STEPS; steps += 1) {
    const situation = await observeIfAny(pass, thread);
    if (!situation) {
      await pass.record(vanishedDrafts(pass.index, thread));
      return { do: 'wait', reason: `#${thread} is gone.`, on: 'idle' };
    }
    const step = await informedStep(pass.job, situation, known);
    if (step.do !== 'record' && step.do !== 'update_branch') return step;
    await pass.record(
      step.do === 'record' ? step.drafts : await updateDrafts(pass.job, situation, step.branch, step.head),
    );
  }
  throw new Error(`The gates did not come to rest on #${thread} in ${MAX_STEPS} steps.`);
}

export async function advance(pass: Pass, thread: number, known: KnownEvidence): Promise<Rest> {
  const { index, job } = pass;
  const rest = await stepUntilRest(pass, thread, known).catch(async (error: unknown) => {
    if (!(error instanceof HostError)) {
      await reportFault(pass, thread, error);
      return { do: 'wait', reason: 'An error keeps it from going on.' } as Rest;
    }
    job.faults.add(error.message);
    await despiteFaults(job, async () =>
      pass.record(unreadableDrafts(pass, thread, await pass.history(thread), error.message, error.kind === 'refused')),
    );
    return { do: 'wait', reason: error.message } as Rest;
  });
  setLive(index, thread, !(rest.do === 'wait' && rest.on === 'idle'));
  return rest;
}
