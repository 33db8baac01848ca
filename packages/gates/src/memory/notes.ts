import type { Note } from '../log/kinds.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { digest } from '../text/digest.ts';
import { oneLine } from '../text/format.ts';

/** Memory: short notes about the repository, which later runs are shown as data. */

export const NOTE_CHARS = 400;
/**
 * How many of the agents' own notes are kept, the newest first. Unapproved notes are counted apart, so that a stranger
 * cannot push out the others.
 */
const MOST = { approved: 40, waiting: 10 };
/** The most notes from people. None is ever dropped and every run is shown them all, so further ones are refused. */
const MAX_PEOPLES_NOTES = 150;

export function describeAgentSource(agent: string, item: number | null, run: string): string {
  return `${agent}${item === null ? '' : ` on #${item}`}, run ${run}`;
}

/** Whether a person wrote or approved the note. */
function isPeoples({ source, isVouchedFor }: LogIndex['memory'][number]): boolean {
  return !!isVouchedFor || !/, run \S+$/.test(source);
}

export function isMemoryFull({ memory }: LogIndex): boolean {
  return memory.filter(isPeoples).length >= MAX_PEOPLES_NOTES;
}

export const MEMORY_FULL = `Memory holds ${MAX_PEOPLES_NOTES} notes by people, which is the most. Make room with \`open-autonomy memory forget\`.`;

/** Records a note, unless it is known already. */
export function noteDrafts({ memory }: LogIndex, given: Omit<Note, 'id'>): Draft[] {
  const text = oneLine(given.text, NOTE_CHARS);
  const note = { ...given, text, id: digest(text).slice(0, 8) };
  const isKnown = memory.some(
    (other) =>
      other.id === note.id &&
      (isPeoples(other) || !isPeoples({ ...note, at: '' })) &&
      (other.isApproved || !note.isApproved),
  );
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
  if (record.decision === 'approved' && known) notes.push({ ...known, isApproved: true, isVouchedFor: true });
  const agents = notes.filter((note) => !isPeoples(note));
  const dropped = [
    ...agents.filter(({ isApproved }) => isApproved).slice(0, -MOST.approved),
    ...agents.filter(({ isApproved }) => !isApproved).slice(0, -MOST.waiting),
  ];
  const kept = notes.filter((note) => !dropped.includes(note));
  index.memory = [...kept.filter(({ isApproved }) => isApproved), ...kept.filter(({ isApproved }) => !isApproved)];
}
