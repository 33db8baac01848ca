import { describeError } from '@open-autonomy/core';
import { faultDrafts } from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import { noteFault } from './job.ts';

/** A failure of the host is not one thread's, and passes by itself, so only the job reports that. */
export async function reportFault(pass: Pass, item: number, error: unknown): Promise<void> {
  noteFault(pass.job, error);
  if (!(error instanceof HostError)) await pass.record(faultDrafts(pass.index, item, describeError(error)));
}

/** Lets the other threads go on when the work on this one fails. */
export async function onThread<T>(pass: Pass, item: number | null, part: () => Promise<T>): Promise<T | undefined> {
  try {
    return await part();
  } catch (error) {
    if (item === null) noteFault(pass.job, error);
    else await reportFault(pass, item, error);
    return undefined;
  }
}
