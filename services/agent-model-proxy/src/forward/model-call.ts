import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { describeError } from '@open-autonomy/core/user-error';
import type { Settlement } from '../ledger/calls.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { type Meter, parseJson, type Wire } from '../wires/wire.ts';
import type { Flight } from './flights.ts';
import { Plan, routeFor } from './plan.ts';
import { passedHeaders, readReply, relayEvents, sendRefusal, sendWhole, succeeded, wasRejected } from './reply.ts';
import { readRequestBody, withChanges } from './request-body.ts';
import { type Reserved, reserve } from './reserve.ts';
import type { Exchange } from './upstream.ts';

export const OUTPUT_CAP_HEADER = 'x-open-autonomy-max-output-tokens';

interface Sent extends Reserved {
  plan: Plan;
  exchange: Exchange;
}

interface Ending {
  status: number;
  /** The provider is known to have billed nothing. */
  unbilled: boolean;
  /** The last of the answer. It waits for the settlement, so that a caller who has the reply finds it booked. */
  finish(): void;
}

/** Apart from the rest so that the parsed request can be collected while the provider works. */
async function send(
  parts: Parts,
  wire: Wire,
  models: string[],
  request: IncomingMessage,
  flight: Flight,
): Promise<Sent | undefined> {
  const { settings, catalog, upstream } = parts;
  const { json, size } = await readRequestBody(request, settings.maxBodyBytes);
  const circumstances = {
    size,
    betas: String(request.headers['anthropic-beta']),
    vouched: settings.vouched,
  };
  const plan = new Plan(wire, routeFor(json, wire, models, catalog), json, circumstances);
  const reserved = await reserve(parts, flight, plan, json, request.headers);
  if (!reserved) return undefined;
  try {
    if (!flight.response.destroyed) {
      const bytes = withChanges(json, plan.changes(json, reserved.outputTokens));
      const exchange = upstream.send({
        provider: plan.route.provider,
        wire,
        path: wire.path,
        callerHeaders: request.headers,
        body: bytes,
      });
      return { ...reserved, plan, exchange };
    }
  } catch (error) {
    await settle(parts, { hold: reserved.hold, cost: 0, detail: 'unsent' });
    throw error;
  }
  await settle(parts, { hold: reserved.hold, cost: 0, detail: 'unsent' });
  return undefined;
}

/** If the ledger is out of reach the reservation stays, and upkeep tries the settlement again. */
async function settle({ calls, unsettled, log }: Parts, settlement: Settlement): Promise<void> {
  await calls.settle(settlement).catch((error: unknown) => {
    unsettled.add(settlement);
    log({ level: 'error', event: 'settlement_postponed', call: settlement.hold.id, error: describeError(error) });
  });
}

async function relay(
  { settings }: Parts,
  { plan, exchange, outputTokens }: Sent,
  flight: Flight,
  meter: Meter,
): Promise<Ending> {
  const { response } = flight;
  const { provider } = plan.route;
  let timedOut = false;
  const timeout = setTimeout(() => {
    timedOut = true;
    exchange.abort(new Error(`it took longer than ${settings.callTimeout / 1000} seconds`));
  }, settings.callTimeout);
  // A caller may hang up just before the usage event, so the reply gets a moment to end.
  let grace: NodeJS.Timeout | undefined;
  const onHangUp = (): void => {
    grace = setTimeout(() => exchange.abort(new Error('the caller hung up')), settings.hangUpGrace);
  };
  if (response.destroyed) onHangUp();
  else response.on('close', onHangUp);
  flight.abort = exchange.abort;

  try {
    const reply = await exchange.reply;
    const status = reply.statusCode ?? 502;
    const headers: OutgoingHttpHeaders = passedHeaders(reply);
    if (outputTokens !== plan.demand.outputTokens) headers[OUTPUT_CAP_HEADER] = outputTokens;
    if (succeeded(reply) && reply.headers['content-type']?.startsWith('text/event-stream')) {
      headers['cache-control'] = 'no-cache';
      headers['x-accel-buffering'] = 'no';
      await relayEvents(reply, response.writeHead(status, headers), meter, plan.demand.hidesUsage);
      return { status, unbilled: false, finish: () => response.end() };
    }
    const body = await readReply(reply, provider);
    if (succeeded(reply)) meter.reply(parseJson(body.toString()) ?? {});
    return { status, unbilled: wasRejected(reply), finish: () => sendWhole(response, status, headers, body) };
  } catch (error) {
    const message = `The call to ${provider.name} failed: ${describeError(error) || 'no connection could be made'}.`;
    const refusal = timedOut
      ? new Refusal(504, 'provider_timeout', message)
      : new Refusal(502, 'provider_failed', message);
    return {
      status: refusal.status,
      unbilled: !exchange.mayHaveArrived,
      finish: () => sendRefusal(response, plan.wire, refusal),
    };
  } finally {
    clearTimeout(timeout);
    clearTimeout(grace);
    response.off('close', onHangUp);
  }
}

/** Reserves, forwards and settles one call. */
export async function modelCall(
  parts: Parts,
  wire: Wire,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { bearers, flights, metrics, log } = parts;
  const started = performance.now();
  const run = await bearers.known(request.headers);
  const flight = flights.start(run.id, response);
  try {
    const sent = await send(parts, wire, run.models, request, flight);
    if (!sent) return;
    const { plan, hold, outputTokens } = sent;
    const meter = wire.meter({ hidesUsage: plan.demand.hidesUsage, hourCache: plan.hourCache });
    const { status, unbilled, finish } = await relay(parts, sent, flight, meter);
    const { cost, exact } = unbilled ? { cost: 0, exact: false } : plan.cost(meter, outputTokens, hold.amount);
    const booked = unbilled ? 'unbilled' : exact ? 'exact' : 'worst_case';
    const { model, provider } = plan.route;
    await settle(parts, { hold, cost, detail: `${booked} ${provider.name} ${model}` });
    finish();

    const ms = Math.round(performance.now() - started);
    const overran = cost > hold.amount;
    metrics.call({ provider: provider.name, booked, cost, overran, ms });
    const event = overran ? 'reservation_exceeded' : 'call';
    log({
      level: overran ? 'error' : 'info',
      event,
      run: run.id,
      call: hold.id,
      provider: provider.name,
      model,
      status,
      booked,
      usd_micros: cost,
      reserved_usd_micros: hold.amount,
      ms,
    });
  } finally {
    flights.finish(flight);
  }
}
