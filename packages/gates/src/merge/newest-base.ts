import { restartWords } from '../admit/attempts.ts';
import { launchRefusal, requestRun } from '../admit/launch.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { FileDiff } from '../facts.ts';
import { cite, listCited } from '../log/citations.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { findProposal, type LogIndex } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { findItemPause } from '../shared/pause.ts';
import { findProposer } from '../shared/roles.ts';
import { type Situation, threadFields, type World } from '../situation.ts';
import { advise, instruct } from '../text/advice.ts';
import { digestChange } from '../text/digest.ts';
import { shortSha } from '../text/format.ts';
import { stopStep } from '../thread/retries.ts';
import type { ThreadState } from '../thread/state/thread-state.ts';
import { type HeadFacts, record, type Step, wait } from '../thread/step.ts';
import { stopThread } from '../thread/stops.ts';
import { minutesBetween } from '../time.ts';
import { findOpenHold } from './holds.ts';

/** The tree that lands is a tree that passed: ready proposals take turns, and each is checked on the newest base. */

const MAX_UPDATES = 3;

export function isOnOldBase({ pull }: Situation, { isBehind }: HeadFacts): boolean {
  return !!isBehind || pull?.mergeable === 'behind';
}

/**
 * Has a proposal wait for its turn, since each merge moves the base and earlier checks would be wasted. Undefined once
 * it may go on.
 */
export function turnStep(situation: Situation, head: string, needsUpdate: boolean): Step | undefined {
  const { index, item } = situation;
  const [first = item.number] = index.line;
  const reason =
    first === item.number ? 'It is next to merge.' : `It is ready, and waits for its turn behind #${first}.`;
  if (!index.line.includes(item.number) && (needsUpdate || first !== item.number))
    return record({ kind: 'merge_gate/in_line', ...threadFields(situation), head, reason });
  return first === item.number ? undefined : wait(reason);
}

/**
 * Takes a proposal out of the line when it is paused, held or its issue is closed. While it waits for its checks, no
 * other record would let the next one go.
 */
export function leaveLine(situation: Situation): Step | undefined {
  const { index, item } = situation;
  if (!index.line.includes(item.number)) return undefined;
  const why =
    findItemPause(situation) ?? findOpenHold(situation) ?? (item.state === 'closed' && `#${item.number} is closed.`);
  const reason = `${why} Others may merge before it.`;
  return why ? record({ kind: 'merge_gate/left_line', ...threadFields(situation), reason }) : undefined;
}

/** Whether the first in line has waited so long for its checks that the gate would stop it, if only it were asked. */
export function isOverdueInLine({ policy, now }: Pick<World, 'policy' | 'now'>, { last }: ThreadState): boolean {
  return !!last && minutesBetween(last.created_at, now) > policy.ci.stale_after_minutes;
}

/** The proposals that wait for an approval or are held, each with its branch. */
export function listAwaitingPerson({ proposals, stops, holds }: LogIndex): { branch: string; item: number }[] {
  return Object.entries(proposals).flatMap(([branch, { item }]) =>
    item !== null && (stops[item]?.awaitsApproval || holds[item] !== undefined) ? [{ branch, item }] : [],
  );
}

/**
 * Tells those who are to approve a head that it now conflicts. It is resolved only when they want it, since each
 * further merge could bring the conflict back, at the price of a run and a review.
 */
export function conflictNoticeDrafts(situation: Situation, head: string): Draft[] {
  const { state, pull, history, baseBranch, wording } = situation;
  const isTold = history.some((record) => listCited(record, 'conflict').includes(head));
  if (isTold || pull?.headSha !== head || state.stint.stop?.detail.awaits !== 'approval') return [];
  const late = wording.isPlainText ? '' : ' Until then GitHub tells the agents of comments here, and of nothing else.';
  const reason = `#${pull.number} now conflicts with \`${baseBranch}\`. ${instruct(situation, restartWords(situation))} to have that resolved.${late}`;
  const effects = [{ type: 'comment' as const, item: pull.number, body: reason }];
  return [{ kind: 'notice/informed', ...threadFields(situation), reason, evidence: [cite('conflict', head)], effects }];
}

export function updateStep(situation: Situation, head: string): Step {
  const { state, index, item, baseBranch } = situation;
  if (state.branch.updates < MAX_UPDATES)
    return { do: 'update_branch', branch: findProposal(index, item.number)?.branch ?? '', head };
  return stopStep(situation, {
    state: 'human-required',
    reason: `\`${baseBranch}\` keeps moving: it had moved again after each of ${MAX_UPDATES} runs of the checks on its newest commit.`,
    ask: `When it is quieter, ${advise(situation, 'retry')}. Or merge it by hand.`,
    head,
  });
}

export interface Update {
  branch: string;
  head: string;
  /** The head with the default branch merged in. */
  sha: string;
  diffs: [before: FileDiff[], after: FileDiff[]];
}

export function updatedDraft(situation: Situation, { branch, head, sha, diffs }: Update): Draft {
  const same = digestChange(diffs[0]) === digestChange(diffs[1]);
  const owed = same
    ? 'The change is the same, so it only has to pass the checks again.'
    : 'That alters the change, so it needs its checks and its review again.';
  return {
    kind: 'publish/updated',
    ...threadFields(situation),
    head: sha,
    reason: `\`${situation.baseBranch}\` has moved on, and is merged in as ${shortSha(sha)}. ${owed}`,
    next: 'ci',
    detail: { branch, previous: head, same },
    effects: [{ type: 'push', branch, sha, expected: head }],
  };
}

/** Hands a conflict to the proposer as an attempt, or to a person when that cannot be done or did not help. */
export function conflictDrafts(situation: Situation, head: string): Draft[] {
  const { state, self, now, pull, baseBranch } = situation;
  const proposer = findProposer(situation);
  const request: LaunchRequest = { cause: 'flow', by: self.login, at: now };
  const reason = `#${pull?.number} conflicts with \`${baseBranch}\`.`;
  const wasTried = state.stint.conflictedHeads.includes(head);
  if (proposer && !wasTried && !findRevert(situation, head) && !launchRefusal(situation, proposer, request)) {
    return [
      { kind: 'merge_gate/conflict', ...threadFields(situation), head, reason },
      ...requestRun(situation, proposer, request, `${reason} ${proposer.name} resolves that.`),
    ];
  }
  return stopThread(situation, {
    state: 'merge-conflict',
    reason: `${reason} The work is kept on its branch.`,
    ask: `${instruct(situation, restartWords(situation))} to have the conflict resolved, or resolve it by hand.`,
    head,
    resume: proposer?.name,
  });
}
