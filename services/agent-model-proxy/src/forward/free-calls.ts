import type { IncomingMessage, ServerResponse } from 'node:http';
import { describeError } from '@open-autonomy/core/user-error';
import { Refusal } from '../refusal.ts';
import { isoTime } from '../time.ts';
import { Inspection } from '../wires/inspection.ts';
import { messages } from '../wires/messages.ts';
import type { ForwardParts } from './parts.ts';
import { routeFor } from './plan.ts';
import { passedHeaders, readReply, sendWhole } from './reply.ts';
import { readRequestBody } from './request-body.ts';
import { COUNT_TIMEOUT } from './reserve.ts';

/** Forwards a call to count tokens. Counting is free, so it is not booked and is not one of the run's requests. */
export async function countTokens(
  parts: ForwardParts,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { bearers, flights, catalog, settings, upstream } = parts;
  const run = await bearers.open(request.headers);
  const flight = flights.start(run.id, response);
  let timer: NodeJS.Timeout | undefined;
  try {
    const { json } = await readRequestBody(request, settings.maxBodyBytes);
    messages.inspect(json, new Inspection(settings.vouched));
    const { provider, model } = routeFor(json, messages, JSON.parse(run.models), catalog);

    const exchange = upstream.send({
      provider,
      wire: messages,
      path: messages.counting.path,
      callerHeaders: request.headers,
      json: { ...json, model },
    });
    flight.abort = exchange.abort;
    timer = setTimeout(() => exchange.abort(new Error('it timed out')), COUNT_TIMEOUT);
    const failed = (error: unknown): never => {
      if (error instanceof Refusal) throw error;
      throw new Refusal(502, 'provider_failed', `The call to ${provider.name} failed: ${describeError(error)}.`);
    };
    const reply = await exchange.reply.catch(failed);
    sendWhole(response, reply.statusCode ?? 502, passedHeaders(reply), await readReply(reply, provider).catch(failed));
  } finally {
    clearTimeout(timer);
    flights.finish(flight);
  }
}

/** The run's own models, with the fields that Anthropic's and OpenAI's clients each look for. */
export async function listModels(
  { bearers }: ForwardParts,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const run = await bearers.open(request.headers);
  const ids: string[] = JSON.parse(run.models);
  const dates = { created: Math.floor(run.created_at / 1000), created_at: isoTime(run.created_at) };
  const data = ids.map((id) => ({
    id,
    object: 'model',
    type: 'model',
    display_name: id,
    owned_by: 'open-autonomy',
    ...dates,
  }));
  const list = { object: 'list', data, has_more: false, first_id: ids[0], last_id: ids.at(-1) };
  sendWhole(response, 200, { 'content-type': 'application/json' }, JSON.stringify(list));
}
