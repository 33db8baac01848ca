/** A thread's facts in one GraphQL query, which costs one point of a limit that REST does not share. */

import type { Item, Pull, Timeline } from '@open-autonomy/gates';
import { type Glance, HostError, type ItemFacts } from '@open-autonomy/runtime';
import { EDIT_FIELDS, type EditedNode, toEdits } from './edits.ts';
import { type Account, buildTimeline, type TimelineEvent, toActor, toMergeable } from './facts.ts';
import { type GitHubClient, graphql, type RepoName } from './octokit.ts';

const WHO = '{ __typename login }';
const EVENT_TYPES = 'ISSUE_COMMENT, LABELED_EVENT, UNLABELED_EVENT, CROSS_REFERENCED_EVENT';
const EVENTS = `__typename
  ... on IssueComment { fullDatabaseId author ${WHO} body createdAt updatedAt }
  ... on LabeledEvent { actor ${WHO} createdAt label { name } }
  ... on UnlabeledEvent { actor ${WHO} createdAt label { name } }
  ... on CrossReferencedEvent { source { ... on PullRequest { number body closed author ${WHO} repository { url } } } }`;
const ITEM = `number title body closed author ${WHO} updatedAt ${EDIT_FIELDS} comments(first: 1) { totalCount }
  labels(first: 100) { nodes { name } } assignees(first: 100) { nodes { login } }`;
const FRAGMENT = `fragment Facts on IssueOrPullRequest { __typename
  ... on Issue { ${ITEM} stateReason
    timelineItems(first: 100, itemTypes: [${EVENT_TYPES}]) { pageInfo { hasNextPage } nodes { ${EVENTS} } } }
  ... on PullRequest { ${ITEM} isDraft merged mergeable mergeStateStatus isCrossRepository
    headRefName headRefOid baseRefName mergeCommit { oid } autoMergeRequest { mergeMethod }
    timelineItems(first: 100, itemTypes: [${EVENT_TYPES}, PULL_REQUEST_REVIEW, PULL_REQUEST_COMMIT_COMMENT_THREAD]) {
      pageInfo { hasNextPage }
      nodes { ${EVENTS} ... on PullRequestReview { author ${WHO} body state submittedAt commit { oid } } } } } }`;

const EVENT_NAMES: Record<string, string> = {
  IssueComment: 'commented',
  LabeledEvent: 'labeled',
  UnlabeledEvent: 'unlabeled',
  CrossReferencedEvent: 'cross-referenced',
  PullRequestReview: 'reviewed',
};

/** A timeline event, with the fields of all five kinds. Each kind has some of them. */
interface EventNode {
  __typename: string;
  fullDatabaseId?: string;
  author?: Account;
  actor?: Account;
  body?: string;
  createdAt: string;
  updatedAt: string;
  label?: { name: string };
  state?: string;
  submittedAt?: string | null;
  commit?: { oid: string } | null;
  source?: { number?: number; body: string; closed: boolean; author: Account; repository: { url: string } };
}

interface IssueNode extends EditedNode {
  __typename: 'Issue' | 'PullRequest';
  number: number;
  title: string;
  body: string;
  closed: boolean;
  stateReason?: string | null;
  author: Account;
  updatedAt: string;
  comments: { totalCount: number };
  labels: { nodes: { name: string }[] };
  assignees: { nodes: { login: string }[] };
  timelineItems: { pageInfo: { hasNextPage: boolean }; nodes: (EventNode | null)[] };
}

interface PullNode extends IssueNode {
  isDraft: boolean;
  merged: boolean;
  mergeable: string;
  mergeStateStatus: string;

  isCrossRepository: boolean;
  headRefName: string;
  headRefOid: string;
  baseRefName: string;
  mergeCommit: { oid: string } | null;
  autoMergeRequest: object | null;
}

type Answer = {
  repository: Record<'issues' | 'pullRequests', { totalCount: number }> & Record<`item${number}`, IssueNode>;
};

function toRestEvent({ __typename: type, source, ...node }: EventNode): TimelineEvent {
  const issue = source?.number && {
    number: source.number,
    body: source.body,
    state: source.closed ? 'closed' : 'open',
    user: source.author,
    repository_url: source.repository.url,
    pull_request: true,
  };
  return {
    ...node,
    event: EVENT_NAMES[type] ?? '',
    id: BigInt(node.fullDatabaseId ?? 0),
    user: node.author,
    created_at: node.createdAt,
    updated_at: node.updatedAt,
    submitted_at: node.submittedAt ?? null,
    commit_id: node.commit?.oid ?? null,
    ...(issue && { source: { issue } }),
  };
}

/**
 * Gives undefined for a long timeline or one with comments on commits, which would cost more points here than requests
 * through REST.
 */
function toTimeline({ number, timelineItems: { pageInfo, nodes } }: IssueNode, repo: RepoName): Timeline | undefined {
  const isWhole = !pageInfo.hasNextPage && nodes.every((node) => node && node.__typename in EVENT_NAMES);
  return isWhole ? buildTimeline((nodes as EventNode[]).map(toRestEvent), repo, number) : undefined;
}

function toItem(node: IssueNode): Item {
  const { number, title, body, createdAt, updatedAt } = node;
  return {
    ...{ number, title, body, createdAt, updatedAt },
    kind: node.__typename === 'Issue' ? 'issue' : 'pull',
    state: node.closed ? 'closed' : 'open',
    closedAs: node.stateReason?.toLowerCase(),
    author: toActor(node.author),
    labels: node.labels.nodes.map(({ name }) => name),
    assignees: node.assignees.nodes.map(({ login }) => login),
    commentCount: node.comments.totalCount,
  };
}

function toPull(node: PullNode, { number, title, body, author, labels, state, updatedAt }: Item): Pull {
  const mergeable = node.mergeable === 'UNKNOWN' ? null : node.mergeable === 'MERGEABLE';
  return {
    ...{ number, title, body, author, labels, updatedAt },
    draft: node.isDraft,
    branch: node.headRefName,
    headSha: node.headRefOid,
    baseBranch: node.baseRefName,
    fromFork: node.isCrossRepository,
    state: node.merged ? 'merged' : state,
    mergeSha: node.mergeCommit?.oid,
    mergeable: toMergeable(mergeable, node.isDraft && mergeable ? 'draft' : node.mergeStateStatus.toLowerCase()),
    autoMergeArmed: !!node.autoMergeRequest,
  };
}

function toFacts(node: IssueNode, repo: RepoName): Partial<ItemFacts> {
  const [item, timeline] = [toItem(node), toTimeline(node, repo)];
  return {
    item,
    edits: toEdits(node),
    ...(timeline && { timeline }),
    ...(item.kind === 'pull' && { pull: toPull(node as PullNode, item) }),
  };
}

export async function glance(octokit: GitHubClient, repo: RepoName, numbers: number[], label: string): Promise<Glance> {
  const query = `query Glance($owner: String!, $repo: String!, $label: String!) { repository(owner: $owner, name: $repo) {
    issues(first: 1, labels: [$label]) { totalCount } pullRequests(first: 1, labels: [$label]) { totalCount }
    ${numbers.map((number) => `item${number}: issueOrPullRequest(number: ${number}) { ...Facts }`).join(' ')} } }
    ${FRAGMENT}`;
  try {
    const { repository } = await graphql<Answer>(octokit, query, { ...repo, label });
    return {
      items: new Map(numbers.map((number) => [number, toFacts(repository[`item${number}`] as IssueNode, repo)])),
      isLabelUnused: repository.issues.totalCount + repository.pullRequests.totalCount === 0,
    };
  } catch (error) {
    // Give no items when the query is refused. One item that is gone, or one field that this token or server lacks, is
    // enough for that.
    if (error instanceof HostError && error.kind === 'refused') return { items: new Map() };
    throw error;
  }
}
