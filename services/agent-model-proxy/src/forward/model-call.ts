import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { describeError } from '@open-autonomy/core/user-error';
import type { Settlement } from '../ledger/calls.ts';
import { totalInput } from '../models/price.ts';
import type { Micros } from '../money.ts';
import { Refusal } from '../refusal.ts';
import { type Meter, parseJson, type Wire } from '../wires/wire.ts';
import { measureFailedStream } from './failed-stream.ts';
import type { Flight } from './flights.ts';
import type { Exchange } from './logged-in.ts';
import type { ForwardParts } from './parts.ts';
import { Plan, routeFor } from './plan.ts';
import type { Outline } from './prefixes.ts';
import { outlineRequest } from './prefixes.ts';
import { passedHeaders, pipeEvents, readReply, sendRefusal, sendWhole, succeeded, wasRejected } from './reply.ts';
import { readRequestBody } from './request-body.ts';
import { type Reserved, reserve } from './reserve.ts';

const OUTPUT_CAP_HEADER = 'x-open-autonomy-max-output-tokens';

/** The share of the run's budget that is spent, or that a call like this one needs in order to be let through. */
const USED_HEADER = 'x-open-autonomy-budget-used';
/**
 * The share of a budget after which requests are outlined. Outlining costs time, which pays only when money runs short.
 */
const RUNNING_SHORT = 0.25;

interface Sent extends Reserved {
  outline: Outline | undefined;
  plan: Plan;
  exchange: Exchange;
}

interface Ending {
  status: number;
  /** The provider is known to have billed nothing. */
  unbilled: boolean;
  /** The data of each event, for a stream that came to its end. */
  events?: string[];
  /** The last of the answer. It waits for the settlement, so that a caller who has the reply finds it booked. */
  finish(): void;
}

/**
 * Reads, reserves and sends a call. It is a function of its own so that the parsed request can be collected while the
 * provider works.
 */
async function send(
  parts: ForwardParts,
  wire: Wire,
  models: string[],
  request: IncomingMessage,
  flight: Flight,
): Promise<Sent | undefined> {
  const { settings, catalog, upstream, prefixes } = parts;
  const { json, size } = await readRequestBody(request, settings.maxBodyBytes);
  const circumstances = {
    size,
    betas: String(request.headers['anthropic-beta']),
    vouched: settings.vouched,
  };
  const plan = new Plan(wire, routeFor(json, wire, models, catalog), json, circumstances);
  const outline = prefixes.has(flight.runId) ? outlineRequest(json) : undefined;
  const textTokens = outline && prefixes.bound(flight.runId, outline);
  if (textTokens !== undefined) plan.boundText(textTokens);
  const reserved = await reserve(parts, flight, plan, json, request.headers);
  if (!reserved) return undefined;
  try {
    if (!flight.response.destroyed) {
      const exchange = upstream.send({
        provider: plan.route.provider,
        wire,
        path: wire.path,
        callerHeaders: request.headers,
        json: { ...json, ...plan.changes(json, reserved.outputTokens) },
      });
      return {
        ...reserved,
        plan,
        exchange,
        outline: outline ?? (reserved.used > RUNNING_SHORT ? outlineRequest(json) : undefined),
      };
    }
  } catch (error) {
    await settle(parts, { hold: reserved.hold, cost: 0, detail: 'unsent' });
    throw error;
  }
  await settle(parts, { hold: reserved.hold, cost: 0, detail: 'unsent' });
  return undefined;
}

/** If the ledger is out of reach the reservation stays, and upkeep tries the settlement again. */
async function settle({ calls, unsettled, log }: ForwardParts, settlement: Settlement): Promise<void> {
  await calls.settle(settlement).catch((error: unknown) => {
    unsettled.add(settlement);
    log({ level: 'error', event: 'settlement_postponed', call: settlement.hold.id, error: describeError(error) });
  });
}

async function forward(
  { settings }: ForwardParts,
  { plan, exchange, outputTokens, used }: Sent,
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
    headers[USED_HEADER] = used.toFixed(3);
    if (outputTokens !== plan.demand.outputTokens) headers[OUTPUT_CAP_HEADER] = outputTokens;
    if (succeeded(reply) && reply.headers['content-type']?.startsWith('text/event-stream')) {
      headers['cache-control'] = 'no-cache';
      headers['x-accel-buffering'] = 'no';
      const events = await pipeEvents(reply, response.writeHead(status, headers), meter, plan.demand.hidesUsage);
      return { status, unbilled: false, events, finish: () => response.end() };
    }
    const body = await readReply(reply, provider);
    // No model answers with HTML, so this is a network's login page or a wrong address.
    if (succeeded(reply) && /^\s*<(?:!doctype|html)/i.test(body.toString('latin1', 0, 100))) {
      const refusal = new Refusal(502, 'provider_failed', `The address of ${provider.name} answered with a web page.`);
      return { status: refusal.status, unbilled: true, finish: () => sendRefusal(response, plan.wire, refusal) };
    }
    if (succeeded(reply)) meter.reply(parseJson(body.toString()) ?? {});
    return { status, unbilled: wasRejected(reply), finish: () => sendWhole(response, status, headers, body) };
  } catch (error) {
    const message = `The call to ${provider.name} failed: ${describeError(error) || 'no connection could be made'}.`;
    const failure = timedOut
      ? new Refusal(504, 'provider_timeout', message)
      : new Refusal(502, 'provider_failed', message);
    const refusal = error instanceof Refusal ? error : failure;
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

function book(
  { plan, hold, outputTokens }: Sent,
  { unbilled, events = [] }: Ending,
  meter: Meter,
): { cost: Micros; booked: string } {
  if (unbilled) return { cost: 0, booked: 'unbilled' };
  const { cost, exact } = plan.cost(meter, outputTokens, hold.amount);
  if (exact) return { cost, booked: 'exact' };
  const streamed = measureFailedStream(events);
  if (streamed === undefined) return { cost, booked: 'worst_case' };
  return { cost: plan.costOfFailure(meter, streamed, hold.amount), booked: 'failed' };
}

/** Reserves, forwards and settles one call. */
export async function modelCall(
  parts: ForwardParts,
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
    const { plan, hold, outline } = sent;
    const meter = wire.meter({ hidesUsage: plan.demand.hidesUsage, hourCache: plan.hourCache });
    const ending = await forward(parts, sent, flight, meter);
    const { status, finish } = ending;
    const { cost, booked } = book(sent, ending, meter);
    const tokens = booked === 'exact' ? meter.usage?.tokens : undefined;
    if (outline && tokens && totalInput(tokens) > 0)
      parts.prefixes.remember(run.id, outline, totalInput(tokens) + tokens.output);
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
