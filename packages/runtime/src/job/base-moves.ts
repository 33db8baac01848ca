/** What a new commit on the base branch means for the proposals that wait for a person. */

import { conflictNoticeDrafts, listAwaitingPerson } from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { baseTip } from './base-branch.ts';
import { commitInfo } from './commits.ts';
import { drive } from './drive.ts';
import type { Job } from './job.ts';
import { observeIfAny } from './observe.ts';

/** The threads of those that now conflict, each with its head. Git tells, at no request and sooner than the host. */
async function findConflicting({ job, index, now }: Pass): Promise<Map<number, string>> {
  const conflicting = new Map<number, string>();
  for (const { branch, item } of listAwaitingPerson(index)) {
    const head = await job.repository.tip(branch);
    if (head && !(await job.repository.mergeCommit(head, await baseTip(job), commitInfo(job, 'Trial', await now()))))
      conflicting.set(item, head);
  }
  return conflicting;
}

/**
 * GitHub starts no workflow for a review, a label or the closing of a pull request that conflicts. So each is looked at
 * now, and one that still waits for an approval says how to go on.
 */
export async function tendConflicts(job: Job): Promise<void> {
  if (!job.view || listAwaitingPerson(job.view.index).length === 0) return;
  let conflicting = new Map<number, string>();
  await drive(job, {
    async decide(pass) {
      conflicting = await findConflicting(pass);
      return [...conflicting.keys()];
    },
  });
  if (conflicting.size === 0) return;
  await drive(job, {
    async decide(pass) {
      for (const [thread, head] of conflicting) {
        const situation = await observeIfAny(pass, thread);
        if (situation) await pass.record(conflictNoticeDrafts(situation, head));
      }
      return [];
    },
  });
}
