/** Where records and their index are kept on the log's branch, and how they are read back. */
import { UserError } from '@open-autonomy/core';
import {
  type DecisionRecord,
  emptyIndex,
  INDEX_SCHEMA,
  indexRecord,
  type LogIndex,
  RECORD_SCHEMA,
} from '@open-autonomy/gates';
import type { LogSnapshot } from '../ports/index.ts';

export const INDEX_FILE = 'index.json';
export const RECORDS_FOLDER = 'agent-sessions';

function folderOf(thread: number | null): string {
  return `${RECORDS_FOLDER}/${thread === null ? 'repo' : `issue-${thread}`}/decisions`;
}

export function recordFile(record: DecisionRecord): [path: string, text: string] {
  const name = `${String(record.seq).padStart(6, '0')}-${record.stage}-${record.id}.json`;
  return [`${folderOf(record.issue)}/${name}`, `${JSON.stringify(record, null, 2)}\n`];
}

function parse<T extends { schema: string }>(path: string, text: string, schema: T['schema']): T {
  let data: Partial<T> | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw new UserError(`${path} in the decision log is not JSON. Restore it from the history of the log's branch.`);
  }
  if (data?.schema === schema) return data as T;
  throw new UserError(
    `${path} in the decision log is not in the format ${schema}. If a newer release wrote it, upgrade open-autonomy.`,
  );
}

async function recordsUnder(snapshot: LogSnapshot, ...folders: string[]): Promise<DecisionRecord[]> {
  // Another tool may have kept files of its own on this branch.
  const files = [...(await snapshot.readFolders(folders))].filter(([path]) =>
    /\/decisions\/\d{6,}-\w+-\w{20}\.json$/.test(path),
  );
  return files.map(([path, text]) => parse<DecisionRecord>(path, text, RECORD_SCHEMA)).sort((a, b) => a.seq - b.seq);
}

export function readThread(snapshot: LogSnapshot, thread: number): Promise<DecisionRecord[]> {
  return recordsUnder(snapshot, folderOf(thread));
}

export async function readThreads(snapshot: LogSnapshot, threads: number[]): Promise<Map<number, DecisionRecord[]>> {
  const byThread = new Map(threads.map((thread): [number, DecisionRecord[]] => [thread, []]));
  for (const record of await recordsUnder(snapshot, ...threads.map(folderOf)))
    byThread.get(record.issue ?? 0)?.push(record);
  return byThread;
}

/** Its cost grows with the log, so no step of the loop uses it. */
export function readAllRecords(snapshot: LogSnapshot): Promise<DecisionRecord[]> {
  return recordsUnder(snapshot, RECORDS_FOLDER);
}

/** A lost index is built again from the records. */
export async function readIndex(snapshot: LogSnapshot): Promise<LogIndex> {
  const text = await snapshot.readFile(INDEX_FILE);
  if (text !== undefined) return parse<LogIndex>(INDEX_FILE, text, INDEX_SCHEMA);
  const index = emptyIndex();
  for (const record of snapshot.head ? await readAllRecords(snapshot) : []) indexRecord(index, record);
  return index;
}
