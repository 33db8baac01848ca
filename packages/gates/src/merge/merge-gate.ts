/** What a change that has passed its checks and its review must meet to be merged. */

import { requestChecks } from '../checks/request.ts';
import { findCheck, outsideChecks } from '../checks/required.ts';
import { findSuspension } from '../default-branch/revert.ts';
import type { DecisionRecord } from '../log/record.ts';
import { findClaimHold } from '../shared/claims.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { allLabels } from '../situation.ts';
import { findEarlierPart } from '../split/inherited.ts';
import { listSome } from '../text/format.ts';
import { needing, type Rule } from '../thread/rule.ts';
import { findHead } from '../thread/state/heads.ts';
import { record, recordOrWait, type Step, wait, waitIf } from '../thread/step.ts';
import { minutesBetween } from '../time.ts';
import { findApprover } from './approvals.ts';
import { approvalNeed } from './concerns.ts';
import { findHold } from './holds.ts';
import { droppedOutStep } from './merge-order.ts';
import { isOnOldBase, turnStep, updateStep } from './newest-base.ts';
import { approvedDraft, askForApproval, blockMerge, type MergeCandidate } from './verdicts.ts';

type Check = Rule<MergeCandidate>['check'];

const CHANGE_FACTS = ['changes', 'diff', 'steering'] as const;

function isManual({ situation }: MergeCandidate): boolean {
  return situation.policy.merge.mode === 'manual';
}

/** Skips a check when a maintainer merges by hand, since they see to it themselves. */
function unlessManual(check: Check): Check {
  return (candidate) => (isManual(candidate) ? undefined : check(candidate));
}

function block({ situation, pull, head }: MergeCandidate, why: string | false | undefined): Step | undefined {
  return why ? recordOrWait(blockMerge(situation, pull.number, head, why), why) : undefined;
}

/** The gate's last word, unless the head has been checked or reviewed since. */
function findVerdict({ situation, head, checks, review }: MergeCandidate): DecisionRecord<'merge_gate'> | undefined {
  const { gate } = findHead(situation.state, head);
  return gate && gate.seq > Math.max(checks.seq, review?.seq ?? 0) ? gate : undefined;
}

function findHostRefusal(candidate: MergeCandidate): string | undefined {
  const verdict = findVerdict(candidate);
  return verdict?.decision === 'blocked' && verdict.detail.ending === 'host_refusal' ? verdict.reason : undefined;
}

const approvalStep: Check = needing(CHANGE_FACTS, (candidate, change) => {
  const { situation, head } = candidate;
  const need = approvalNeed(situation, head, change);
  return need && !isManual(candidate) && !findApprover(situation, head, need.owners)
    ? askForApproval(candidate, need)
    : undefined;
});

const levelStep: Check = needing(['changes'], (candidate, { changes }) => {
  const { situation } = candidate;
  const level = resolveLevel(
    situation.policy,
    allLabels(situation),
    changes.map(({ path }) => path),
  );
  return block(candidate, !reaches(level, 'develop-only') && `Here ${describeLevel(level)}.`);
});

function baseStep(candidate: MergeCandidate): Step | undefined {
  const { baseBranch } = candidate.situation;
  return block(candidate, candidate.pull.baseBranch !== baseBranch && `Its base is no longer \`${baseBranch}\`.`);
}

const withHostStep: Check = needing(['isBehind'], (candidate) => {
  const { situation, pull, facts } = candidate;
  const verdict = findVerdict(candidate);
  if (verdict?.decision !== 'armed' || !pull.autoMergeArmed) return undefined;
  // A queued pull request needs no update, since a merge queue tests on the newest base itself.
  if (verdict.detail.queued) return { do: 'wait', reason: 'It is in the merge queue.', on: 'armed' };
  if (situation.policy.merge.mode !== 'native' || isOnOldBase(situation, facts)) return undefined;
  return { do: 'wait', reason: 'Auto-merge is on, and waits for branch protection.', on: 'armed' };
});

function staleChecksStep({ situation, head, checks, facts }: MergeCandidate): Step | undefined {
  const { stale_after_minutes: minutes } = situation.policy.ci;
  if (minutesBetween(checks.created_at, situation.now) > minutes)
    return requestChecks(situation, head, facts, `The checks are more than ${minutes} minutes old.`);
  const outside = outsideChecks(situation.policy);
  if (outside.length === 0) return undefined;
  const present = facts.checks;
  if (!present) return { do: 'read', fact: 'checks', head };
  const lapsed = outside.filter((name) => !['passed', 'skipped'].includes(findCheck(present, name).state));
  return lapsed.length > 0 ? requestChecks(situation, head, facts, `${listSome(lapsed)} no longer passes.`) : undefined;
}

/** Records the gate's approval. That record takes the first place in the line, so two jobs never merge at once. */
const clearingStep: Check = needing(CHANGE_FACTS, (candidate, change) => {
  const { situation, head } = candidate;
  const isFirst = isManual(candidate) || situation.index.line[0] === situation.item.number;
  const isCleared = findHostRefusal(candidate) || (isFirst && findVerdict(candidate)?.decision === 'approved');
  return isCleared ? undefined : record(approvedDraft(candidate, approvalNeed(situation, head, change)));
});

/** People's holds come first: bringing the branch and its checks up to date is worth it only when nothing else is in the way. */
export const MERGE_RULES: Rule<MergeCandidate>[] = [
  { name: 'approved', check: approvalStep },
  { name: 'level-allows', check: levelStep },
  { name: 'base-is-default', check: baseStep },
  { name: 'not-a-draft', check: (it) => block(it, it.pull.draft && 'It is a draft. Mark it ready for review.') },
  { name: 'not-held', check: needing(['edits'], (it, { edits }) => block(it, findHold(it.situation, it.head, edits))) },
  {
    name: 'parts-in-order',
    check: (it) => block(it, !findApprover(it.situation, it.head) && findEarlierPart(it.situation)),
  },
  { name: 'not-claimed', check: (it) => block(it, findClaimHold(it.situation, it.head)) },
  { name: 'not-suspended', check: (it) => block(it, findSuspension(it.situation, it.head)) },
  { name: 'not-with-host', check: unlessManual(withHostStep) },
  { name: 'host-allows', check: (it) => (it.pull.mergeable === 'blocked' ? waitIf(findHostRefusal(it)) : undefined) },
  {
    name: 'its-turn',
    check: unlessManual(({ situation, head, facts }) => turnStep(situation, head, isOnOldBase(situation, facts))),
  },
  {
    name: 'on-newest-base',
    check: unlessManual(({ situation, head, facts }) =>
      isOnOldBase(situation, facts) ? updateStep(situation, head) : undefined,
    ),
  },
  { name: 'checks-fresh', check: unlessManual(staleChecksStep) },
  { name: 'cleared', check: clearingStep },
  { name: 'unattended', check: (it) => (isManual(it) ? wait('It is ready for a maintainer to merge.') : undefined) },
  {
    name: 'queue-takes-it',
    check: needing(['commits', 'rules'], ({ situation, pull, head }, { rules }) =>
      rules.hasQueue ? droppedOutStep(situation, pull, head) : undefined,
    ),
  },
];
