import { join } from 'node:path';
import type { Policy } from '@open-autonomy/core';
import { UserError } from '@open-autonomy/core';
import { dollars } from '@open-autonomy/gates';
import { RunStore } from '@open-autonomy/substrate-local';
import type { RepositoryConnection } from './connection.ts';

/** The turns of all conversations on this machine, and what they cost. */

/** More than a day can hold, at a cent each. */
const RUNS_COUNTED = 5000;

/** A turn's progress is what it cost. Until then it counts at its whole budget. */
export type TurnStore = RunStore<{ login: string; usdCents: number }, { usdCents: number }>;

export function turnStore({ stateDir }: Pick<RepositoryConnection, 'stateDir'>): TurnStore {
  return new RunStore(join(stateDir, 'chat'));
}

/** The turn is entered before the others are counted, so that two programs cannot pass the cap together. */
export function reserveTurn(store: TurnStore, { chat }: Policy, login: string): { id: string; usdCents: number } {
  store.prune();
  const id = store.add({ login, usdCents: chat.max_usd_cents });
  const midnight = new Date().setUTCHours(0, 0, 0, 0);
  const others = store.recent(RUNS_COUNTED).filter((run) => run.id !== id && Number(run.id) >= midnight);
  const left = others.reduce(
    (cents, { request, progress = request }) => cents - progress.usdCents,
    chat.max_daily_usd_cents,
  );
  if (left >= Math.min(chat.max_usd_cents, chat.max_daily_usd_cents) / 2)
    return { id, usdCents: Math.min(left, chat.max_usd_cents) };
  store.setProgress(id, { usdCents: 0 });
  store.end(id, 'failed', "The day's budget was used.");
  throw new UserError(
    `Today's answers have used the ${dollars(chat.max_daily_usd_cents)} of \`chat.max_daily_usd_cents\`. Commands still work.`,
  );
}
