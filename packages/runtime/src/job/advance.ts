/** Takes one thread as far as its present facts allow. */

import {
  conflictDrafts,
  type Draft,
  type HeadFacts,
  nextStep,
  noteRest,
  type Situation,
  type Step,
  type Update,
  unreadableDrafts,
  updatedDraft,
  vanishedDrafts,
} from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { HostError, isRateLimit } from '../ports/code-host.ts';
import { baseTip } from './base-branch.ts';
import { commitInfo, signed } from './commits.ts';
import { proposeRevert } from './default-branch.ts';
import { FIXED_FACTS, readHeadFact } from './head-facts.ts';
import { despiteFaults, type Job, noteFault } from './job.ts';
import { observeIfAny } from './observe.ts';
import { reportFault } from './thread-faults.ts';

/** Where a thread comes to rest within one pass. */
export type Rest = Extract<Step, { do: 'wait' | 'handover' | 'merge' }>;

/** What was read from git, by fact and commit. Unlike the results of checks, it cannot change. */
export type KnownFacts = Map<string, HeadFacts>;

/**
 * The most steps on one thread, far more than any chain of decisions needs. It turns a fault in the gates into an error
 * instead of a flood of records.
 */
const MAX_STEPS = 25;

/** The next step, once it has every fact that it asks for. */
export async function informedStep(
  job: Job,
  situation: Situation,
  known: KnownFacts,
): Promise<Exclude<Step, { do: 'read' }>> {
  let facts: HeadFacts = {};
  for (;;) {
    const step = nextStep(situation, facts, job.role);
    if (step.do !== 'read') return step;
    const key = `${step.fact} ${step.head}`;
    const read = known.get(key) ?? (await readHeadFact(job, situation, facts, step.fact, step.head));
    if (FIXED_FACTS.includes(step.fact)) known.set(key, read);
    facts = { ...facts, ...read };
  }
}

async function updateDrafts(job: Job, situation: Situation, branch: string, head: string): Promise<Draft[]> {
  const { repository } = job;
  const tip = await baseTip(job);
  const merged = await repository.mergeCommit(
    head,
    tip,
    commitInfo(job, `Merge ${situation.baseBranch} into ${branch}`, situation.now),
  );
  if (!merged) return conflictDrafts(situation, head);
  const diffs: Update['diffs'] = [await repository.diff(tip, head), await repository.diff(tip, merged)];
  return [updatedDraft(situation, { branch, head, sha: await signed(job, merged), diffs })];
}

async function stepUntilRest(pass: Pass, thread: number, known: KnownFacts): Promise<Rest> {
  for (let steps = 0; steps < MAX_STEPS; steps += 1) {
    const situation = await observeIfAny(pass, thread);
    if (!situation) {
      await pass.record(vanishedDrafts(pass.index, thread));
      return { do: 'wait', reason: `#${thread} is gone.`, on: 'idle' };
    }
    const step = await informedStep(pass.job, situation, known);
    if (step.do === 'record') await pass.record(step.drafts);
    else if (step.do === 'update_branch')
      await pass.record(await updateDrafts(pass.job, situation, step.branch, step.head));
    else if (step.do === 'revert') await pass.record(await proposeRevert(pass.job, situation, step.landed));
    else return step;
  }
  throw new Error(`The gates did not come to rest on #${thread} in ${MAX_STEPS} steps.`);
}

export async function advance(pass: Pass, thread: number, known: KnownFacts): Promise<Rest> {
  const { index, job } = pass;
  const rest = await stepUntilRest(pass, thread, known).catch(async (error: unknown) => {
    if (!(error instanceof HostError)) {
      await reportFault(pass, thread, error);
      return { do: 'wait', reason: 'An error keeps it from going on.' } as Rest;
    }
    noteFault(job, error);
    // The limit on requests stops every thread alike, so this one keeps its place in the line.
    if (isRateLimit(error) && index.line.includes(thread)) return { do: 'wait', reason: error.message } as Rest;
    await despiteFaults(job, async () =>
      pass.record(unreadableDrafts(pass, thread, await pass.state(thread), error.message, error.kind === 'refused')),
    );
    return { do: 'wait', reason: error.message } as Rest;
  });
  noteRest(index, thread, { rule: rest.rule, isIdle: rest.do === 'wait' && rest.on === 'idle' });
  return rest;
}
