import type { History, LogIndex } from '@open-autonomy/gates';
import type { LogSnapshot, LogStore } from '../ports/log-store.ts';
import { readIndex } from './layout.ts';

/** The log at one head, with the threads that have been read from it. */
export interface LogView {
  snapshot: LogSnapshot;
  index: LogIndex;
  threads: Map<number, History>;
}

export async function openLogView(log: LogStore): Promise<LogView> {
  const snapshot = await log.snapshot();
  return { snapshot, index: await readIndex(snapshot), threads: new Map() };
}
