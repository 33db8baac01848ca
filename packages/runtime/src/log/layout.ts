/** Where records and their index are kept on the log's branch, and how they are read back. */

import { checked, having, parseJson, Type, UserError } from '@open-autonomy/core';
import {
  checkRecord,
  type DecisionRecord,
  emptyIndex,
  foldRecords,
  foldThread,
  INDEX_SCHEMA,
  type LogIndex,
  type ThreadState,
} from '@open-autonomy/gates';
import type { LogSnapshot } from '../ports/log-store.ts';

export const INDEX_FILE = 'index.json';
export const RECORDS_FOLDER = 'agent-sessions';

/** Gives the thread's folder, and the record's place and stage. */
export const RECORD_PATH = /^(.*\/decisions)\/(\d{6,})-(\w+)-\w{20}\.json$/;

export function locateFolder(thread: number | null): string {
  return `${RECORDS_FOLDER}/${thread === null ? 'repo' : `issue-${thread}`}/decisions`;
}

export function recordFile(record: DecisionRecord): [path: string, text: string] {
  const name = `${String(record.seq).padStart(6, '0')}-${record.stage}-${record.id}.json`;
  return [`${locateFolder(record.issue)}/${name}`, `${JSON.stringify(record, null, 2)}\n`];
}

function parse<T>(path: string, text: string, check: (data: unknown, refuse: (faults: string) => Error) => T): T {
  const refuse = (faults: string): Error =>
    new UserError(
      `${path} in the decision log cannot be read: ${faults}. If a newer release wrote it, upgrade open-autonomy. Otherwise restore it from the history of the log's branch.`,
    );
  const data = parseJson(text);
  if (data === undefined) throw refuse('it is not JSON');
  return check(data, refuse);
}

export const INDEX = Type.Unsafe<LogIndex>(having({ schema: Type.Literal(INDEX_SCHEMA) }));

export function toRecords(all: Map<string, string>): DecisionRecord[] {
  // Read only the files that are named like records, since another tool may have kept its own on this branch.
  const files = [...all].filter(([path]) => RECORD_PATH.test(path));
  return files.map(([path, text]) => parse(path, text, checkRecord)).sort((a, b) => a.seq - b.seq);
}

async function recordsUnder(snapshot: LogSnapshot, ...folders: string[]): Promise<DecisionRecord[]> {
  return toRecords(await snapshot.readFolders(folders));
}

export function readThread(snapshot: LogSnapshot, thread: number): Promise<DecisionRecord[]> {
  return recordsUnder(snapshot, locateFolder(thread));
}

export async function readThreadState(snapshot: LogSnapshot, thread: number): Promise<ThreadState> {
  return foldThread(await readThread(snapshot, thread));
}

export async function readThreads(snapshot: LogSnapshot, threads: number[]): Promise<Map<number, DecisionRecord[]>> {
  const byThread = new Map(threads.map((thread): [number, DecisionRecord[]] => [thread, []]));
  for (const record of await recordsUnder(snapshot, ...threads.map(locateFolder)))
    byThread.get(record.issue ?? 0)?.push(record);
  return byThread;
}

/** Reads every record. The cost grows with the log, so no step of the loop uses this. */
export function readAllRecords(snapshot: LogSnapshot): Promise<DecisionRecord[]> {
  return recordsUnder(snapshot, RECORDS_FOLDER);
}

/** Reads the index, or builds a lost one again from the records. */
export async function readIndex(snapshot: LogSnapshot): Promise<LogIndex> {
  const text = await snapshot.readFile(INDEX_FILE);
  // Start from an empty index, since one that an earlier release wrote has fewer keys.
  if (text !== undefined)
    return { ...emptyIndex(), ...parse(INDEX_FILE, text, (data, refuse) => checked(INDEX, data, 'index', refuse)) };
  return foldRecords(snapshot.head ? await readAllRecords(snapshot) : []);
}
