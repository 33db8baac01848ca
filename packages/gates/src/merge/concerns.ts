/** Why a change that passed its checks and its review still needs a maintainer's approval. */

import type { Policy } from '@open-autonomy/core';
import { findFileKind } from '../checks/proof/file-kinds.ts';
import { proofGaps } from '../checks/proof/needs.ts';
import { findProof } from '../checks/proof/verdict.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { PathChange } from '../facts.ts';
import type { Landed, Proof } from '../log/kinds.ts';
import { isBotsUpdate, judgeUpdate } from '../others/updates.ts';
import { pathMatcher } from '../shared/globs.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { topicsIn, topicsInPaths } from '../shared/topics.ts';
import { allLabels, isTheirs, type Situation } from '../situation.ts';
import { codeSpan, firstFew, listSome } from '../text/format.ts';
import { visibleText } from '../text/rendered.ts';
import { proposerRuns } from '../thread/state/runs.ts';
import type { ChangeFacts } from '../thread/step.ts';
import { describeOwners } from './approvals.ts';
import { protectedPaths } from './protection/protected-paths.ts';
import { describeDoubt, findReview } from './review-verdict.ts';
import { REVIEW_DIFF_CHARS, showDiff } from './shown-diff.ts';

export interface ApprovalNeed {
  state: 'risky-change' | 'human-required';
  /** Whether only the level asks for the approval. */
  isRoutine: boolean;
  /** All the reasons, a line each, since one approval answers them all. */
  reason: string;
  /** Whether the reviewer saw all that there is to see. */
  reviewedWhole: boolean;
  /** One login from each list must be among those who approve. */
  owners: string[][];
}

/** List as many unread files as a comment can hold, since an approver must know of each. */
const LISTED_UNSEEN = 50;

/** Why a maintainer is needed, by a name under which such reasons can be counted. */
export interface Concern {
  kind:
    | 'review'
    | 'protected-path'
    | 'code-owner'
    | 'topic'
    | 'size'
    | 'outside-auto-merge-paths'
    | 'tests'
    | 'unseen'
    | 'level';
  reason: string;
}

function concerns(kind: Concern['kind'], ...reasons: (string | false)[]): Concern[] {
  return reasons.filter((reason) => reason !== false).map((reason) => ({ kind, reason }));
}

function guardedPaths(situation: Situation, { changes, diff, steering }: ChangeFacts): Concern[] {
  const { freed: updated, obstacle } = judgeUpdate(situation, diff);
  const guarded = protectedPaths(situation, changes, steering).filter((path) => !updated.includes(path));
  const { owned } = steering;
  return [
    ...concerns(
      'protected-path',
      guarded.length > 0 && `It changes the protected ${listSome(guarded)}.`,
      obstacle ?? false,
    ),
    ...concerns(
      'code-owner',
      owned.length > 0 &&
        `CODEOWNERS gives ${listSome(owned.map(({ path }) => path))} to ${listSome([...new Set(owned.flatMap(({ owners }) => owners))])}, so it needs the approval of ${describeOwners(owned.map(({ logins }) => logins))}.`,
    ),
  ];
}

export function untrustedPaths({ autonomy }: Policy, changes: readonly PathChange[]): string[] {
  const isTrusted = pathMatcher(autonomy.auto_merge_paths);
  return autonomy.auto_merge_paths.length === 0
    ? []
    : changes.map(({ path }) => path).filter((path) => !isTrusted(path));
}

/**
 * The reserved topics that a change touches. What the body mentions counts for nothing, and its title counts
 * only where code is changed.
 */
function listTopics(situation: Situation, { changes, diff }: ChangeFacts, proof: Proof | undefined): string[] {
  const { policy, item, parent, state } = situation;
  const paths = changes.map(({ path }) => path);
  const code = diff.filter(({ path }) => findFileKind(policy, path) === 'code');
  const changedLines = code.map(({ patch }) =>
    patch.slice(patch.indexOf('\n@@') + 1).replace(/(?<=^|\n)[^+\n-][^\n]*/g, ''),
  );
  // The topics found at admission count too, so that editing the issue cannot remove them.
  const admitted = proposerRuns(state).flatMap(({ detail }) => detail.assignment.topics ?? []);
  const titles = [item, parent?.item].map((one) => visibleText(one?.title ?? ''));
  const ofCode = (proof?.touchesCode ?? code.length > 0) ? [...titles, ...admitted, ...changedLines] : [];
  return [...new Set([...topicsIn(policy, [...allLabels(situation), ...ofCode]), ...topicsInPaths(policy, paths)])];
}

function risks(situation: Situation, facts: ChangeFacts, proof: Proof | undefined): Concern[] {
  const [{ policy }, { changes, diff }] = [situation, facts];
  const outside = untrustedPaths(policy, changes);
  const topics = listTopics(situation, facts, proof);
  const lines = diff.reduce((sum, file) => sum + file.lines, 0);
  const { max_changed_lines: maxLines, max_changed_files: maxFiles } = policy.risk;
  return [
    ...concerns('topic', topics.length > 0 && `It concerns ${listSome(topics)}.`),
    ...concerns(
      'size',
      lines > maxLines && `It changes ${lines} lines, and \`risk.max_changed_lines\` allows ${maxLines} unattended.`,
      diff.length > maxFiles &&
        `It changes ${diff.length} files, and \`risk.max_changed_files\` allows ${maxFiles} unattended.`,
    ),
    ...concerns(
      'outside-auto-merge-paths',
      outside.length > 0 && `It changes ${listSome(outside)}, outside \`autonomy.auto_merge_paths\`.`,
    ),
  ];
}

function blindSpots({ state, crowded }: Situation, { diff }: ChangeFacts): Concern[] {
  const { completed, reviews, accepted } = state.proposal;
  const files = showDiff(diff, REVIEW_DIFF_CHARS).unseen.map(({ path, why }) => `${codeSpan(path)} (${why})`);
  const words = new Set([completed.at(-1), reviews.at(-1)].flatMap((record) => record?.detail.unseen ?? []));
  const omitted = new Set(accepted.flatMap(({ detail }) => detail.omitted ?? []));
  return concerns(
    'unseen',
    files.length > 0 && `The reviewer did not see all of ${firstFew(files, LISTED_UNSEEN)}.`,
    words.size > 0 &&
      `The agents did not see all of ${firstFew([...words], LISTED_UNSEEN)}, which was cut for its length.`,
    omitted.size > 0 &&
      `It is incomplete: the agent also changed ${listSome([...omitted])}, which is left out as a submodule, another repository, an ignored file or too large.`,
    crowded && "So many people took part that a maintainer's remark may have been missed.",
  );
}

/**
 * Every reason why a change needs a maintainer. An exact revert brings back what the branch held before, so its content
 * is not judged again.
 */
export function listConcerns(
  situation: Situation,
  facts: ChangeFacts,
  proof: Proof | undefined,
  reverts?: Landed,
): Concern[] {
  const ofChange = reverts
    ? concerns('tests', reverts.doubt ?? false)
    : [
        ...risks(situation, facts, proof),
        ...concerns('tests', ...proofGaps(situation, proof, facts)),
        ...blindSpots(situation, facts),
      ];
  const all = [...guardedPaths(situation, facts), ...ofChange];
  const level = resolveLevel(
    situation.policy,
    allLabels(situation),
    facts.changes.map(({ path }) => path),
  );
  const { pull } = situation;
  if (pull && isTheirs(situation) && !isBotsUpdate(situation, pull))
    all.push({ kind: 'level', reason: `It is the pull request of ${pull.author.login}.` });
  return all.length > 0
    ? all
    : concerns(
        'level',
        !reaches(level, 'auto-merge') && `Here ${describeLevel(level)}, so every merge needs approval.`,
      );
}

export function approvalNeed(situation: Situation, head: string, facts: ChangeFacts): ApprovalNeed | undefined {
  const review = findReview(situation, head);
  const ofReview = concerns('review', (review && describeDoubt(review)) ?? false);
  const ofChange = listConcerns(situation, facts, findProof(situation.state, head), findRevert(situation, head));
  const all = [...ofReview, ...ofChange];
  if (all.length === 0) return undefined;
  const isRisky = review && review.decision !== 'pass' ? false : all[0]?.kind !== 'level';
  const lists = facts.steering.owned.map(({ logins }) => logins);
  return {
    state: isRisky ? 'risky-change' : 'human-required',
    isRoutine: all[0]?.kind === 'level',
    reason: all.map(({ reason }) => reason).join('\n'),
    reviewedWhole: !all.some(({ kind }) => kind === 'unseen'),
    owners: [...new Map(lists.map((logins) => [logins.join(), logins])).values()],
  };
}
