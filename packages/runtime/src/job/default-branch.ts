/** The trusted jobs' part in keeping the default branch green. */

import { POLICY_PATH } from '@open-autonomy/core';
import {
  branchCheckIsDue,
  branchNeedsCare,
  type Draft,
  type Landed,
  listUnwatchedMerges,
  paragraphs,
  plainTitle,
  requestBranchCheck,
  revertDrafts,
  type Situation,
  type WatchedMerge,
  watchDraft,
} from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { baseTip } from './base-branch.ts';
import { commitInfo, signed } from './commits.ts';
import type { Job } from './job.ts';
import { commitBefore } from './merge-start.ts';
import { observeWorld } from './observe.ts';

/**
 * How far back a suspect is looked for. A merge that is not among these commits was rewritten away, or is too old to
 * take back unasked.
 */
const RECENT_COMMITS = 200;

export async function proposeRevert(job: Job, situation: Situation, landed: Landed): Promise<Draft[]> {
  const { repository, host } = job;
  const [tip, before] = [await baseTip(job), await commitBefore(job, situation.state, landed)];
  const title = plainTitle(`Revert "${(await host.pull(landed.pr)).title}"`);
  const info = commitInfo(job, paragraphs(title, `This reverts commit ${landed.sha}.`), situation.now);
  const made = before && (await repository.revertCommit(tip, { before, merged: landed.sha }, info));
  if (!made) return revertDrafts(situation, landed, undefined);
  const [tree, changes] = [await repository.readTree(made), await repository.changes(tip, made)];
  return revertDrafts(situation, landed, { sha: await signed(job, made), tree, title, changes });
}

/**
 * Whether this commit changes the policy, and so may have set the checks. Checks that fail on that very commit are a
 * demand on the agents, and no breakage.
 */
export async function setsChecks({ repository }: Pick<Job, 'repository'>, tip: string): Promise<boolean> {
  const [parent] = (await repository.recentCommits(tip, 1))[0]?.parents ?? [];
  return !parent || (await repository.changes(parent, tip)).some(({ path }) => path === POLICY_PATH);
}

async function watchNewMerges(pass: Pass): Promise<void> {
  const merges: Omit<WatchedMerge, 'at'>[] = [];
  for (const { isRevert, ...landed } of listUnwatchedMerges(pass.index)) {
    // A revert is never reverted by code, or two could undo each other for ever.
    const before = isRevert ? undefined : await commitBefore(pass.job, await pass.state(landed.item), landed);
    merges.push({ ...landed, before });
  }
  if (merges.length > 0) await pass.record([watchDraft(await observeWorld(pass), merges)]);
}

/** Requests a check of the default branch if one is due. Each tip is checked once. */
export async function askForBranchCheck(pass: Pass): Promise<void> {
  const { job, index } = pass;
  await watchNewMerges(pass);
  const [world, tip] = [await observeWorld(pass), await baseTip(job)];
  const { unchecked, watched = [], checking, isRed } = index.defaultBranch;
  if (!branchCheckIsDue(world, tip) || (unchecked.length === 0 && !checking && !isRed && (await setsChecks(job, tip))))
    return;
  const recent = new Set((await job.repository.recentCommits(tip, RECENT_COMMITS)).map(({ sha }) => sha));
  const suspects = watched.flatMap(({ before, at: _, ...landed }) =>
    before && recent.has(landed.sha) && unchecked.some(({ sha }) => sha === landed.sha) ? { ...landed, before } : [],
  );
  await pass.record([requestBranchCheck(world, tip, [...(checking?.suspects ?? []), ...suspects])]);
}

/**
 * Has the default branch checked after our own merge, of which no event tells, and at each new tip while the branch
 * fails.
 */
export async function tendDefaultBranch(pass: Pass): Promise<void> {
  await watchNewMerges(pass);
  if (branchNeedsCare(pass.index, pass.job.installation.policy)) await askForBranchCheck(pass);
}
