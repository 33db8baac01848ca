import { changedFiles, hunkUpTo, listHunks } from '../git/diff.ts';
import { ApiError, invalid } from '../model/errors.ts';
import type { Review } from '../model/items.ts';
import type { Pull, Repository } from '../model/repository.ts';
import { reviewShape, simplePullShape } from '../rest/shapes/pulls.ts';
import { type Act, announceItem, checkBody, newItem, record } from './items.ts';
import { baseTip, buildSignature, diffBase, testMerge } from './mergeability.ts';
import { changeRef } from './refs.ts';

export interface NewPull {
  /** `branch`, or `login:branch` for a fork. */
  head: string;
  base: string;
  title: string;
  body: string | null;
  draft: boolean;
}

export interface NewReview {
  state: Review['state'];
  body: string;
  sha: string;
  comments: { path: string; line: number; body: string; replyTo?: number }[];
}

function findHead({ world, repository }: Act, head: string): { source: Repository | undefined; branch: string } {
  const [first = '', second] = head.split(':');
  if (second === undefined) return { source: repository, branch: first };
  const source = [...world.repositories.values()].find(
    (other) =>
      (other === repository || other.parent === repository) && other.owner.login.toLowerCase() === first.toLowerCase(),
  );
  return { source, branch: second };
}

export async function openPull(act: Act, given: NewPull): Promise<Pull> {
  const { world, repository, by } = act;
  if (by.grant && !repository.settings.actionsCanCreatePulls) {
    throw new ApiError(403, 'GitHub Actions is not permitted to create or approve pull requests.');
  }
  const { source, branch } = findHead(act, given.head);
  const [headSha, baseSha] = [source?.tip(branch), repository.tip(given.base)];
  if (!source || !headSha || !baseSha) {
    const field = baseSha ? 'head' : 'base';
    throw new ApiError(422, 'Validation Failed', [{ resource: 'PullRequest', field, code: 'invalid' }]);
  }
  const isSame = (pull: Pull): boolean =>
    pull.headRepository === source && pull.head === branch && pull.base === given.base;
  if (repository.openPulls().some(isSame)) {
    invalid('PullRequest', `A pull request already exists for ${source.owner.login}:${branch}.`);
  }
  const common = await repository.git.mergeBase(baseSha, headSha);
  if (!common) invalid('PullRequest', `The ${branch} branch has no history in common with ${given.base}`);
  if (common === headSha) invalid('PullRequest', `No commits between ${given.base} and ${branch}`);
  const item = newItem(act, given.title, given.body);
  const pull: Pull = {
    id: world.nextId(),
    item,
    headRepository: source,
    head: branch,
    headSha,
    base: given.base,
    baseSha,
    draft: given.draft,
    reviews: [],
    lineComments: [],
    requestedReviewers: [],
  };
  item.pull = pull;
  repository.git.setRefs([{ ref: `refs/pull/${item.number}/head`, after: headSha }]);
  await announceItem(act, item, 'opened', `opened pull request #${item.number}: ${item.title}`);
  return pull;
}

export async function setDraft(act: Act, pull: Pull, draft: boolean): Promise<void> {
  if (pull.draft === draft) return;
  pull.draft = draft;
  if (draft) pull.autoMerge = undefined;
  record(act, pull.item, draft ? 'convert_to_draft' : 'ready_for_review');
  const text = `marked #${pull.item.number} as ${draft ? 'a draft' : 'ready'}`;
  await announceItem(act, pull.item, draft ? 'converted_to_draft' : 'ready_for_review', text);
}

function refuseReview(message: string): never {
  throw new ApiError(422, 'Unprocessable Entity', [message]);
}

/** The hunk of each comment. */
async function findAnchors({ repository }: Act, pull: Pull, { sha, comments }: NewReview): Promise<string[]> {
  if (comments.length === 0) return [];
  const from = await diffBase(repository, pull);
  const files = await changedFiles(repository.git, from, sha);
  const hunks: string[] = [];
  for (const { path, line } of comments) {
    const file = files.find((change) => change.path === path) ?? refuseReview('Path could not be resolved');
    const all = (await listHunks(repository.git, from, sha, file)) ?? '';
    hunks.push(hunkUpTo(all, line) ?? refuseReview('Line could not be resolved'));
  }
  return hunks;
}

export async function addReview(act: Act, pull: Pull, given: NewReview): Promise<Review> {
  const { world, repository, by } = act;
  const { state, body, sha } = given;
  checkBody('PullRequestReview', body);
  if (state === 'APPROVED' && by.grant && !repository.settings.actionsCanCreatePulls) {
    refuseReview('GitHub Actions is not permitted to approve pull requests.');
  }
  if (state !== 'COMMENTED' && by.user === pull.item.author) {
    refuseReview(`Review Can not ${state === 'APPROVED' ? 'approve' : 'request changes on'} your own pull request`);
  }
  if (state !== 'APPROVED' && !body && given.comments.length === 0) refuseReview('Review body is required');
  if (sha !== pull.headSha && !(await repository.git.commit(sha))) {
    refuseReview('The commitOID is not part of the pull request');
  }
  const hunks = await findAnchors(act, pull, given);
  const now = world.clock.stamp();
  const review: Review = { id: world.nextId(), author: by.user, state, body, sha, submittedAt: now };
  pull.reviews.push(review);
  const shared = { author: by.user, reviewId: review.id, sha, createdAt: now, updatedAt: now };
  for (const [at, comment] of given.comments.entries())
    pull.lineComments.push({ ...comment, ...shared, hunk: hunks[at] ?? '', id: world.nextId() });
  pull.requestedReviewers = pull.requestedReviewers.filter((user) => user !== by.user);
  pull.item.updatedAt = now;
  await world.announce({
    repository,
    by,
    event: 'pull_request_review',
    action: 'submitted',
    item: pull.item,
    text: `reviewed #${pull.item.number}: ${state.toLowerCase().replace('_', ' ')}`,
    // Webhooks spell the state in lower case, and REST in capitals.
    payload: () => ({
      review: { ...reviewShape(act, pull, review), state: state.toLowerCase() },
      pull_request: simplePullShape(act, pull),
    }),
  });
  return review;
}

/** Merges the base into the head. */
export async function updateBranch(act: Act, pull: Pull): Promise<void> {
  const { world, repository, by } = act;
  const base = baseTip(repository, pull);
  if (await repository.git.isAncestor(base, pull.headSha)) {
    throw new ApiError(422, 'There are no new commits on the base branch.');
  }
  const merge = await testMerge(world, repository, pull);
  if (!merge) throw new ApiError(422, 'merge conflict between base and head');
  const after = await repository.git.commitTree({
    tree: merge.tree,
    parents: [pull.headSha, base],
    message: `Merge branch '${pull.base}' into ${pull.head}`,
    author: buildSignature(world, by.user),
    committer: buildSignature(world),
  });
  await changeRef({ ...act, repository: pull.headRepository }, { ref: `refs/heads/${pull.head}`, after }, 'api');
}
