/** Recorded writes wait here until a job has performed them, so that the next pass finishes what a crash left. */

import type { LogIndex, OutboxEntry } from '../log/log-index.ts';
import type { DecisionRecord } from '../log/record.ts';
import { sameLabel } from '../shared/labels.ts';
import type { Situation } from '../situation.ts';
import { minutesBetween } from '../time.ts';
import { type JobRole, mayPerform, type Write } from './write.ts';

export interface Performer {
  id: string;
  role: JobRole;
}

/** How long a job owns the writes that it has taken on. No trusted job runs longer. */
const LEASE_MINUTES = 15;

function overtakes(newer: Write, older: Write): boolean {
  if (newer.type === 'commit_status' && older.type === 'commit_status')
    return newer.sha === older.sha && newer.name === older.name;
  if (newer.type === 'remove_label' && older.type === 'add_labels') {
    return newer.item === older.item && older.labels.every((label) => sameLabel(label, newer.label));
  }
  if (newer.type === 'add_labels' && older.type === 'remove_label') {
    return newer.item === older.item && newer.labels.some((label) => sameLabel(label, older.label));
  }
  if (newer.type === 'standing_comment' && older.type === 'standing_comment')
    return newer.item === older.item && newer.name === older.name;
  return newer.type === 'status_comment' && older.type === 'status_comment' && newer.item === older.item;
}

export function dropWrites(index: LogIndex, isDropped: (write: OutboxEntry['effects'][number]) => boolean): void {
  for (const entry of index.outbox) entry.effects = entry.effects.filter((write) => !isDropped(write));
  index.outbox = index.outbox.filter(({ effects }) => effects.length > 0);
}

/**
 * Drops the older writes that `newer` overtakes, since a late retry would undo it. An older write that another job has
 * taken on may still land last, so that job repeats `newer` afterwards.
 */
function supersede(index: LogIndex, newer: OutboxEntry['effects'][number], by: Performer): void {
  for (const entry of index.outbox) {
    if (entry.owner === null || entry.owner === by.id || newer.type === 'status_comment') continue;
    if (entry.effects.some((older) => overtakes(newer, older)))
      entry.effects.push({ ...newer, key: `${newer.key}-after-${entry.id}` });
  }
  dropWrites(index, (older) => !older.key.startsWith(`${newer.key}-`) && overtakes(newer, older));
}

/** Adds a record's writes, in place. Those that need another job's authority get an entry of their own. */
export function enqueue(index: LogIndex, record: DecisionRecord, by: Performer): void {
  const keyed = record.effects.map((write, at) => ({ ...write, key: `${record.id}-${at}` }));
  for (const newer of keyed) supersede(index, newer, by);
  const groupOf = (write: Write): string => (mayPerform('agent', write) ? 'any' : write.type);
  for (const group of new Set(keyed.map(groupOf))) {
    const effects = keyed.filter((write) => groupOf(write) === group);
    const mine = effects.every((write) => mayPerform(by.role, write));
    index.outbox.push({
      id: `${record.id}-${group}`,
      record: record.id,
      run: record.run_id,
      recordedAt: record.created_at,
      stage: record.stage,
      item: record.issue,
      agent: record.agent,
      effects,
      owner: mine ? by.id : null,
      since: record.created_at,
      tries: mine ? 1 : 0,
    });
  }
}

/**
 * Whether this run may create the status comment. Two jobs could each find none and make one, so that is left to the
 * run that asked first. A job that takes over an old request asks anew, on that run's behalf.
 */
export function mayCreateStatus({ state, index, item, now }: Situation, run: string): boolean {
  const takenOver = index.outbox.filter(
    (entry) => entry.item === item.number && entry.owner !== null && has(entry, 'status_comment'),
  );
  const [first] = [...state.statusRequests, ...takenOver]
    .filter(({ since }) => minutesBetween(since, now) <= LEASE_MINUTES)
    .toSorted((one, other) => one.since.localeCompare(other.since));
  return !first || first.run === run;
}

function has({ effects }: OutboxEntry, type: Write['type']): boolean {
  return effects.some((write) => write.type === type);
}

export function isPublishing({ outbox }: LogIndex, item: number): boolean {
  return outbox.some((entry) => entry.item === item && (has(entry, 'push') || has(entry, 'open_pull')));
}

/**
 * Whether a job may take the entry on. While auto-merge is on, a passing status can merge a commit that the gate
 * has not seen. So turning it off waits for no lease, and statuses wait for that.
 */
export function mayClaim({ outbox }: LogIndex, entry: OutboxEntry, now: string): boolean {
  if (has(entry, 'disarm')) return true;
  if (has(entry, 'commit_status') && outbox.some((other) => other.item === entry.item && has(other, 'disarm')))
    return false;
  return entry.owner === null || minutesBetween(entry.since, now) > LEASE_MINUTES;
}

/** Whether a pause holds this entry back. What agents asked for waits, and what halts work or tells people goes on. */
export function waitsOutPause({ stage, effects }: OutboxEntry): boolean {
  return (
    !['control', 'escalation', 'notice', 'merge_gate'].includes(stage) &&
    !effects.some(({ type }) => type === 'cancel_run' || type === 'revoke_token')
  );
}
