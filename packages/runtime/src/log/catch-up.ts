import { type LogIndex, listThreadItems, pendingWrites, writesRepoPause } from '@open-autonomy/gates';
import type { Job } from '../job/job.ts';
import { readThreads } from './layout.ts';
import { type LogView, openLogView } from './view.ts';

/**
 * A fingerprint of a thread's records and pending writes. A job changes a thread on the host only through those, so
 * they tell whether any job has.
 */
function describeThread({ index, threads }: LogView, thread: number): string {
  const items = listThreadItems(index, thread);
  const writes = index.outbox.filter(({ item }) => item === null || items.includes(item));
  return JSON.stringify([threads.get(thread)?.length, items, writes]);
}

function describePauses(index: LogIndex): string {
  return JSON.stringify([index.pausedSeq, pendingWrites(index).filter(writesRepoPause)]);
}

/** After a lost race for the log: reads the log anew, and forgets only those facts that the winners may have changed. */
export async function catchUp(job: Job, before: LogView): Promise<void> {
  const view = await openLogView(job.log);
  const known = [...before.threads.keys()];
  view.threads = await readThreads(view.snapshot, known);
  const unmoved = known.filter((thread) => describeThread(before, thread) === describeThread(view, thread));
  job.view = view;
  job.host.forget({
    items: unmoved.flatMap((thread) => listThreadItems(view.index, thread)),
    pauses: describePauses(before.index) === describePauses(view.index),
  });
}
