import { startJob } from '../job/job.ts';
import { transact } from '../log/transaction.ts';
import type { Services } from '../services.ts';

/** For a substrate that knows that no job is running: writes need not wait for their dead owner's lease to end. */
export async function releaseWrites(services: Services): Promise<void> {
  await transact(startJob(services, 'control', 'release'), async ({ index }) => {
    for (const entry of index.outbox) entry.owner = null;
  });
}
