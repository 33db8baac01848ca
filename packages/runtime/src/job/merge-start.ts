/** Finds the commit of the default branch that a merge landed on. */

import { type Landed, type ThreadState, toLanded } from '@open-autonomy/gates';
import type { Job } from './job.ts';

/** How far back to look for a proposal's start. No proposal has more commits. */
const MAX_COMMITS = 200;

/**
 * The commit before a merge that made new commits. A rebase lands each of the commits of `head`, and the host names
 * only the last.
 */
async function beforeCopy({ repository }: Job, sha: string, head: string): Promise<string | undefined> {
  const own = (await repository.commitsBetween(sha, head)).filter(({ parents }) => parents.length < 2);
  const landed = await repository.recentCommits(sha, own.length + 1);
  const isRebased = own.length > 1 && own.every(({ message }, at) => message === landed[at]?.message);
  return isRebased ? landed[own.length]?.sha : landed[0]?.parents[0];
}

/**
 * The commit before a fast-forward. That leaves no sign of where the proposal began, so the start comes from the log.
 */
async function beforeFastForward(job: Job, { branch }: ThreadState, sha: string): Promise<string | undefined> {
  const { pushed: published, base: origin } = branch.merges.find(({ record }) => toLanded(record)?.sha === sha) ?? {};
  if (!published || !origin) return undefined;
  const commits = await job.repository.recentCommits(sha, MAX_COMMITS);
  if (!commits.some((commit) => commit.sha === published)) {
    // A person rebased the proposal. Go on only if they added no commit on top, since that commit alone would be taken
    // back.
    const [last] = await job.repository.recentCommits(published, 1);
    return last?.message === commits[0]?.message ? beforeCopy(job, sha, published) : undefined;
  }
  const base = commits.find((commit) => commit.parents.length > 1 || commit.sha === origin);
  return base?.sha === origin ? origin : base?.parents[1];
}

/** The commit that a merge landed on, or undefined where that cannot be told. `state` is that of the merge's thread. */
export function commitBefore(job: Job, state: ThreadState, { sha, head }: Landed): Promise<string | undefined> {
  return sha === head ? beforeFastForward(job, state, sha) : beforeCopy(job, sha, head);
}
