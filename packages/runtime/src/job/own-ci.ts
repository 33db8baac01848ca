/** Reads the repository's own checks on the default branch, and takes back a merge of ours that broke one. */

import { nameWorkflow, SHARED_WORKFLOWS } from '@open-autonomy/core';
import {
  brokenByMergeDrafts,
  type Check,
  listBrokenChecks,
  othersChecksDrafts,
  type WatchedMerge,
} from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { baseTip } from './base-branch.ts';
import { withLog } from './head-facts.ts';
import { observeIfAny, observeWorld } from './observe.ts';

export interface BranchNews {
  /** The threads whose merge is being reverted. */
  threads: number[];
  /** The merges at which a workflow is still running. */
  running: string[];
}

export async function readOthersChecks(pass: Pass, merges: readonly WatchedMerge[]): Promise<BranchNews> {
  const { job } = pass;
  const own = [...SHARED_WORKFLOWS, ...job.installation.profile.agents.map(({ name }) => nameWorkflow(name))];
  const known = new Map<string, Check[]>();
  const read = async (sha: string): Promise<Check[]> =>
    known.get(sha) ?? known.set(sha, await job.host.othersChecks(sha, own)).get(sha) ?? [];
  const withLogs = (checks: Check[]): Promise<Check[]> => Promise.all(checks.map((check) => withLog(job, check)));
  const tip = await baseTip(job);
  const news: BranchNews = { threads: [], running: [] };
  for (const merge of merges) {
    const at = await read(merge.sha);
    if (at.some(({ isRunning, isUnrelated }) => isRunning && !isUnrelated)) news.running.push(merge.sha);
    if (!merge.before || !at.some(({ state }) => state === 'failed')) continue;
    const broken = listBrokenChecks({ at, before: await read(merge.before), tip: await read(tip) });
    const situation = broken.length > 0 ? await observeIfAny(pass, merge.item) : undefined;
    if (!situation || situation.state.branch.reverts.some(({ detail }) => detail.sha === merge.sha)) continue;
    await pass.record(brokenByMergeDrafts(situation, merge, await withLogs(broken)));
    news.threads.push(merge.item);
  }
  if (news.threads.length > 0) return news;
  const checks = await read(tip);
  // Stop here if the tip has no checks, as most have none, since observing the world costs a request.
  if (checks.length === 0) return news;
  const world = await observeWorld(pass);
  if (othersChecksDrafts(world, tip, checks).length > 0)
    await pass.record(othersChecksDrafts(world, tip, await withLogs(checks)));
  return news;
}
