/** The only code that merges. */
import {
  blockMerge,
  type Draft,
  LOG_TRAILER,
  type MergeOrder,
  type Situation,
  shortSha,
  threadFields,
} from '@open-autonomy/gates';
import { beginPass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import { informedStep, type KnownEvidence } from './advance.ts';
import { type Job, lookAgain } from './job.ts';
import { observeThread } from './observe.ts';

interface MergeApproval {
  situation: Situation;
  order: MergeOrder;
  commit: { sha: string; title: string; message: string };
}

/** Asks the gate again on fresh facts. The slow ones come first, so that holds are the last thing read. */
async function recheckMerge(job: Job, thread: number, known: KnownEvidence): Promise<MergeApproval | undefined> {
  lookAgain(job);
  const pass = await beginPass(job);
  await pass.history(thread);
  const situation = await observeThread(pass, thread);
  const step = await informedStep(job, situation, known);
  if (step.do !== 'merge') return undefined;
  const { order } = step;
  return {
    situation,
    order,
    commit: { sha: order.sha, title: order.title, message: `${LOG_TRAILER}: ${pass.view.snapshot.head}` },
  };
}

function refusedByHost({ situation, order }: MergeApproval, reason: string): Draft[] {
  return blockMerge(situation, order.pull, order.sha, `The host refused: ${reason}`, true);
}

async function squash(job: Job, cleared: MergeApproval): Promise<Draft[]> {
  const merged = await job.host.merge(cleared.order.pull, cleared.commit);
  return merged.outcome === 'not_mergeable' ? refusedByHost(cleared, merged.reason) : [];
}

/** Merges or arms the thread's pull request if the gate still says so, and gives what is left to record. */
export async function mergeThread(job: Job, thread: number, known: KnownEvidence): Promise<Draft[]> {
  const cleared = await recheckMerge(job, thread, known);
  if (!cleared) return [];
  const { situation, order, commit } = cleared;
  try {
    if (!order.native) return await squash(job, cleared);
    if ((await job.host.armAutoMerge(order.pull, commit)) === 'armed') {
      const reason = `Auto-merge of #${order.pull} is on for ${shortSha(order.sha)}.`;
      return [{ kind: 'merge_gate/armed', ...threadFields(situation), head: order.sha, reason, next: 'merge' }];
    }
    const again = await recheckMerge(job, thread, known);
    return again ? await squash(job, again) : [];
  } catch (error) {
    if (error instanceof HostError && error.kind === 'refused') return refusedByHost(cleared, error.message);
    throw error;
  }
}
