/** What the repository's own workflows, and outside services, say of the default branch. */

import { hasCheckJobs } from '@open-autonomy/core';
import { closeFinding, FINDING_MARKER, findingWrites } from '../backlog/findings.ts';
import { findCheck } from '../checks/required.ts';
import type { Check } from '../facts.ts';
import type { Landed } from '../log/kinds.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import type { Situation, World } from '../situation.ts';
import { codeBlock, firstFew, listSome, paragraphs, shortSha } from '../text/format.ts';
import { minutesBetween } from '../time.ts';
import type { Write } from '../writes/write.ts';
import { isReverting } from './health.ts';
import { blameDrafts } from './revert.ts';

const OTHERS_CHECKS = `${FINDING_MARKER}default-branch-checks`;
/** How long a merge is watched for the results of checks. No job of Actions runs longer. */
const WATCH_MINUTES = 360;

export type WatchedMerge = NonNullable<LogIndex['defaultBranch']['watched']>[number];

export function listUnwatchedMerges({ defaultBranch }: LogIndex): LogIndex['defaultBranch']['unchecked'] {
  return defaultBranch.unchecked.filter(({ sha }) => !defaultBranch.watched?.some((merge) => merge.sha === sha));
}

export function listRecentMerges(
  { index, now }: Pick<World, 'index' | 'now'>,
  minutes: number = WATCH_MINUTES,
): WatchedMerge[] {
  return (index.defaultBranch.watched ?? []).filter(({ at }) => minutesBetween(at, now) <= minutes);
}

/** Starts watching our new merges, and starts the workflows that are checks, since a bot's merge starts none. */
export function watchDraft({ policy, baseBranch }: World, merges: Omit<WatchedMerge, 'at'>[]): Draft {
  const { workflows } = policy.ci;
  const runs = workflows
    .filter((file) => !policy.merge.after_merge.includes(file))
    .map((file): Write => ({ type: 'run_workflow', file }));
  // A watcher job is needed only without `ci.commands` or `ci.jobs`. With them, the job that reports those waits for
  // the workflows.
  const needsWatcher = !hasCheckJobs(policy) && workflows.length + policy.merge.after_merge.length > 0;
  return {
    kind: 'default_branch/watched',
    issue: null,
    head: merges.at(-1)?.sha,
    reason: `\`${baseBranch}\` is watched after ${firstFew(merges.map(({ pr }) => `#${pr}`))}.`,
    detail: { merges },
    effects: [...runs, ...(needsWatcher ? [{ type: 'watch_branch' as const }] : [])],
  };
}

/** The checks that fail at a merge and passed on the commit before, unless the tip has passed them since. */
export function listBrokenChecks({ at, before, tip }: Record<'at' | 'before' | 'tip', readonly Check[]>): Check[] {
  return at.filter(
    ({ name, state, isUnrelated }) =>
      state === 'failed' &&
      !isUnrelated &&
      findCheck(before, name).state === 'passed' &&
      findCheck(tip, name).state !== 'passed',
  );
}

/**
 * Blames a merge for breaking the repository's own checks. We cannot run these ourselves, so the revert waits for a
 * maintainer.
 */
export function brokenByMergeDrafts(situation: Situation, merge: Landed, broken: readonly Check[]): Draft[] {
  const { item, pr, head, sha } = merge;
  const names = listSome(broken.map(({ name }) => name));
  const doubt = `${names} failed at the merge of #${pr}, and that failure was not reproduced.`;
  const log = broken.flatMap(({ detail }) => detail ?? []).join('\n');
  const cause = `${names} fails at its merge, ${shortSha(sha)}, and passed on the commit before`;
  return blameDrafts(situation, { item, pr, head, sha, doubt }, cause, log);
}

export function othersChecksDrafts(world: World, tip: string, checks: readonly Check[]): Draft[] {
  const { index, baseBranch } = world;
  const failed = checks.filter(({ state }) => state === 'failed');
  const hasPassed = checks.length > 0 && checks.every(({ state }) => state === 'passed' || state === 'skipped');
  if (hasPassed) return closeFinding(world, OTHERS_CHECKS, `The checks pass on \`${baseBranch}\` at ${shortSha(tip)}.`);
  const isKnown = index.defaultBranch.isRed || index.defaultBranch.reported === tip || isReverting(world);
  if (failed.length === 0 || isKnown) return [];
  const reason = `${listSome(failed.map(({ name }) => name))} failed on \`${baseBranch}\` at ${shortSha(tip)}.`;
  const body = paragraphs(
    `${reason} No merge of ours is known to have caused it, so nothing is reverted, and merges go on. This issue closes when the branch passes again.`,
    ...failed.slice(0, 5).map(({ detail }) => detail && codeBlock(detail)),
  );
  const effects = findingWrites(world, {
    marker: OTHERS_CHECKS,
    title: `A check fails on ${baseBranch}`,
    body,
    labels: [],
  });
  return effects.length > 0 ? [{ kind: 'default_branch/reported', issue: null, head: tip, reason, effects }] : [];
}
