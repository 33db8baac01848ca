import { restartWords } from '../admit/attempts.ts';
import { launchRefusal, requestRun } from '../admit/launch.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { FileDiff } from '../facts.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { findItemPause } from '../shared/pause.ts';
import { findProposer } from '../shared/roles.ts';
import { type Situation, threadFields } from '../situation.ts';
import { advise, instruct } from '../text/advice.ts';
import { digestChange } from '../text/digest.ts';
import { shortSha } from '../text/format.ts';
import { stopStep } from '../thread/retries.ts';
import { type HeadFacts, record, type Step, wait } from '../thread/step.ts';
import { stopThread } from '../thread/stops.ts';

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
 * Takes a proposal out of the line when it is paused or its issue is closed, since no other record would let the next
 * one go.
 */
export function leaveLine(situation: Situation): Step | undefined {
  const { index, item } = situation;
  if (!index.line.includes(item.number) || !(findItemPause(situation) || item.state === 'closed')) return undefined;
  return record({ kind: 'merge_gate/left_line', ...threadFields(situation), reason: 'Others may merge before it.' });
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
