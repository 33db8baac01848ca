import type { Note } from '../log/kinds.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { digest } from '../text/digest.ts';
import { oneLine } from '../text/format.ts';

/** Memory: short notes about the repository, which later runs are shown as data. */

export const NOTE_CHARS = 400;
/** Counted apart, so that notes which a stranger has caused cannot push out approved ones. */
const MOST = { approved: 40, waiting: 10 };

/** Nothing for a note that is known already. */
export function noteDrafts({ memory }: LogIndex, given: Omit<Note, 'id'>): Draft[] {
  const text = oneLine(given.text, NOTE_CHARS);
  const note = { ...given, text, id: digest(text).slice(0, 8) };
  const isKnown = memory.some(({ id, isApproved }) => id === note.id && (isApproved || !note.isApproved));
  const reason = `A note from ${note.source} ${note.isApproved ? 'is kept' : 'waits for approval'}: ${text}`;
  return isKnown || text === '' ? [] : [{ kind: 'memory/noted', issue: null, reason, detail: note }];
}

export function judgeNote(decision: 'approved' | 'forgotten', id: string, by: string): Draft {
  return {
    kind: `memory/${decision}`,
    issue: null,
    actor: by,
    reason: `The note ${id} is ${decision}.`,
    detail: { id },
  };
}

export function foldMemory(index: LogIndex, record: DecisionRecord<'memory'>): void {
  const known = index.memory.find(({ id }) => id === record.detail.id);
  const notes = index.memory.filter((note) => note !== known);
  if (record.decision === 'noted') notes.push({ ...record.detail, at: record.created_at });
  if (record.decision === 'approved' && known) notes.push({ ...known, isApproved: true });
  index.memory = [
    ...notes.filter(({ isApproved }) => isApproved).slice(-MOST.approved),
    ...notes.filter(({ isApproved }) => !isApproved).slice(-MOST.waiting),
  ];
}
