import { changedFiles, unifiedDiff } from '../git/diff.ts';
import { announceItem, record } from '../hosting/items.ts';
import { diffBase } from '../hosting/mergeability.ts';
import { mergePull } from '../hosting/merging.ts';
import { addReview, openPull, updateBranch } from '../hosting/pulls.ts';
import { atLeast } from '../model/access.ts';
import { ApiError, invalid, NotModelled, notFound } from '../model/errors.ts';
import type { Pull } from '../model/repository.ts';
import { applyEdits, hasState } from './issues.ts';
import { type Call, created, list, NO_CONTENT, ordered, paged, query, Reply, type Route, route } from './route.ts';
import { commitShape, fileShapes } from './shapes/commits.ts';
import { itemUrl } from './shapes/issues.ts';
import { lineCommentShape, pullShape, reviewShape, simplePullShape } from './shapes/pulls.ts';

const MAX_FILES = 3000;
const MAX_COMMITS = 250;
const MAX_DIFF = { files: 300, lines: 20_000 };
const REVIEW_STATES = { APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED', COMMENT: 'COMMENTED' } as const;

function toPull(call: Call): Pull {
  return call.repository.pull(Number(call.param('pull_number')));
}

function listPulls(call: Call): unknown {
  const [head, base] = [query(call, 'head'), query(call, 'base')];
  const [owner, branch] = head?.split(':') ?? [];
  // GitHub ignores a `head` filter that does not name the owner.
  const hasHead = (pull: Pull): boolean =>
    branch === undefined ||
    (pull.head === branch && pull.headRepository.owner.login.toLowerCase() === owner?.toLowerCase());
  const pulls = call.repository
    .pulls()
    .filter((pull) => hasState(call, pull.item) && hasHead(pull) && (!base || pull.base === base));
  const direction = (query(call, 'sort') ?? 'created') === 'created' ? 'desc' : 'asc';
  return list(
    call,
    ordered(call, pulls, (pull) => pull.item, direction),
    (pull) => simplePullShape(call, pull),
  );
}

async function buildDiff({ repository }: Call, pull: Pull): Promise<Reply> {
  const from = await diffBase(repository, pull);
  const diff = await unifiedDiff(repository.git, from, pull.headSha);
  const files = await changedFiles(repository.git, from, pull.headSha);
  if (files.length > MAX_DIFF.files || diff.split('\n').length > MAX_DIFF.lines) {
    throw new ApiError(406, 'Sorry, the diff exceeded the maximum number of files (300) or lines (20000).');
  }
  return new Reply(200, diff);
}

async function retarget(call: Call, pull: Pull, base: string): Promise<void> {
  const from = pull.base;
  pull.baseSha = call.repository.tip(base) ?? invalid('PullRequest', `Proposed base branch '${base}' was not found`);
  pull.base = base;
  pull.autoMerge = undefined;
  record(call, pull.item, 'base_ref_changed');
  const text = `changed the base of #${pull.item.number} to ${base}`;
  await announceItem(call, pull.item, 'edited', text, { changes: { base: { ref: { from } } } });
}

async function review(call: Call): Promise<unknown> {
  const { body } = call;
  const pull = toPull(call);
  const event = body.oneOf('event', ['APPROVE', 'REQUEST_CHANGES', 'COMMENT']);
  if (!event) throw new NotModelled('pending reviews');
  const comments = (body.objects('comments') ?? []).map((comment) => {
    comment.refuse('position', 'start_line');
    if (comment.text('side') === 'LEFT') throw new NotModelled('comments on removed lines');
    const line = comment.integer('line') ?? comment.missing('line');
    return { path: comment.required('path'), line, body: comment.required('body') };
  });
  const sha = body.text('commit_id') ?? pull.headSha;
  const given = { state: REVIEW_STATES[event], body: body.text('body') ?? '', sha, comments };
  return reviewShape(call, pull, await addReview(call, pull, given));
}

async function requestReviewers(call: Call): Promise<Reply> {
  call.body.refuse('team_reviewers');
  const pull = toPull(call);
  const reviewers = (call.body.texts('reviewers') ?? []).map((login) => {
    const user = call.world.users.get(login.toLowerCase());
    if (user === pull.item.author) throw new ApiError(422, 'Review cannot be requested from pull request author.');
    if (user && atLeast(call.repository.roleOf(user), 'triage')) return user;
    throw new ApiError(422, 'Reviews may only be requested from collaborators.');
  });
  for (const reviewer of reviewers.filter((user) => !pull.requestedReviewers.includes(user))) {
    pull.requestedReviewers.push(reviewer);
    record(call, pull.item, 'review_requested', { reviewer });
    await announceItem(call, pull.item, 'review_requested', `asked ${reviewer.login} to review #${pull.item.number}`);
  }
  return created(simplePullShape(call, pull));
}

export const pullRoutes: Route[] = [
  route('GET /pulls', 'pull-requests:read', listPulls),
  route('POST /pulls', ['pull-requests:write', 'read'], async (call) => {
    const { body } = call;
    body.refuse('issue', 'head_repo');
    const pull = await openPull(call, {
      head: body.required('head'),
      base: body.required('base'),
      title: body.required('title'),
      body: body.text('body') ?? null,
      draft: body.flag('draft') ?? false,
    });
    return created(await pullShape(call, pull));
  }),
  route('GET /pulls/{pull_number}', 'pull-requests:read', (call) =>
    // Reading a pull request takes its turn like a write, because it may move `refs/pull/N/merge`.
    call.headers.accept?.includes('diff')
      ? buildDiff(call, toPull(call))
      : call.world.exclusively(() => pullShape(call, toPull(call))),
  ),
  route('PATCH /pulls/{pull_number}', ['pull-requests:write', 'read'], async (call) => {
    const pull = toPull(call);
    await applyEdits(call, pull.item);
    const base = call.body.text('base');
    if (base !== undefined && base !== pull.base) await retarget(call, pull, base);
    return pullShape(call, pull);
  }),
  route('GET /pulls/{pull_number}/files', 'pull-requests:read', async (call) => {
    const pull = toPull(call);
    const from = await diffBase(call.repository, pull);
    const files = await changedFiles(call.repository.git, from, pull.headSha);
    return paged(call, files.slice(0, MAX_FILES), (page) => fileShapes(call, from, pull.headSha, page));
  }),
  route('GET /pulls/{pull_number}/commits', 'pull-requests:read', async (call) => {
    const pull = toPull(call);
    const commits = await call.repository.git.commits(await diffBase(call.repository, pull), pull.headSha);
    return list(call, commits.slice(0, MAX_COMMITS), (commit) => commitShape(call, commit));
  }),
  route('GET /pulls/{pull_number}/merge', 'pull-requests:read', (call) =>
    toPull(call).merged ? NO_CONTENT : notFound(),
  ),
  route('PUT /pulls/{pull_number}/merge', 'contents:write', async (call) => {
    const { body } = call;
    const method = body.oneOf('merge_method', ['merge', 'squash', 'rebase']) ?? 'merge';
    const request = { method, title: body.text('commit_title'), message: body.text('commit_message') };
    const sha = await mergePull(call, toPull(call), request, body.text('sha'));
    return { sha, merged: true, message: 'Pull Request successfully merged' };
  }),
  route('PUT /pulls/{pull_number}/update-branch', 'pull-requests:write', async (call) => {
    const pull = toPull(call);
    if ((call.body.text('expected_head_sha') ?? pull.headSha) !== pull.headSha) {
      throw new ApiError(422, "expected head sha didn't match current head ref.");
    }
    await updateBranch(call, pull);
    return new Reply(202, { message: 'Updating pull request branch.', url: itemUrl(call, pull.item) });
  }),
  route('GET /pulls/{pull_number}/reviews', 'pull-requests:read', (call) =>
    list(call, toPull(call).reviews, (one) => reviewShape(call, toPull(call), one)),
  ),
  route('POST /pulls/{pull_number}/reviews', ['pull-requests:write', 'read'], review),
  route('PUT /pulls/{pull_number}/reviews/{review_id}/dismissals', 'pull-requests:write', async (call) => {
    const pull = toPull(call);
    const dismissed = pull.reviews.find(({ id }) => id === Number(call.param('review_id'))) ?? notFound();
    call.body.required('message');
    if (dismissed.state === 'COMMENTED')
      invalid('PullRequestReview', 'Can not dismiss a commented pull request review');
    dismissed.state = 'DISMISSED';
    const shape = reviewShape(call, pull, dismissed);
    await call.world.announce({
      repository: call.repository,
      by: call.by,
      event: 'pull_request_review',
      action: 'dismissed',
      item: pull.item,
      text: `dismissed a review of #${pull.item.number}`,
      payload: () => ({ review: { ...shape, state: 'dismissed' }, pull_request: simplePullShape(call, pull) }),
    });
    return shape;
  }),
  route('GET /pulls/{pull_number}/comments', 'pull-requests:read', (call) => {
    const comments = ordered(call, toPull(call).lineComments, (comment) => comment, 'asc');
    return list(call, comments, (comment) => lineCommentShape(call, toPull(call), comment));
  }),
  route('POST /pulls/{pull_number}/comments/{comment_id}/replies', ['pull-requests:write', 'read'], async (call) => {
    const pull = toPull(call);
    const first = pull.lineComments.find(({ id }) => id === Number(call.param('comment_id'))) ?? notFound();
    if (first.replyTo) invalid('PullRequestReviewComment', 'Replies to replies are not supported');
    // A reply comes in a review of its own.
    const comment = { path: first.path, line: first.line, body: call.body.required('body'), replyTo: first.id };
    await addReview(call, pull, { state: 'COMMENTED', body: '', sha: first.sha, comments: [comment] });
    return created(lineCommentShape(call, pull, pull.lineComments.at(-1) ?? first));
  }),
  route('POST /pulls/{pull_number}/requested_reviewers', ['pull-requests:write', 'triage'], requestReviewers),
];
