import { EventSourceParserStream } from 'eventsource-parser/stream';
import retry from 'p-retry';
import { describeError, type ModelAccess, modelFailure, type Run } from '../run.ts';
import { anthropic } from './anthropic.ts';
import type { Conversation, Reply, Wire } from './conversation.ts';
import { openai } from './openai.ts';

const RETRIES = 4;

class Refusal extends Error {
  readonly status: number;
  readonly passing: boolean;

  constructor({ status, headers }: Response, body: string) {
    super(`${status} ${reasonIn(body)}`);
    this.status = status;
    this.passing = headers.get('x-should-retry') !== 'false' && (status === 408 || status === 429 || status >= 500);
  }
}

/** One reply from the model. A passing failure is tried again; any other ends the run. */
export async function askModel(run: Run, model: ModelAccess, conversation: Conversation): Promise<Reply> {
  const isAnthropic = model.api === 'auto' ? /^claude/i.test(model.name) : model.api === 'anthropic';
  const attempt = (): Promise<Reply> =>
    request(isAnthropic ? anthropic : openai, model, conversation, run.signal).catch((error: unknown) => {
      // The retry library gives up on a TypeError, which is what fetch throws for any broken connection.
      throw error instanceof TypeError ? new Error(describeError(error)) : error;
    });
  try {
    return await retry(attempt, {
      retries: RETRIES,
      minTimeout: 500,
      factor: 3,
      signal: run.signal,
      shouldRetry: ({ error }) => !(error instanceof Refusal) || error.passing,
      onFailedAttempt: ({ error }) => run.journal('model_error', { text: error.message }),
    });
  } catch (error) {
    throw modelFailure(error instanceof Refusal ? error.status : undefined, describeError(error));
  }
}

async function request(
  wire: Wire,
  model: ModelAccess,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<Reply> {
  const response = await fetch(model.baseUrl + wire.path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...wire.headers(model.token) },
    body: JSON.stringify(wire.body(model.name, conversation)),
    // Fetch leaves a listener on its signal, and a run makes many calls.
    signal: AbortSignal.any([signal]),
    redirect: 'manual',
  });
  if (!response.ok || !response.body) throw new Refusal(response, await response.text());
  const reply = await wire.read(listEvents(response.body));
  if (!reply) throw new Error('the reply broke off, or was not an event stream');
  return reply;
}

async function* listEvents(body: NonNullable<Response['body']>): AsyncIterable<string> {
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const event of events) yield event.data;
}

function reasonIn(body: string): string {
  try {
    return JSON.parse(body).error.message ?? body;
  } catch {
    return body;
  }
}
