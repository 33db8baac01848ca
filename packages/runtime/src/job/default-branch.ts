/** The trusted jobs' part in keeping the default branch green. */
import { POLICY_PATH } from '@open-autonomy/core';
import type { BranchReport, Draft, Landed, Situation } from '@open-autonomy/gates';
import {
  branchCheckIsDue,
  branchReportDrafts,
  othersChecksDrafts,
  paragraphs,
  plainTitle,
  requestBranchCheck,
  revertDrafts,
} from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { commitInfo, signed } from './commits.ts';
import { drive } from './drive.ts';
import { baseTip, withLog } from './evidence.ts';
import type { Job } from './job.ts';
import { observeIfAny, observeWorld } from './observe.ts';

/** A merge that is not among these was rewritten away, or is too old to take back unasked. */
const RECENT_COMMITS = 200;

/** The tip that a merge landed on. A rebase lands each of its commits, and the host names only the last. */
async function commitBefore({ repository }: Job, { sha, head }: Landed): Promise<string | undefined> {
  // A person who fast-forwards the branch leaves no sign of where the proposal began.
  if (sha === head) return undefined;
  const own = (await repository.commitsBetween(sha, head)).filter(({ parents }) => parents.length < 2);
  const landed = await repository.recentCommits(sha, own.length + 1);
  const isRebased = own.length > 1 && own.every(({ message }, at) => message === landed[at]?.message);
  return isRebased ? landed[own.length]?.sha : landed[0]?.parents[0];
}

export async function proposeRevert(job: Job, situation: Situation, landed: Landed): Promise<Draft[]> {
  const { repository, host } = job;
  const [tip, before] = [await baseTip(job), await commitBefore(job, landed)];
  const title = plainTitle(`Revert "${(await host.pull(landed.pr)).title}"`);
  const info = commitInfo(job, paragraphs(title, `This reverts commit ${landed.sha}.`), situation.now);
  const made = before && (await repository.revertCommit(tip, { before, merged: landed.sha }, info));
  if (!made) return revertDrafts(situation, landed, undefined);
  const [tree, changes] = [await repository.readTree(made), await repository.changes(tip, made)];
  return revertDrafts(situation, landed, { sha: await signed(job, made), tree, title, changes });
}

/** Checks that fail on the very commit which set them are a demand on the agents, and no breakage by somebody else. */
export async function setsChecks({ repository }: Pick<Job, 'repository'>, tip: string): Promise<boolean> {
  const [parent] = (await repository.recentCommits(tip, 1))[0]?.parents ?? [];
  return !parent || (await repository.changes(parent, tip)).some(({ path }) => path === POLICY_PATH);
}

export async function readOthersChecks(pass: Pass): Promise<void> {
  const { job } = pass;
  const [world, tip] = [await observeWorld(pass), await baseTip(job)];
  const checks = await job.host.checks(tip);
  const isNews = othersChecksDrafts(world, tip, checks).length > 0;
  if (isNews)
    await pass.record(othersChecksDrafts(world, tip, await Promise.all(checks.map((check) => withLog(job, check)))));
}

/** Each tip is checked once. */
export async function askForBranchCheck(pass: Pass): Promise<void> {
  const { job, index } = pass;
  const [world, tip] = [await observeWorld(pass), await baseTip(job)];
  const { unchecked, checking, isRed } = index.defaultBranch;
  if (!branchCheckIsDue(world, tip) || (unchecked.length === 0 && !checking && !isRed && (await setsChecks(job, tip))))
    return;
  const recent = new Set((await job.repository.recentCommits(tip, RECENT_COMMITS)).map(({ sha }) => sha));
  const suspects = [...(checking?.suspects ?? [])];
  for (const landed of unchecked.filter(({ sha }) => recent.has(sha))) {
    const before = await commitBefore(job, landed);
    if (before) suspects.push({ ...landed, before });
  }
  await pass.record([requestBranchCheck(world, tip, suspects)]);
}

export async function reportBranchCheck(
  job: Job,
  sha: string,
  report: BranchReport = { state: 'unchecked' },
): Promise<void> {
  await drive(job, {
    async decide(pass) {
      const { checking, isRed } = pass.index.defaultBranch;
      if (checking?.sha !== sha) return [];
      const suspect = checking.suspects.find((one) => one.sha === report.culprit);
      const situation = suspect && (await observeIfAny(pass, suspect.item));
      await pass.record(
        branchReportDrafts(await observeWorld(pass), sha, report, situation && { situation, landed: suspect }),
      );
      if (pass.index.defaultBranch.isRed) await askForBranchCheck(pass);
      return [...(situation ? [suspect.item] : []), ...(isRed ? pass.index.live : [])];
    },
  });
}
