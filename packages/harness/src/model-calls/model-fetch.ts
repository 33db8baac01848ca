/** Every harness calls its model through this, so that all of them meet outages and limits in the same way. */

import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '@open-autonomy/core';
import { createParser } from 'eventsource-parser';
import { describeError, modelFailure, type Run, RunEnded } from '../run.ts';
import {
  classifyFailure,
  type Failure,
  findError,
  isOpeningEvent,
  type ProviderError,
  readRetryAfter,
} from './failures.ts';
import { WrapUp } from './wrap-up.ts';

const LONGEST_OUTAGE_MS = 6 * 60_000;
/** How long an outage is waited out in a conversation, where somebody is waiting and can simply ask again. */
const LONGEST_OUTAGE_IN_TURN_MS = 30_000;
const SILENCE_MS = 5000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

export type ModelFetch = (url: string, init: RequestInit) => Promise<Response>;

/** Reads a stream as far as its first output, since until then the call can be made again unnoticed. */
async function findEarlyError(body: ReadableStream<Uint8Array>): Promise<ProviderError | undefined> {
  let first: unknown;
  const parser = createParser({
    onEvent({ data }) {
      const event = parseJson(data) ?? data;
      if (!isOpeningEvent(event)) first ??= event;
    },
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  while (first === undefined) {
    const { done, value } = await reader.read();
    if (done) break;
    parser.feed(value);
  }
  reader.cancel().catch(() => {});
  return findError(first);
}

type Attempt = { response: Response; failure?: undefined } | { response?: Response; failure: Failure; cause: string };

async function attempt(url: string, init: RequestInit): Promise<Attempt> {
  try {
    const response = await fetch(url, { ...init, redirect: 'manual' });
    const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
    if (response.ok && !isStream) return { response };
    const copy = response.clone();
    const error = response.ok && copy.body ? await findEarlyError(copy.body) : findError(parseJson(await copy.text()));
    if (response.ok && !error) return { response };
    const cause = [!response.ok && response.status, error?.message].filter(Boolean).join(' ');
    return { response, failure: classifyFailure(response, error), cause };
  } catch (error) {
    init.signal?.throwIfAborted();
    return { failure: { kind: 'passing' }, cause: describeError(error) };
  }
}

export function createModelFetch(
  run: Run,
  wait: (ms: number, signal: AbortSignal) => Promise<void> = sleepFor,
): ModelFetch {
  const wrapUp = new WrapUp(run);
  return async (url, given) => {
    // Give each call its own signal, since fetch leaves a listener on it and a run makes many calls.
    const signal = AbortSignal.any([run.signal, ...(given.signal ? [given.signal] : [])]);
    const init = { ...given, signal, ...(typeof given.body === 'string' && { body: wrapUp.addTo(given.body) }) };
    const patience = run.listener ? LONGEST_OUTAGE_IN_TURN_MS : LONGEST_OUTAGE_MS;
    const tell = (text: string): void => run.listener?.watch({ kind: 'delay', text: run.redact(text) });
    for (let [tries, waited] = [0, 0]; ; tries++) {
      const silence = setTimeout(() => tries === 0 && tell('The model has not answered yet.'), SILENCE_MS);
      const tried = await attempt(url, init).finally(() => clearTimeout(silence));
      if (tried.response) wrapUp.see(tried.response.headers);
      if (!tried.failure) return tried.response;
      const { response, failure, cause } = tried;
      run.journal('model_error', { text: cause });
      if (failure.kind === 'account') run.end(new RunEnded('misconfigured', failure.advice));
      // End the run on a 402 here, since an agent program may take it for an outage or hide it in its last message.
      if (response?.status === 402) run.end(modelFailure(402, cause));
      if (failure.kind === 'final' && response) return response;
      await response?.body?.cancel();
      const asked = response ? readRetryAfter(response.headers) : 0;
      if (waited + asked >= patience) {
        const span = run.listener ? `${patience / 1000} seconds` : `${patience / 60_000} minutes`;
        const how = asked > patience ? `asks for a wait of more than ${span}` : `was not available for ${span}`;
        run.end(new RunEnded('model_error', `The model ${how}: ${cause}`));
      } else if (tries === 0)
        tell(`The model is not available (${cause}). Trying again for ${patience / 1000} seconds.`);
      const ms = Math.max(asked, Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS));
      waited += ms;
      await wait(ms, signal);
    }
  };
}

function sleepFor(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal });
}
