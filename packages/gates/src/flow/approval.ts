/** Why a change that passed its checks and its review still needs a maintainer's approval. */

import type { FileDiff, PathChange } from '../facts.ts';
import { findLast, ofKind, proposerRuns, sinceClose } from '../log/history.ts';
import type { DecisionRecord } from '../log/record.ts';
import { protectedPaths, type Steering } from '../protection/protected-paths.ts';
import { describeLevel, reaches, resolveLevel } from '../rules/levels.ts';
import { REVIEW_DIFF_CHARS, showDiff } from '../rules/shown-diff.ts';
import { authorsWords, topicsIn, topicsInPaths } from '../rules/topics.ts';
import { allLabels, type Situation } from '../situation.ts';
import { codeSpan, firstFew, listSome } from '../text/format.ts';

export interface ChangeFacts {
  changes: PathChange[];
  diff: FileDiff[];
  steering: Steering;
}

export interface ApprovalNeed {
  state: 'risky-change' | 'human-required';
  /** Every reason, since the one approval answers them all. */
  reason: string;
  /** Whether the reviewer saw all that there is to see. */
  reviewedWhole: boolean;
  /** One login from each list must be among those who approve. */
  owners: string[][];
}

/** An approver must know of every file that nobody has read, up to what a comment can hold. */
const LISTED_UNSEEN = 50;

function sentences(...all: (string | false)[]): string[] {
  return all.filter((sentence) => sentence !== false);
}

function risks(situation: Situation, { changes, diff, steering }: ChangeFacts): string[] {
  const { policy, item, history } = situation;
  const guarded = protectedPaths(situation, changes, steering);
  // The topics at admission count too, so that editing the issue cannot remove them.
  const admitted = proposerRuns(history).flatMap(({ detail }) => detail.assignment.topics ?? []);
  const topics = new Set([
    ...topicsIn(policy, [...authorsWords(item), ...allLabels(situation), ...admitted]),
    ...topicsInPaths(
      policy,
      changes.map(({ path }) => path),
    ),
  ]);
  const { owned } = steering;
  const lines = diff.reduce((sum, file) => sum + file.lines, 0);
  const { max_changed_lines: maxLines, max_changed_files: maxFiles } = policy.risk;
  return sentences(
    guarded.length > 0 && `It changes the protected ${listSome(guarded)}.`,
    owned.length > 0 &&
      `CODEOWNERS gives ${listSome(owned.map(({ path }) => path))} to ${listSome([...new Set(owned.flatMap(({ owners }) => owners))])}, whose approval it needs.`,
    topics.size > 0 && `It concerns ${listSome([...topics])}.`,
    lines > maxLines && `It changes ${lines} lines, and \`risk.max_changed_lines\` allows ${maxLines} unattended.`,
    diff.length > maxFiles &&
      `It changes ${diff.length} files, and \`risk.max_changed_files\` allows ${maxFiles} unattended.`,
  );
}

function blindSpots(
  { history, crowded }: Situation,
  review: DecisionRecord<'review'>,
  { diff }: ChangeFacts,
): string[] {
  const records = sinceClose(history);
  const files = showDiff(diff, REVIEW_DIFF_CHARS).unseen.map(({ path, why }) => `${codeSpan(path)} (${why})`);
  const words = new Set(
    [findLast(records, 'develop/completed'), review].flatMap((record) => record?.detail.unseen ?? []),
  );
  const omitted = new Set(ofKind(records, 'publish/accepted').flatMap(({ detail }) => detail.omitted ?? []));
  return sentences(
    files.length > 0 && `The reviewer did not see all of ${firstFew(files, LISTED_UNSEEN)}.`,
    words.size > 0 &&
      `The agents did not see all of ${firstFew([...words], LISTED_UNSEEN)}, which was cut for its length.`,
    omitted.size > 0 &&
      `It is incomplete: the agent also changed ${listSome([...omitted])}, which is left out as a submodule, another repository, an ignored file or too large.`,
    crowded && "So many people took part that a maintainer's remark may have been missed.",
  );
}

export function approvalNeed(
  situation: Situation,
  review: DecisionRecord<'review'>,
  facts: ChangeFacts,
): ApprovalNeed | undefined {
  const unseen = blindSpots(situation, review, facts);
  const reasons = [...risks(situation, facts), ...unseen];
  const lists = facts.steering.owned.map(({ logins }) => logins).filter(({ length }) => length > 0);
  const owners = [...new Map(lists.map((logins) => [logins.join(), logins])).values()];
  if (reasons.length > 0)
    return { state: 'risky-change', reason: reasons.join(' '), reviewedWhole: unseen.length === 0, owners };
  const level = resolveLevel(
    situation.policy,
    allLabels(situation),
    facts.changes.map(({ path }) => path),
  );
  if (reaches(level, 'auto-merge')) return undefined;
  return { state: 'human-required', reason: `Here ${describeLevel(level)}.`, reviewedWhole: true, owners };
}
