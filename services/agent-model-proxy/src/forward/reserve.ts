import type { IncomingHttpHeaders } from 'node:http';
import type { Reservation } from '../ledger/decide.ts';
import { Refusal } from '../refusal.ts';
import { MINUTE } from '../time.ts';
import type { Json } from '../wires/json.ts';
import { isCount, parseJson } from '../wires/wire.ts';
import type { Flight } from './flights.ts';
import type { ForwardParts } from './parts.ts';
import type { Plan } from './plan.ts';
import { readReply, succeeded } from './reply.ts';

export type Reserved = Extract<Reservation, { outcome: 'reserved' }>;

export const COUNT_TIMEOUT = 30_000;
/** Adds a margin to a provider's token count, which it calls an estimate that can be off by a small amount. */
const withMargin = (tokens: number): number => Math.ceil(tokens * 1.05) + 1000;

/** The provider's own count of the input. Undefined if it gives none, and then the bound by size stands. */
async function countInput(
  { upstream }: ForwardParts,
  { wire, route }: Plan,
  json: Json,
  callerHeaders: IncomingHttpHeaders,
): Promise<number | undefined> {
  if (!wire.counting) return undefined;

  const counted = Object.fromEntries(wire.counting.fields.map((field) => [field, json[field]]));
  const { provider, model } = route;
  const exchange = upstream.send({
    provider,
    wire,
    path: wire.counting.path,
    callerHeaders,
    json: { ...counted, model },
  });
  const timer = setTimeout(() => exchange.abort(new Error('timed out')), COUNT_TIMEOUT);
  try {
    const reply = await exchange.reply;
    const tokens = parseJson((await readReply(reply, route.provider)).toString())?.input_tokens;
    return succeeded(reply) && isCount(tokens) && tokens > 0 ? tokens : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** Reserves the call's worst case, waiting while other calls hold the money. Undefined if the caller left meanwhile. */
export async function reserve(
  parts: ForwardParts,
  flight: Flight,
  plan: Plan,
  json: Json,
  headers: IncomingHttpHeaders,
): Promise<Reserved | undefined> {
  const { calls, flights, settings, now } = parts;
  const giveUpAt = performance.now() + settings.queueTimeout;
  // The first try is provisional where the provider can count tokens. A body's size overstates them about four times,
  // which matters when the budget runs short.
  let provisional = Boolean(plan.route.provider.countsTokens && plan.wire.counting);
  let hasWaited = false;

  while (!flight.response.destroyed) {
    const deadline = now() + settings.callTimeout + MINUTE;
    const reservation = await calls.reserve({ runId: flight.runId, quote: plan.quote(), deadline, provisional });
    if (reservation.outcome === 'refused') throw reservation.refusal;
    if (reservation.outcome === 'reserved') {
      if (hasWaited) flights.wakeNext(flight.runId);
      return reservation;
    }
    if (provisional) {
      provisional = false;
      const counted = await countInput(parts, plan, json, headers);
      if (counted !== undefined) plan.inputTokens = Math.min(plan.inputTokens, withMargin(counted));
      continue;
    }
    if (performance.now() >= giveUpAt) {
      throw new Refusal(
        429,
        'budget_reserved',
        'What is left of the budget is reserved for calls in flight. Try again when one has ended.',
      );
    }
    hasWaited = true;
    await flight.pause();
  }
  return undefined;
}
