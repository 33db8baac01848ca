import { findAgent } from '@open-autonomy/core';
import { restartWords } from '../admit/attempts.ts';
import type { PathChange, Pull } from '../facts.ts';
import { cite, citePaths } from '../log/citations.ts';
import type { Landed } from '../log/kinds.ts';
import { findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { findApprover } from '../merge/approvals.ts';
import { publishRefusal } from '../publish/paths.ts';
import { findPause } from '../shared/pause.ts';
import type { Situation } from '../situation.ts';
import { advise, instruct } from '../text/advice.ts';
import { codeBlock, paragraphs, shortSha } from '../text/format.ts';
import { sameHeads } from '../thread/state/heads.ts';
import { type Step, wait } from '../thread/step.ts';
import { noticeWrites, stopThread } from '../thread/stops.ts';

/** Taking a merge of ours back. Code makes the commit, so it needs the checks and no model. */

/** The merge that this head takes back, as long as it is exactly what code made for that. */
export function findRevert({ index, item, state }: Situation, head: string): Landed | undefined {
  const reverts = findProposal(index, item.number)?.reverts;
  return reverts && sameHeads(state, head).includes(reverts.commit) ? reverts : undefined;
}

/** Why this merge needs no further revert. */
export function revertObstacle({ state, index }: Situation, { pr, sha }: Landed): string | undefined {
  const last = state.branch.reverts.findLast(({ detail }) => detail.sha === sha);
  if (last?.decision === 'landed') return `#${pr} is already reverted.`;
  const isOpen = Object.values(index.proposals).some(({ reverts }) => reverts?.sha === sha);
  return isOpen || last?.decision === 'requested' ? `#${pr} is already being reverted.` : undefined;
}

/**
 * Requests the revert of a merge. Its issue is reopened and stopped, since the next attempt could be the same change.
 */
export function requestRevert(situation: Situation, landed: Landed, reason: string, more?: string): Draft[] {
  const { item } = situation;
  const requested: Draft = {
    kind: 'revert/requested',
    issue: item.number,
    pr: landed.pr,
    head: landed.head,
    reason,
    detail: landed,
  };
  if (item.kind === 'pull')
    return [{ ...requested, effects: noticeWrites(situation, item.number, reason, paragraphs(reason, more)) }];
  const ask = `To have it done again, ${advise(situation, restartWords(situation))} with what should be different.`;
  return [
    { ...requested, effects: [{ type: 'reopen', item: item.number }] },
    ...stopThread(situation, { state: 'human-required', reason, ask, more }),
  ];
}

export function blameDrafts(situation: Situation, landed: Landed, cause: string, log: string | undefined): Draft[] {
  if (revertObstacle(situation, landed)) return [];
  const outcome = landed.doubt ? 'Its revert needs the approval of a maintainer.' : 'So it is taken back.';
  const reason = `#${landed.pr} broke \`${situation.baseBranch}\`: ${cause}. ${outcome}`;
  const suspension = `Unattended merges are suspended. ${instruct(situation, 'resume merges')} to allow them again.`;
  return [
    { kind: 'control/suspended', issue: situation.item.number, pr: landed.pr, reason: suspension },
    ...requestRevert(situation, landed, reason, paragraphs(suspension, log && codeBlock(log))),
  ];
}

/** Why a head that would merge unattended does not. */
export function findSuspension(situation: Situation, head: string): string | undefined {
  const { index, policy } = situation;
  if (
    index.suspendedBy === undefined ||
    policy.merge.mode === 'manual' ||
    findRevert(situation, head) ||
    findApprover(situation, head)
  )
    return undefined;
  return `Unattended merges are suspended, since the change for #${index.suspendedBy} broke \`${situation.baseBranch}\`. ${instruct(situation, 'resume merges')}, or ${advise(situation, `approve ${shortSha(head)}`)} for this one alone.`;
}

export function revertStep(situation: Situation): Step | undefined {
  const last = situation.state.branch.reverts.at(-1);
  if (last?.decision !== 'requested') return undefined;
  const pause = findPause(situation);
  return pause ? wait(pause) : { do: 'revert', landed: last.detail };
}

export interface RevertCommit {
  sha: string;
  tree: string;
  title: string;
  changes: PathChange[];
}

/**
 * Proposes a revert, or says why there can be none. `commit` is undefined when later commits have changed the same
 * lines, or taken the change back already.
 */
export function revertDrafts(situation: Situation, landed: Landed, commit: RevertCommit | undefined): Draft[] {
  const { state, item, policy, baseBranch } = situation;
  const about = { issue: item.number, pr: landed.pr, head: landed.head, detail: landed };
  const agent = findAgent(situation.profile, state.branch.publisher ?? '');
  const refusal =
    commit && agent
      ? publishRefusal(situation, agent, [], commit.changes)
      : `Its change can no longer be taken out of \`${baseBranch}\` cleanly.`;
  if (refusal || !commit || !agent) {
    const reason = `#${landed.pr} could not be reverted. ${refusal} See \`git revert ${shortSha(landed.sha)}\`.`;
    return [{ kind: 'revert/failed', ...about, reason, effects: noticeWrites(situation, item.number, reason, reason) }];
  }
  const { sha, tree, title, changes } = commit;
  const branch = `agent/revert-${landed.pr}-${shortSha(sha)}`;
  const reason = `The revert of #${landed.pr} goes to \`${branch}\`.`;
  const body = paragraphs(
    `This reverts commit ${landed.sha}, from #${landed.pr}.`,
    state.branch.reverts.findLast(({ decision }) => decision === 'requested')?.reason,
  );
  return [
    { kind: 'revert/proposed', ...about, reason },
    {
      kind: 'publish/accepted',
      issue: null,
      head: sha,
      agent: agent.name,
      reason,
      evidence: citePaths(changes),
      next: 'ci',
      detail: { branch, tree, reverts: landed },
      effects: [
        { type: 'push', branch, sha, expected: undefined },
        { type: 'open_pull', branch, sha, title, body, closes: null, labels: policy.merge.labels },
      ],
    },
  ];
}

/** The record, on the first change's own thread, that its revert has merged. */
export function revertLandedDrafts({ index, item }: Situation, pull: Pull): Draft[] {
  const reverts = findProposal(index, item.number)?.reverts;
  if (!reverts) return [];
  const { commit: _, ...landed } = reverts;
  const reason = `#${landed.pr} is reverted by #${pull.number}.`;
  return [
    {
      kind: 'revert/landed',
      issue: landed.item,
      pr: landed.pr,
      head: landed.head,
      reason,
      evidence: [cite('revert', String(pull.mergeSha))],
      detail: landed,
    },
  ];
}
