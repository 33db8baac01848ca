import { addComment, deleteComment, editComment } from '../hosting/items.ts';
import { atLeast } from '../model/access.ts';
import { notFound } from '../model/errors.ts';
import type { Comment } from '../model/items.ts';
import type { Item, Repository } from '../model/repository.ts';
import { toItem } from './issues.ts';
import { type Call, created, forbidden, list, NO_CONTENT, ordered, type Route, route } from './route.ts';
import { commentShape } from './shapes/issues.ts';

interface Placed {
  item: Item;
  comment: Comment;
}

function commentsOf(items: Item[]): Placed[] {
  const placed = items.flatMap((item) => item.comments.map((comment) => ({ item, comment })));
  return placed.sort((a, b) => a.comment.id - b.comment.id);
}

export function findComment(repository: Repository, id: string): Placed {
  return commentsOf(repository.items).find(({ comment }) => comment.id === Number(id)) ?? notFound();
}

/** Finds a comment that the caller may change. Anyone with write access can change anyone's. */
function changeableComment(call: Call): Placed {
  const { repository, by } = call;
  const placed = findComment(repository, call.param('comment_id'));
  if (!by.grant && placed.comment.author !== by.user && !atLeast(repository.roleOf(by.user), 'write')) forbidden(by);
  return placed;
}

function listComments(call: Call, items: Item[]): unknown {
  const comments = ordered(call, commentsOf(items), ({ comment }) => comment, 'asc');
  return list(call, comments, ({ item, comment }) => commentShape(call, item, comment));
}

export const commentRoutes: Route[] = [
  route('GET /issues/comments', 'item:read', (call) => listComments(call, call.repository.items)),
  route('GET /issues/comments/{comment_id}', 'item:read', (call) => {
    const { item, comment } = findComment(call.repository, call.param('comment_id'));
    return commentShape(call, item, comment);
  }),
  route('PATCH /issues/comments/{comment_id}', ['item:write', 'read'], async (call) => {
    const { item, comment } = changeableComment(call);
    await editComment(call, item, comment, call.body.required('body'));
    return commentShape(call, item, comment);
  }),
  route('DELETE /issues/comments/{comment_id}', ['item:write', 'read'], async (call) => {
    const { item, comment } = changeableComment(call);
    await deleteComment(call, item, comment);
    return NO_CONTENT;
  }),
  route('GET /issues/{issue_number}/comments', 'item:read', (call) => listComments(call, [toItem(call)])),
  route('POST /issues/{issue_number}/comments', ['item:write', 'read'], async (call) => {
    const item = toItem(call);
    return created(commentShape(call, item, await addComment(call, item, call.body.required('body'))));
  }),
];
