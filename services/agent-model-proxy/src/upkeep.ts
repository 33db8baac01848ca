import { describeError } from '@open-autonomy/core/user-error';
import { forgetExpiredIdentities } from './identity/workflow.ts';
import { bookLostCalls } from './ledger/recovery.ts';
import { describeState } from './ledger/rows.ts';
import { renewSponsorships } from './ledger/sponsorships.ts';
import type { Parts } from './parts.ts';

const INTERVAL = 2000;

export async function retrySettlements({ unsettled, calls }: Parts): Promise<void> {
  await Promise.all(
    [...unsettled].map((settlement) => calls.settle(settlement).then(() => unsettled.delete(settlement))),
  );
}

/** The work that no request asks for. */
export async function upkeep(parts: Parts): Promise<void> {
  const { store, calls, runs, flights, metrics, log, now } = parts;
  await retrySettlements(parts);
  const lost = await bookLostCalls(store, calls, now());
  metrics.lost(lost);
  if (lost > 0) log({ level: 'warn', event: 'lost_calls_booked', calls: lost });

  // A run may have expired, or been ended through another instance, while a call of it is under way here.
  for (const id of flights.runIds) if (describeState(await runs.get(id), now()) !== 'open') flights.disconnect(id);
  await forgetExpiredIdentities(store, now());
  await renewSponsorships(store, now());
}

/** Gives the function that stops it. */
export function startUpkeep(parts: Parts): () => Promise<void> {
  let running: Promise<void> | undefined;
  const timer = setInterval(() => {
    running ??= upkeep(parts)
      .catch((error: unknown) => parts.log({ level: 'error', event: 'upkeep_failed', error: describeError(error) }))
      .finally(() => {
        running = undefined;
      });
  }, INTERVAL).unref();
  return async () => {
    clearInterval(timer);
    await running;
  };
}
