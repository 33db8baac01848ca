import type { Agent, Policy } from '@open-autonomy/core';
import { hasCheckJobs } from '@open-autonomy/core';
import { closeFinding, FINDING_MARKER, findingWrites } from '../backlog/findings.ts';
import { checksPatience } from '../checks/required.ts';
import { DEFAULT_BRANCH_ITEM } from '../facts.ts';
import { cite } from '../log/citations.ts';
import type { Landed, Suspect } from '../log/kinds.ts';
import type { LogIndex } from '../log/log-index.ts';
import { type DecisionRecord, type Draft, is } from '../log/record.ts';
import { isTriager } from '../shared/roles.ts';
import type { Situation, World } from '../situation.ts';
import { codeBlock, paragraphs, shortSha } from '../text/format.ts';
import { minutesBetween } from '../time.ts';
import { blameDrafts } from './revert.ts';

/** Whether the default branch passes its checks, and what follows when it does not. */

export const RED_BRANCH = `${FINDING_MARKER}default-branch`;

/** What the job that checked the tip has to say. */
export interface BranchReport {
  state: 'passed' | 'flaky' | 'failed' | 'unchecked';
  log?: string | undefined;
  /** Whether the failure is in `ci.setup`. */
  inSetup?: boolean | undefined;
  /** The merge of ours at which the checks fail twice, while they pass on the commit before it. */
  culprit?: string | undefined;
}

const UNCHECKED_BRANCH = `${FINDING_MARKER}default-branch-unchecked`;
const MAX_DEATHS = 2;
/**
 * Try a failed `ci.setup` again after this long, so that a registry's outage does not keep all work waiting for the
 * next push.
 */
const SETUP_RETRY_MINUTES = 60;

/** Whether a check may be due for another reason than that the tip has moved. The index alone tells. */
export function branchNeedsCare({ defaultBranch: branch }: LogIndex, policy: Policy): boolean {
  const isOwed = branch.checking ? branch.checking.isVacant : branch.unchecked.length > 0 || branch.isRed;
  return (hasCheckJobs(policy) || policy.ci.setup.length > 0) && !!isOwed;
}

export function branchCheckIsDue({ index, policy, repoPause, now }: World, tip: string): boolean {
  const { checking, checked, unchecked, setupFailedAt } = index.defaultBranch;
  if (repoPause || (!hasCheckJobs(policy) && !setupFailedAt)) return false;
  if (checking) return !!checking.isVacant || minutesBetween(checking.since, now) > checksPatience(policy);
  const mayHaveHealed = !!setupFailedAt && minutesBetween(setupFailedAt, now) >= SETUP_RETRY_MINUTES;
  return checked !== tip || unchecked.length > 0 || mayHaveHealed;
}

/** Why no model may run on this item: it would be paid for work that cannot be checked. */
export function findSetupWait(
  { index, profile, baseBranch }: World,
  agent: Agent,
  item: number | null,
): string | undefined {
  const report = index.findings[RED_BRANCH];
  if (!index.defaultBranch.setupFailedAt || agent.behavior.kind !== 'skill') return undefined;
  const startsRepair = item === null && isTriager(profile, agent) && report !== undefined && !index.triaged[report];
  if (item === report || startsRepair) return undefined;
  return `\`ci.setup\` fails on \`${baseBranch}\`${report ? ` (#${report})` : ''}, so no model runs except to repair that. It goes on when the set-up passes there, which is tried again at each push and whenever a maintainer starts an agent.`;
}

export function requestBranchCheck({ baseBranch }: World, tip: string, suspects: Suspect[]): Draft {
  return {
    kind: 'default_branch/requested',
    issue: null,
    head: tip,
    reason: `\`${baseBranch}\` is checked at ${shortSha(tip)}.`,
    detail: { suspects },
    effects: [{ type: 'start_checks', item: DEFAULT_BRANCH_ITEM, sha: tip }],
  };
}

export function isReverting({ index }: World): boolean {
  return Object.values(index.proposals).some(({ reverts }) => reverts);
}

export function redBranchDrafts(
  world: World,
  sha: string,
  { log = '', inSetup }: Pick<BranchReport, 'log' | 'inSetup'>,
  isExplained = isReverting(world),
): Draft[] {
  const { index, baseBranch } = world;
  const { checked, isRed, checking, setupFailedAt } = index.defaultBranch;
  if (isRed && checked === sha && checking?.sha !== sha && (setupFailedAt || !inSetup)) return [];
  const [what, meanwhile] = inSetup
    ? ['The set-up fails', 'No model runs until `ci.setup` passes, except on this issue. It closes then.']
    : [
        'The checks fail',
        'Proposals that fail in the same checks wait, and spend no attempt. This issue closes when they pass again.',
      ];
  const reason = `${what} on \`${baseBranch}\` at ${shortSha(sha)}.`;
  const body = paragraphs(`${reason} ${meanwhile}`, codeBlock(log));
  const finding = { marker: RED_BRANCH, title: `${what} on ${baseBranch}`, body, labels: ['bug'], isUrgent: true };
  return [
    {
      kind: 'default_branch/failed',
      issue: null,
      head: sha,
      reason,
      detail: { inSetup: inSetup || undefined },
      effects: isExplained ? [] : findingWrites(world, finding),
    },
  ];
}

/**
 * Records that the default branch could not be checked. A job that died is started again, and otherwise a person is
 * told.
 */
function uncheckedDraft(world: World, sha: string, log: string | undefined): Draft {
  const { index, baseBranch } = world;
  const again = log === undefined && (index.defaultBranch.checking?.deaths ?? 0) < MAX_DEATHS;
  const reason = `The checks could not be run on \`${baseBranch}\` at ${shortSha(sha)}.`;
  const body = paragraphs(
    `${reason} A merge that breaks it would go unnoticed. This issue closes when they run again.`,
    log === undefined ? 'Their job was cancelled, or failed in its set-up. See its log.' : codeBlock(log),
  );
  const finding = { marker: UNCHECKED_BRANCH, title: `The checks cannot run on ${baseBranch}`, body, labels: [] };
  return {
    kind: 'default_branch/unchecked',
    issue: null,
    head: sha,
    reason,
    detail: { again },
    effects: again ? [] : findingWrites(world, finding),
  };
}

/** Records that the default branch passes. `flakyLog` is the log of a failure that did not come again. */
function greenBranchDrafts(world: World, sha: string, flakyLog?: string): Draft[] {
  const reason = `The checks pass on \`${world.baseBranch}\` at ${shortSha(sha)}.`;
  const flaky = flakyLog === undefined ? '' : ' They failed once before that, so they are flaky.';
  return [
    {
      kind: 'default_branch/passed',
      issue: null,
      head: sha,
      reason: reason + flaky,
      evidence: flakyLog === undefined ? [] : [cite('log', flakyLog)],
    },
    ...closeFinding(world, RED_BRANCH, reason),
  ];
}

/**
 * Records how the checks of the default branch ended. `blamed` is the thread of the merge that broke it, if there is
 * one.
 */
export function branchReportDrafts(
  world: World,
  sha: string,
  report: BranchReport,
  blamed?: { situation: Situation; landed: Landed },
): Draft[] {
  const { state, log } = report;
  if (state === 'unchecked') return [uncheckedDraft(world, sha, log)];
  const ran = closeFinding(world, UNCHECKED_BRANCH, `The checks have run on ${shortSha(sha)}.`);
  if (state !== 'failed') return [...greenBranchDrafts(world, sha, state === 'flaky' ? log : undefined), ...ran];
  const revert = blamed
    ? blameDrafts(
        blamed.situation,
        blamed.landed,
        `the checks fail twice at its merge, ${shortSha(blamed.landed.sha)}, and pass on the commit before`,
        log,
      )
    : [];
  return [...redBranchDrafts(world, sha, report, revert.length > 0 || isReverting(world)), ...revert, ...ran];
}

/**
 * Whether the default branch has this failure too, so that it is not the proposer's. The exception is the issue about
 * that very failure.
 */
export function isOthersFailure({ index, item }: Situation, record: DecisionRecord): boolean {
  return is(record, 'ci/failed') && record.detail.baseFails !== undefined && index.findings[RED_BRANCH] !== item.number;
}
