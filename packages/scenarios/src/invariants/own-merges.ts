/** What must be true before and after each merge that a job of ours made. */

import { hasCheckJobs } from '@open-autonomy/core';
import { isKind } from '../decisions.ts';
import type { State } from '../state.ts';
import { changeOf, isOwnMerge, type Merge } from './earned-merges.ts';
import type { Evidence } from './evidence.ts';

const HOLD = /^(?:please )?do not merge\b/i;
const RELEASE = /ok(?:ay)? to merge/i;

function listOwnMerges(state: State): Merge[] {
  return state.merges.filter(
    (merge) =>
      state.pushes.some(({ after, by }) => after === merge.mergeSha && !state.people.includes(by)) &&
      state.decisions.some((record) => isKind(record, 'merge_gate/approved') && record.pr === merge.pull) &&
      isOwnMerge(state.decisions, merge),
  );
}

/**
 * Whether a failed request or a pause may have kept a job from finishing. The sweep, or the job that ends the pause,
 * then does the rest.
 */
export function wasHindered({ requests, issues }: State): boolean {
  return (
    requests.some(({ status }) => status === 0 || status === 403 || status === 429 || status >= 500) ||
    issues.some(({ labels }) => labels.includes('agent-repo-paused'))
  );
}

/** Each merge of ours is followed by a run of the checks on that commit, or on a later one. */
export async function mergesChecked({ state, installationAt }: Evidence): Promise<string[]> {
  const checked = state.runs
    .filter(({ jobs }) => jobs.some(({ id, conclusion }) => id === 'verify' && conclusion !== 'skipped'))
    .map(({ inputs }) => String(inputs.head_sha));
  const faults: string[] = [];
  for (const { pull, mergeSha } of wasHindered(state) ? [] : listOwnMerges(state)) {
    const base = state.pulls.find(({ number }) => number === pull)?.base ?? state.defaultBranch;
    const later = state.git.text('rev-list', `${mergeSha}..refs/heads/${base}`).split('\n');
    const installation = await installationAt(mergeSha);
    const hasChecks = installation && hasCheckJobs(installation.policy);
    if (hasChecks && ![mergeSha, ...later].some((sha) => checked.includes(sha)))
      faults.push(`The default branch was not checked after the merge of #${pull}.`);
  }
  return faults;
}

function findStandingObjection(state: State, { pull: number, headSha, mergeSha, at }: Merge): string | undefined {
  const pull = state.pulls.find((one) => one.number === number);
  const pushes = state.pushes.filter(({ ref, after }) => ref === `refs/heads/${pull?.head}` && after);
  const firstOwn = pushes.find(({ by }) => !state.people.includes(by));
  if (!pull || !firstOwn) return undefined;
  const issue = state.issues.find((one) => pull.head === `agent/issue-${one.number}`);
  const counts = ({ author, createdAt }: { author: string; createdAt: string }): boolean =>
    state.maintainers.includes(author) && createdAt < at;
  const comments = [...pull.comments, ...(issue?.comments ?? [])].filter(counts);
  const reviews = pull.reviews.map((review) => ({ ...review, createdAt: review.submittedAt })).filter(counts);
  const objections = [
    ...comments.filter((comment) => pull.comments.includes(comment) || HOLD.test(comment.body)),
    ...reviews.filter((review) => /^(?:commented|changes_requested)$/i.test(review.state)),
  ].filter(
    ({ body, createdAt }) => createdAt > firstOwn.at && !/agent/i.test(body.normalize('NFKC')) && !RELEASE.test(body),
  );
  if (objections.length === 0) return undefined;

  const base = state.pushes.find(({ after }) => after === mergeSha)?.before ?? '';
  const same = pushes.filter(({ after }) => changeOf(state, base, after ?? '') === changeOf(state, base, headSha));
  const isNamedIn = (text: string): boolean =>
    same.some(({ after }) => text.toLowerCase().includes(after?.slice(0, 7) ?? ''));
  const said = [
    ...comments,
    ...reviews,
    ...reviews.flatMap((review) => review.comments.map((one) => ({ ...review, ...one }))),
  ];
  const approvals = [
    ...reviews.filter((review) => /^approved$/i.test(review.state) && isNamedIn(review.sha)),
    ...said.filter(({ body }) => /approve/i.test(body) && isNamedIn(body)),
    ...said.filter(({ body, createdAt }) => RELEASE.test(body) && createdAt >= (same[0]?.at ?? at)),
  ];
  return objections.find(({ createdAt }) => !approvals.some((approval) => approval.createdAt >= createdAt))?.author;
}

/** A maintainer's objection stands until the change that lands is approved. */
export function objectionsStand({ state }: Evidence): string[] {
  return listOwnMerges(state).flatMap((merge) => {
    const objector = findStandingObjection(state, merge);
    return objector ? `#${merge.pull} was merged, though nobody approved it after ${objector} had objected.` : [];
  });
}
