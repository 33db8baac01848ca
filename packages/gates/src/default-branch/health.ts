import { closeFinding, FINDING_MARKER, findingEffects } from '../backlog/findings.ts';
import type { Check } from '../facts.ts';
import { DEFAULT_BRANCH_ITEM } from '../facts.ts';
import type { Landed, Suspect } from '../log/kinds.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { is } from '../log/record.ts';
import type { Situation, World } from '../situation.ts';
import { codeBlock, listSome, oneLine, paragraphs, shortSha } from '../text/format.ts';
import { minutesBetween } from '../time.ts';
import { blameDrafts } from './revert.ts';

/** Whether the default branch passes its checks, and what follows when it does not. */

export const RED_BRANCH = `${FINDING_MARKER}default-branch`;

/** What the job that checked the tip has to say. */
export interface BranchReport {
  state: 'passed' | 'flaky' | 'failed' | 'unchecked';
  log?: string | undefined;
  /** The merge of ours at which the checks fail twice, while they pass on the commit before it. */
  culprit?: string | undefined;
}

export function branchCheckIsDue({ index, policy, repoPause, now }: World, tip: string): boolean {
  const { checking, checked } = index.defaultBranch;
  if (repoPause || policy.ci.commands.length === 0) return false;
  if (checking) return minutesBetween(checking.since, now) > policy.ci.stale_after_minutes;
  return checked !== tip || index.defaultBranch.unchecked.length > 0;
}

export function requestBranchCheck({ defaultBranch }: World, tip: string, suspects: Suspect[]): Draft {
  return {
    kind: 'default_branch/requested',
    issue: null,
    head: tip,
    reason: `\`${defaultBranch}\` is checked at ${shortSha(tip)}.`,
    detail: { suspects },
    effects: [{ type: 'start_checks', item: DEFAULT_BRANCH_ITEM, sha: tip }],
  };
}

function isReverting({ index }: World): boolean {
  return Object.values(index.proposals).some(({ reverts }) => reverts);
}

export function redBranchDrafts(world: World, sha: string, log: string, isExplained = isReverting(world)): Draft[] {
  const { index, defaultBranch } = world;
  const { checked, isRed, checking } = index.defaultBranch;
  if (isRed && checked === sha && checking?.sha !== sha) return [];
  const reason = `The checks fail on \`${defaultBranch}\` at ${shortSha(sha)}.`;
  const body = paragraphs(
    `${reason} Proposals that fail in the same checks wait, and spend no attempt. This issue closes when they pass again.`,
    codeBlock(log),
  );
  const finding = { marker: RED_BRANCH, title: `The checks fail on ${defaultBranch}`, body, labels: ['bug'] };
  return [
    {
      kind: 'default_branch/failed',
      issue: null,
      head: sha,
      reason,
      effects: isExplained ? [] : findingEffects(world, finding),
    },
  ];
}

/** `flakyLog` is that of a failure which did not come again. */
function greenBranchDrafts(world: World, sha: string, flakyLog?: string): Draft[] {
  const reason = `The checks pass on \`${world.defaultBranch}\` at ${shortSha(sha)}.`;
  const flaky = flakyLog === undefined ? '' : ' They failed once before that, so they are flaky.';
  return [
    {
      kind: 'default_branch/passed',
      issue: null,
      head: sha,
      reason: reason + flaky,
      evidence: flakyLog === undefined ? [] : [`log:${flakyLog}`],
    },
    ...closeFinding(world, RED_BRANCH, reason),
  ];
}

/** `blamed` is the thread of the culprit, if there is one. */
export function branchReportDrafts(
  world: World,
  sha: string,
  report: BranchReport,
  blamed?: { situation: Situation; landed: Landed },
): Draft[] {
  const { state, log = '' } = report;
  if (state === 'unchecked')
    return [
      {
        kind: 'default_branch/unchecked',
        issue: null,
        head: sha,
        reason: `The checks could not be run on \`${world.defaultBranch}\`. ${oneLine(log, 500)}`.trim(),
      },
    ];
  if (state !== 'failed') return greenBranchDrafts(world, sha, state === 'flaky' ? log : undefined);
  const revert = blamed ? blameDrafts(blamed.situation, blamed.landed, log) : [];
  return [...redBranchDrafts(world, sha, log, revert.length > 0 || isReverting(world)), ...revert];
}

const OTHERS_CHECKS = `${FINDING_MARKER}default-branch-checks`;
/** Our own jobs show as checks of the default branch's tip. */
const OUR_JOBS = ['admit', 'work', 'apply', 'verify', 'report', 'control', 'preflight', 'relay'];

/** What the repository's own workflows and outside services say of the tip. */
export function othersChecksDrafts(world: World, tip: string, all: readonly Check[]): Draft[] {
  const { index, defaultBranch } = world;
  const checks = all.filter(({ name }) => !OUR_JOBS.includes(name));
  const failed = checks.filter(({ state }) => state === 'failed');
  const hasPassed = checks.length > 0 && checks.every(({ state }) => state === 'passed' || state === 'skipped');
  if (hasPassed)
    return closeFinding(world, OTHERS_CHECKS, `The checks pass on \`${defaultBranch}\` at ${shortSha(tip)}.`);
  if (failed.length === 0 || index.defaultBranch.isRed || index.defaultBranch.reported === tip) return [];
  const reason = `${listSome(failed.map(({ name }) => name))} failed on \`${defaultBranch}\` at ${shortSha(tip)}.`;
  const body = paragraphs(
    `${reason} This issue closes when the branch passes again.`,
    ...failed.slice(0, 5).map(({ detail }) => detail && codeBlock(detail)),
  );
  const effects = findingEffects(world, {
    marker: OTHERS_CHECKS,
    title: `A check fails on ${defaultBranch}`,
    body,
    labels: [],
  });
  return effects.length > 0 ? [{ kind: 'default_branch/reported', issue: null, head: tip, reason, effects }] : [];
}

/** A failure that the default branch has too is not the proposer's, unless its issue is that very failure. */
export function isOthersFailure({ index, item }: Situation, record: DecisionRecord): boolean {
  return is(record, 'ci/failed') && record.detail.baseFails !== undefined && index.findings[RED_BRANCH] !== item.number;
}
