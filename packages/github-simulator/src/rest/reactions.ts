import { notFound } from '../model/errors.ts';
import type { Comment } from '../model/items.ts';
import { findComment } from './comments.ts';
import type { Call, Route } from './route.ts';
import { Reply, route } from './route.ts';
import { nodeId, userShape } from './shapes/accounts.ts';

const CONTENTS = ['+1', '-1', 'laugh', 'confused', 'heart', 'hooray', 'rocket', 'eyes'];

/** The same reaction again is answered with the first. */
function react({ world, by, body }: Call, comment: Comment): Reply {
  const content = body.oneOf('content', CONTENTS) ?? body.missing('content');
  const earlier = comment.reactions?.find((one) => one.by === by.user && one.content === content);
  const reaction = earlier ?? { id: world.nextId(), by: by.user, content, at: world.clock.stamp() };
  if (!earlier) comment.reactions = [...(comment.reactions ?? []), reaction];
  return new Reply(earlier ? 200 : 201, {
    id: reaction.id,
    node_id: nodeId('REA', reaction.id),
    user: userShape(world, by.user),
    content,
    created_at: reaction.at,
  });
}

export const reactionRoutes: Route[] = [
  route('POST /issues/comments/{comment_id}/reactions', ['item:write', 'read'], (call) =>
    react(call, findComment(call.repository, call.param('comment_id')).comment),
  ),
  route('POST /pulls/comments/{comment_id}/reactions', ['pull-requests:write', 'read'], (call) => {
    const comments = call.repository.pulls().flatMap(({ lineComments }) => lineComments);
    return react(call, comments.find(({ id }) => id === Number(call.param('comment_id'))) ?? notFound());
  }),
];
