import { type LogIndex, pendingWrites } from '@open-autonomy/gates';
import { startJob } from '../job/job.ts';
import { transact } from '../log/transaction.ts';
import { openLogView } from '../log/view.ts';
import type { Services } from '../services.ts';

/**
 * For a substrate that knows that no job is running. Writes need not wait for their dead owner's lease to end, and nor
 * does a launch whose run failed before it was admitted.
 */
export async function releaseWrites(
  services: Services,
  isQueued: (agent: string, item: number | null) => boolean,
): Promise<void> {
  const index = await transact(startJob(services, 'control', 'release'), async ({ index }) => {
    for (const entry of index.outbox) entry.owner = null;
    return index;
  });
  await repeatLaunches(services, index, isQueued);
}

/**
 * Launches again the requested runs that are not queued. Admission refuses the second run for one launch, so a repeat
 * does no harm.
 */
async function repeatLaunches(
  services: Services,
  index: LogIndex,
  isQueued: (agent: string, item: number | null) => boolean,
): Promise<void> {
  for (const { agent, item, state } of index.launches) {
    const isOwed = pendingWrites(index).some(
      (write) => write.type === 'launch' && write.agent === agent && write.item === item,
    );
    if (state === 'requested' && !isOwed && !isQueued(agent, item))
      await services.jobs.runner.launch({ agent, ref: item?.toString() });
  }
}

/** Goes on with whatever the host's limit on requests has cut short. */
export async function resumeWork(services: Services): Promise<void> {
  await repeatLaunches(services, (await openLogView(services.log)).index, () => false);
  await services.jobs.wakeControl(undefined);
}
