import type { Access, Comment } from '../facts.ts';
import { cite } from '../log/citations.ts';
import { type DecisionRecord, type Draft, is } from '../log/record.ts';
import { isTrusted, type Situation, threadFields } from '../situation.ts';
import type { ThreadState } from '../thread/state/thread-state.ts';
import { MINUTES_A_DAY, minutesBefore, notBefore } from '../time.ts';
import type { Write } from '../writes/write.ts';
import { type Command, parseCommand } from './parse-command.ts';
import { isReviewBody } from './review-comments.ts';

/** A command, with who gave it. */
export interface GivenCommand extends Command {
  comment: Comment;
  /** The commenter's real permission. */
  access: Access;
  /** The items that carry the repository's pause label. */
  pausedBy: readonly number[];
  /** An item of `pausedBy` on which the repository was paused after this command was given. */
  pausedAgainOn?: number | undefined;
}

/** The record that answers a command. A refused command may be corrected by an edit, and is then open again. */
export function findAnswer({ people }: ThreadState, { id, createdAt, updatedAt }: Comment): DecisionRecord | undefined {
  const record = people.handled.get(id);
  const wasCorrected =
    record && is(record, 'control/refused') && !notBefore(record.created_at, updatedAt) && updatedAt !== createdAt;
  return wasCorrected ? undefined : record;
}

export function isHandled(state: ThreadState, comment: Comment): boolean {
  return findAnswer(state, comment) !== undefined;
}

/** A command whose event was lost is still obeyed for this long. */
const COMMAND_MINUTES = MINUTES_A_DAY;

export function commandsCountSince(now: string): string {
  return minutesBefore(now, COMMAND_MINUTES);
}

/**
 * Whether a comment holds a recent, trusted command that nobody has answered. An edited comment does not count, since
 * its editor need not be its author.
 */
export function isOverlooked(situation: Situation, comment: Comment): boolean {
  const { author, body, createdAt, updatedAt } = comment;
  if (!parseCommand(body)) return false;
  const stands = createdAt === updatedAt && notBefore(createdAt, commandsCountSince(situation.now));
  return stands && isTrusted(situation, author) && !isHandled(situation.state, comment);
}

/** The record of a command, whose last effect is the reply, at the place where the command was given. */
export function answer(
  situation: Situation,
  { comment }: GivenCommand,
  kind: Draft<'control'>['kind'],
  reply: string,
  effects: Write[] = [],
): Draft {
  return {
    kind,
    ...threadFields(situation),
    actor: comment.author.login,
    reason: reply,
    evidence: [cite('comment', comment.id)],
    // React to the command, unless it is a review's own text, which takes no reaction through the host's API for
    // comments.
    effects: [
      ...(isReviewBody(comment) ? [] : [{ type: 'react' as const, comment: comment.id }]),
      ...effects,
      { type: 'comment', item: comment.item, body: reply },
    ],
  };
}

export function refuse(situation: Situation, order: GivenCommand, why: string): Draft[] {
  return [answer(situation, order, 'control/refused', why)];
}
