import { changedFiles } from '../../git/diff.ts';
import { baseTip, diffBase, mergeState } from '../../hosting/mergeability.ts';
import type { LineComment, Review } from '../../model/items.ts';
import type { Pull, Repository } from '../../model/repository.ts';
import { apiUrl, nodeId, type Place, repositoryShape, type Shape, toAssociation, userShape } from './accounts.ts';
import { itemShape, itemUrl } from './issues.ts';

function hrefs(links: Record<string, string>): Shape {
  return Object.fromEntries(Object.entries(links).map(([name, href]) => [name, { href }]));
}

function sideShape({ world }: Place, repository: Repository, ref: string, sha: string): Shape {
  return {
    label: `${repository.owner.login}:${ref}`,
    ref,
    sha,
    user: userShape(world, repository.owner),
    repo: repositoryShape({ world, repository }),
  };
}

export function simplePullShape(place: Place, pull: Pull): Shape {
  const { item, autoMerge } = pull;
  const url = apiUrl(place, `/pulls/${item.number}`);
  const links = {
    issue: apiUrl(place, `/issues/${item.number}`),
    commits: `${url}/commits`,
    review_comments: `${url}/comments`,
    review_comment: apiUrl(place, '/pulls/comments{/number}'),
    statuses: apiUrl(place, `/statuses/${pull.headSha}`),
    comments: apiUrl(place, `/issues/${item.number}/comments`),
    html: itemUrl(place, item),
  };
  return {
    ...itemShape(place, item),
    ...Object.fromEntries(Object.entries(links).map(([name, href]) => [`${name}_url`, href])),
    _links: hrefs({ ...links, self: url }),
    id: pull.id,
    url,
    diff_url: `${links.html}.diff`,
    patch_url: `${links.html}.patch`,
    draft: pull.draft,
    head: sideShape(place, pull.headRepository, pull.head, pull.headSha),
    base: sideShape(place, place.repository, pull.base, pull.baseSha),
    requested_reviewers: pull.requestedReviewers.map((user) => userShape(place.world, user)),
    requested_teams: [],
    merged_at: pull.merged?.at ?? null,
    merge_commit_sha: pull.merged?.sha ?? pull.testMerge?.commit?.sha ?? null,
    auto_merge: autoMerge
      ? {
          enabled_by: userShape(place.world, autoMerge.by.user),
          merge_method: autoMerge.method,
          commit_title: autoMerge.title ?? item.title,
          commit_message: autoMerge.message ?? '',
        }
      : null,
  };
}

/**
 * The merge state that GitHub would show. It can be `unknown` at first, because GitHub works it out only once someone
 * asks.
 */
export async function knownMergeState({ world, repository }: Place, pull: Pull): Promise<string> {
  if (pull.item.state !== 'open') return 'unknown';
  const tips = `${baseTip(repository, pull)} ${pull.headSha}`;
  const isFirst = pull.askedAbout !== tips;
  pull.askedAbout = tips;
  return isFirst && repository.settings.lazyMergeability ? 'unknown' : mergeState(world, repository, pull);
}

export async function pullShape(place: Place, pull: Pull): Promise<Shape> {
  const { git } = place.repository;
  const from = await diffBase(place.repository, pull);
  const [files, commits, state] = await Promise.all([
    changedFiles(git, from, pull.headSha),
    git.commits(from, pull.headSha),
    knownMergeState(place, pull),
  ]);
  return {
    ...simplePullShape(place, pull),
    merged: pull.merged !== undefined,
    merged_by: pull.merged ? userShape(place.world, pull.merged.by) : null,
    mergeable: state === 'unknown' ? null : state !== 'dirty',
    mergeable_state: state,
    maintainer_can_modify: false,
    comments: pull.item.comments.length,
    review_comments: pull.lineComments.length,
    commits: commits.length,
    changed_files: files.length,
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
  };
}

export function reviewShape(place: Place, pull: Pull, review: Review): Shape {
  const html = `${itemUrl(place, pull.item)}#pullrequestreview-${review.id}`;
  const url = apiUrl(place, `/pulls/${pull.item.number}`);
  return {
    id: review.id,
    node_id: nodeId('PRR', review.id),
    user: userShape(place.world, review.author),
    author_association: toAssociation(place.repository, review.author),
    body: review.body,
    state: review.state,
    commit_id: review.sha,
    submitted_at: review.submittedAt,
    html_url: html,
    pull_request_url: url,
    _links: hrefs({ html, pull_request: url }),
  };
}

export function lineCommentShape(place: Place, pull: Pull, comment: LineComment): Shape {
  const html = `${itemUrl(place, pull.item)}#discussion_r${comment.id}`;
  const self = apiUrl(place, `/pulls/comments/${comment.id}`);
  const url = apiUrl(place, `/pulls/${pull.item.number}`);
  return {
    id: comment.id,
    node_id: nodeId('PRRC', comment.id),
    pull_request_review_id: comment.reviewId,
    user: userShape(place.world, comment.author),
    author_association: toAssociation(place.repository, comment.author),
    body: comment.body,
    path: comment.path,
    line: comment.line,
    original_line: comment.line,
    side: 'RIGHT',
    in_reply_to_id: comment.replyTo,
    diff_hunk: comment.hunk,
    commit_id: comment.sha,
    original_commit_id: comment.sha,
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
    url: self,
    html_url: html,
    pull_request_url: url,
    _links: hrefs({ self, html, pull_request: url }),
  };
}
