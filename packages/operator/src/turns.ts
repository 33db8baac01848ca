import { join } from 'node:path';
import { describeError, type Policy, UserError } from '@open-autonomy/core';
import {
  type Draft,
  dollars,
  grantBudget,
  type LogIndex,
  mayWrite,
  reservationDraft,
  type Spender,
  settlementDrafts,
} from '@open-autonomy/gates';
import { appendRecords, HostError, isAlive, type ProcessRef, processRef } from '@open-autonomy/runtime';
import { RunStore } from '@open-autonomy/substrate-local';
import type { RepositoryConnection } from './connection.ts';

/** The turns of all conversations on this machine, and what they cost. */

/** Read enough runs to cover a day's budget of $50, at a cent each. */
const RUNS_COUNTED = 5000;

/** The name under which the reports show what conversations cost. */
const SPENDER = 'conversation';

/** A turn's progress is what it has cost. Until it ends, it counts at its whole budget. */
export type TurnStore = RunStore<
  { login: string; usdCents: number; process?: ProcessRef },
  { usdCents: number; requests?: number }
>;

function toSpender(id: string): Spender {
  return { meter: `${SPENDER}/${id}`, item: null, agent: SPENDER };
}

/**
 * Appends records to the log. A refusal is ignored for somebody who may only read the repository, since they spend
 * their own money and cannot record that.
 */
async function record(
  connection: RepositoryConnection,
  login: string,
  decide: (index: LogIndex) => Draft[],
): Promise<void> {
  try {
    await appendRecords(connection.log, (await connection.base()).installation, login, decide);
  } catch (error) {
    if (!(error instanceof HostError && error.kind === 'refused')) throw error;
    if (mayWrite(await connection.host.access(connection.host.self.login))) throw error;
  }
}

/** Gives the turn's unspent budget back to the day. Where that fails, the next turn does it. */
export async function endTurn(
  connection: RepositoryConnection,
  id: string,
  status: 'done' | 'failed',
  detail: string,
): Promise<void> {
  const store = turnStore(connection);
  const { request, progress = { usdCents: 0 } } = store.get(id) ?? {};
  const spend = { usd_cents: progress.usdCents, requests: progress.requests ?? 0 };
  await record(connection, request?.login ?? SPENDER, (index) => settlementDrafts(index, toSpender(id), spend));
  store.setProgress(id, progress);
  store.end(id, status, detail);
}

export function turnStore({ stateDir }: Pick<RepositoryConnection, 'stateDir'>): TurnStore {
  return new RunStore(join(stateDir, 'chat'));
}

/**
 * Reserves a turn's budget. The turn is entered before the others are counted, so that two programs cannot pass the cap
 * together.
 */
export async function reserveTurn(
  connection: RepositoryConnection,
  policy: Policy,
  login: string,
): Promise<{ id: string; usdCents: number }> {
  const [store, { chat }] = [turnStore(connection), policy];
  store.prune();
  for (const { id, request } of store.active())
    if (request.process && !isAlive(request.process))
      await endTurn(connection, id, 'failed', 'Its program was killed.');
  const id = store.add({ login, usdCents: chat.max_usd_cents, process: processRef(process.pid) });
  const midnight = new Date().setUTCHours(0, 0, 0, 0);
  const others = store.recent(RUNS_COUNTED).filter((run) => run.id !== id && Number(run.id) >= midnight);
  const left = others.reduce(
    (cents, { request, progress = request, end }) => cents - (end ? progress : request).usdCents,
    chat.max_daily_usd_cents,
  );
  let usdCents = Math.min(left, chat.max_usd_cents);
  try {
    if (left < Math.min(chat.max_usd_cents, chat.max_daily_usd_cents) / 2)
      throw new UserError(
        `Today's answers have used the ${dollars(chat.max_daily_usd_cents)} of \`chat.max_daily_usd_cents\`. Commands still work.`,
      );
    await record(connection, login, (index) => {
      const grant = grantBudget({ policy, index, now: new Date().toISOString() }, usdCents);
      if (grant.kind === 'wait') throw new UserError(`${grant.limit} Commands still work.`);
      usdCents = grant.cents;
      return [reservationDraft(toSpender(id), usdCents)];
    });
    return { id, usdCents };
  } catch (error) {
    store.setProgress(id, { usdCents: 0 });
    store.end(id, 'failed', describeError(error));
    throw error;
  }
}
