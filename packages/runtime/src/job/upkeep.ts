import { lostRunDrafts, reminderDrafts, reminderIsDue } from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { observeIfAny, observeWorld } from './observe.ts';
import { onThread } from './thread-faults.ts';

/** The most reminders in one sweep, at a few requests each. The rest wait for the next sweep. */
const MAX_REMINDERS = 25;

/** Ends lost and stale runs, and sends due reminders. It gives the threads that may now go on. */
export async function upkeep(pass: Pass): Promise<number[]> {
  const { job, index } = pass;
  const world = await observeWorld(pass);
  const threads: number[] = [];
  for (const run of index.runs.filter(({ run: { id } }) => id !== job.run.id)) {
    await onThread(pass, run.item, async () => {
      const observed = await job.jobs.runner.get(run.run.id);
      if (lostRunDrafts(world, undefined, run, observed).length === 0) return;
      if (await job.jobs.resume(run.run.id)) return job.say(`The result of run ${run.run.id} is being applied.`);
      await pass.record(lostRunDrafts(world, await observeIfAny(pass, run.item), run, observed));
      if (run.item !== null) threads.push(run.item);
    });
  }
  const due = world.repoPause ? [] : Object.entries(index.stops).filter(([, stop]) => reminderIsDue(world, stop));
  for (const [item] of due.slice(0, MAX_REMINDERS)) {
    await onThread(pass, Number(item), async () => {
      const situation = await observeIfAny(pass, Number(item));
      if (situation) await pass.record(reminderDrafts(situation));
      if (situation?.item.state !== 'open') threads.push(Number(item));
    });
  }
  return threads;
}
