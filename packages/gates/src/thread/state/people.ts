/** What people's commands have left on record. */

import { listCited } from '../../log/citations.ts';
import { type DecisionRecord, is } from '../../log/record.ts';

export interface CommandApproval {
  login: string;
  /** When the command was given. */
  at: string;
  head: string | null;
  /** The id of the comment that gave it. */
  comment: string;
}

export interface PeopleState {
  /** By the id of a comment: the newest record that answers it. */
  handled: Map<string, DecisionRecord>;
  /** Those who have been refused a command. */
  refused: Set<string>;
  approvals: CommandApproval[];
  answers: DecisionRecord<'control/answered'>[];
  /** The stops at which an agent asked people something. */
  questions: DecisionRecord<'escalation'>[];
}

export function noPeople(): PeopleState {
  return { handled: new Map(), refused: new Set(), approvals: [], answers: [], questions: [] };
}

export function foldPeople(people: PeopleState, record: DecisionRecord): void {
  if (is(record, 'escalation') && (record.detail.askedBy || record.detail.question || record.decision === 'needs-info'))
    people.questions.push(record);
  if (!is(record, 'control')) return;
  const { actor: login, subject, created_at } = record;
  const comments = listCited(record, 'comment');
  for (const id of comments) people.handled.set(id, record);
  if (is(record, 'control/refused')) people.refused.add(login);
  if (is(record, 'control/answered')) people.answers.push(record);
  if (record.decision === 'approved')
    people.approvals.push({
      login,
      at: record.detail.at ?? created_at,
      head: subject.head_sha,
      comment: comments[0] ?? '',
    });
}
