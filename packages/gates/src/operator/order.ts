import type { Access, Comment } from '../facts.ts';
import type { Effect } from '../log/effect.ts';
import type { History } from '../log/history.ts';
import type { Draft, Kind } from '../log/record.ts';
import type { Command } from '../rules/command.ts';
import { type Situation, threadOf } from '../situation.ts';

/** A command, with who gave it. */
export interface Order extends Command {
  comment: Comment;
  /** The commenter's real permission. */
  access: Access;
  /** The items that carry the repository's pause label. */
  pausedBy: readonly number[];
}

function evidenceOf(comment: Comment): string {
  return `comment:${comment.id}`;
}

export function isHandled(history: History, comment: Comment): boolean {
  return history.some(({ evidence }) => evidence.includes(evidenceOf(comment)));
}

/** The record of a command, whose last effect is the reply, at the place where the command was given. */
export function answer(
  situation: Situation,
  { comment }: Order,
  kind: Kind,
  reply: string,
  effects: Effect[] = [],
): Draft {
  return {
    kind,
    ...threadOf(situation),
    actor: comment.author.login,
    reason: reply,
    evidence: [evidenceOf(comment)],
    effects: [...effects, { type: 'comment', item: comment.item, body: reply }],
  };
}

export function refuse(situation: Situation, order: Order, why: string): Draft[] {
  return [answer(situation, order, 'control/refused', why)];
}
