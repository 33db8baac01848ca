import type { RunRow } from '../ledger/rows.ts';
import type { Parts } from '../parts.ts';

/** Stops the token, cuts off its calls, and gives them a moment to be settled so that the totals are final. */
export async function endRun(
  { runs, flights, settings, log }: Parts,
  id: string,
  state: 'closed' | 'revoked',
): Promise<RunRow> {
  await runs.end(id, state);
  flights.disconnect(id);
  await flights.landed(settings.hangUpGrace + 1000, id);
  const run = await runs.get(id);
  log({ level: 'info', event: 'run_ended', run: id, state: run.state, usd_micros: run.spent, requests: run.requests });
  return run;
}
