import type { User } from '../model/access.ts';
import { ApiError } from '../model/errors.ts';
import type { Comment } from '../model/items.ts';
import type { Item, Pull } from '../model/repository.ts';
import { nodeId, type Place, type Shape, webUrl } from '../rest/shapes/accounts.ts';
import { knownMergeState } from '../rest/shapes/pulls.ts';

export interface Page {
  first?: number;
  last?: number;
  after?: string;
}

const MAX_PAGE = 100;

/** GraphQL spells a bot's login without `[bot]`. */
function actorNode(user: User | undefined): Shape | undefined {
  return user && { __typename: user.type === 'Bot' ? 'Bot' : 'User', login: user.login.replace(/\[bot\]$/, '') };
}

export function connection(all: Shape[], { first, last, after }: Page): Shape {
  const size = first ?? last;
  if (size === undefined || size > MAX_PAGE) {
    throw new ApiError(422, `You must provide a \`first\` or \`last\` value of at most ${MAX_PAGE} to paginate.`);
  }
  const start = Math.max(Number(after ?? 0), first === undefined ? all.length - size : 0);
  const nodes = all.slice(start, start + size);
  const end = start + nodes.length;
  const pageInfo = { hasNextPage: end < all.length, hasPreviousPage: start > 0, endCursor: String(end) };
  return { nodes, totalCount: all.length, pageInfo };
}

function textNode({ id, body, author, createdAt, updatedAt, edits = [] }: Comment | Item): Shape {
  const lastEdit = edits.at(-1);
  // Newest first, and down to the first version.
  const versions = lastEdit ? [{ by: author, at: createdAt }, ...edits].reverse() : [];
  return {
    databaseId: id,
    body: body ?? '',
    author: actorNode(author),
    editor: actorNode(lastEdit?.by),
    createdAt,
    updatedAt,
    lastEditedAt: lastEdit?.at,
    userContentEdits: (page: Page) =>
      connection(
        versions.map(({ by, at }) => ({ editor: actorNode(by), editedAt: at })),
        page,
      ),
  };
}

function threadNodes({ lineComments }: Pull): Shape[] {
  return lineComments
    .filter(({ replyTo }) => !replyTo)
    .map(({ id, resolved = false }) => ({
      id: nodeId('PRRT', id),
      isResolved: resolved,
      comments: (page: Page) =>
        connection(lineComments.filter((one) => (one.replyTo ?? one.id) === id).map(textNode), page),
    }));
}

const EVENT_TYPES: Record<string, string> = {
  renamed: 'RenamedTitleEvent',
  labeled: 'LabeledEvent',
  unlabeled: 'UnlabeledEvent',
};

function commentNode(comment: Comment): Shape {
  const ids = { id: nodeId('IC', comment.id), fullDatabaseId: String(comment.id) };
  return { ...textNode(comment), __typename: 'IssueComment', ...ids };
}

function timelineNodes(place: Place, item: Item, types: string[]): Shape[] {
  const entries: [at: string, id: number, node: Shape][] = [];
  for (const { id, event, actor, at, label, rename } of item.events) {
    const titles = { previousTitle: rename?.from, currentTitle: rename?.to };
    entries.push([
      at,
      id,
      { __typename: EVENT_TYPES[event], actor: actorNode(actor), createdAt: at, label, ...titles },
    ]);
  }
  for (const comment of item.comments) entries.push([comment.createdAt, comment.id, commentNode(comment)]);
  for (const other of place.repository.referrers(item))
    entries.push([other.createdAt, other.id, { __typename: 'CrossReferencedEvent', source: itemNode(place, other) }]);
  for (const { author, sha, ...review } of item.pull?.reviews ?? []) {
    const node = { ...review, __typename: 'PullRequestReview', author: actorNode(author), commit: { oid: sha } };
    entries.push([review.submittedAt, review.id, node]);
  }
  const wanted = types.map((type) => type.replaceAll('_', ''));
  return entries
    .filter(([, , node]) => wanted.includes(String(node.__typename).toUpperCase()))
    .sort((one, other) => one[0].localeCompare(other[0]) || one[1] - other[1])
    .map(([, , node]) => node);
}

function mergeNode(place: Place, pull: Pull): Shape {
  let asked: Promise<string> | undefined;
  const state = (): Promise<string> => {
    asked ??= knownMergeState(place, pull);
    return asked;
  };
  return {
    mergeable: async () => ({ unknown: 'UNKNOWN', dirty: 'CONFLICTING' })[await state()] ?? 'MERGEABLE',
    mergeStateStatus: async () => (await state()).toUpperCase(),
    mergeCommit: pull.merged && { oid: pull.merged.sha },
    isCrossRepository: pull.headRepository !== place.repository,
    headRefName: pull.head,
    baseRefName: pull.base,
  };
}

export function itemNode(place: Place, item: Item): Shape {
  const { pull } = item;
  return {
    ...textNode(item),
    ...(pull && mergeNode(place, pull)),
    __typename: pull ? 'PullRequest' : 'Issue',
    id: pull ? nodeId('PR', pull.id) : nodeId('I', item.id),
    number: item.number,
    title: item.title,
    closed: item.state !== 'open',
    stateReason: item.stateReason?.toUpperCase(),
    repository: { url: webUrl(place) },
    labels: (page: Page) =>
      connection(
        item.labels.map(({ name }) => ({ name })),
        page,
      ),
    assignees: (page: Page) =>
      connection(
        item.assignees.map(({ login }) => ({ login })),
        page,
      ),
    comments: (page: Page) => connection(item.comments.map(commentNode), page),
    timelineItems: (page: Page & { itemTypes: string[] }) =>
      connection(timelineNodes(place, item, page.itemTypes), page),
    isInMergeQueue: pull?.queued !== undefined,
    reviewThreads: (page: Page) => connection(pull ? threadNodes(pull) : [], page),
    headRefOid: pull?.headSha,
    isDraft: pull?.draft,
    merged: pull?.merged !== undefined,
    autoMergeRequest: pull?.autoMerge && {
      mergeMethod: pull.autoMerge.method.toUpperCase(),
      enabledBy: actorNode(pull.autoMerge.by.user),
    },
  };
}
