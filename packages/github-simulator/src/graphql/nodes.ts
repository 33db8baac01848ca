import type { User } from '../model/access.ts';
import { ApiError } from '../model/errors.ts';
import type { Comment } from '../model/items.ts';
import type { Item, Pull } from '../model/repository.ts';
import { nodeId, type Shape } from '../rest/shapes/accounts.ts';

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

export function itemNode(item: Item): Shape {
  const { pull } = item;
  const comments = item.comments.map((comment) => ({ ...textNode(comment), id: nodeId('IC', comment.id) }));
  const renames = item.events.flatMap(({ rename, actor, at }) => {
    const titles = { previousTitle: rename?.from, currentTitle: rename?.to };
    return rename ? [{ __typename: 'RenamedTitleEvent', actor: actorNode(actor), createdAt: at, ...titles }] : [];
  });
  return {
    ...textNode(item),
    __typename: pull ? 'PullRequest' : 'Issue',
    id: pull ? nodeId('PR', pull.id) : nodeId('I', item.id),
    number: item.number,
    title: item.title,
    comments: (page: Page) => connection(comments, page),
    timelineItems: (page: Page) => connection(renames, page),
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
