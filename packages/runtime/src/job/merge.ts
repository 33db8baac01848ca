/** The only code that merges. */

import {
  blockMerge,
  type Draft,
  LOG_TRAILER,
  type MergeOrder,
  paragraphs,
  type Situation,
  shortSha,
  threadFields,
} from '@open-autonomy/gates';
import { beginPass } from '../log/transaction.ts';
import { HostError, type MergeCommit } from '../ports/code-host.ts';
import { informedStep, type KnownFacts } from './advance.ts';
import { findBaseBranch } from './base-branch.ts';
import { type Job, lookAgain } from './job.ts';
import { observeThread } from './observe.ts';
import { withRuleAdvice } from './rule-advice.ts';

interface MergeApproval {
  situation: Situation;
  order: MergeOrder;
  commit: MergeCommit;
}

/** Asks the gate again on fresh facts. The slow ones come first, so that holds are the last thing read. */
async function recheckMerge(job: Job, thread: number, known: KnownFacts): Promise<MergeApproval | undefined> {
  lookAgain(job);
  const pass = await beginPass(job);
  await pass.history(thread);
  const situation = await observeThread(pass, thread);
  const step = await informedStep(job, situation, known);
  if (step.do !== 'merge') return undefined;
  const { order } = step;
  const message = paragraphs(order.body, [`${LOG_TRAILER}: ${pass.view.snapshot.head}`, ...order.trailers].join('\n'));
  return {
    situation,
    order,
    commit: { sha: order.sha, title: order.title, message, method: order.method },
  };
}

async function mergeNow({ host }: Job, { order, commit }: MergeApproval): Promise<Draft[]> {
  const merged = await host.merge(order.pull, commit);
  if (merged.outcome === 'not_mergeable') throw new HostError('refused', merged.reason);
  return [];
}

function armedDraft({ situation, order: { pull, sha, way } }: MergeApproval): Draft {
  const queued = way === 'queue';
  const reason = queued
    ? `#${pull} is in the merge queue at ${shortSha(sha)}.`
    : `Auto-merge of #${pull} is on for ${shortSha(sha)}.`;
  return {
    kind: 'merge_gate/armed',
    ...threadFields(situation),
    head: sha,
    reason,
    next: 'merge',
    detail: queued ? { queued } : {},
  };
}

/** Merges or arms the thread's pull request if the gate still says so, and gives what is left to record. */
export async function mergeThread(job: Job, thread: number, known: KnownFacts): Promise<Draft[]> {
  const cleared = await recheckMerge(job, thread, known);
  if (!cleared) return [];
  const { situation, order, commit } = cleared;
  try {
    if (order.way === 'now') return await mergeNow(job, cleared);
    if (order.way === 'queue') await job.host.enqueue(order.pull, order.sha);
    if (order.way === 'queue' || (await job.host.armAutoMerge(order.pull, commit)) === 'armed')
      return [armedDraft(cleared)];
    const again = await recheckMerge(job, thread, known);
    return again ? await mergeNow(job, again) : [];
  } catch (error) {
    const refusal = await withRuleAdvice(job, findBaseBranch(job), error);
    if (!(refusal instanceof HostError) || refusal.kind !== 'refused') throw error;
    return blockMerge(situation, order.pull, order.sha, `The host refused: ${refusal.message}`, true);
  }
}
