import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { parseJson } from '@open-autonomy/core';
import { type ModelAccess, modelFailure, type Run, type RunEnded } from '../run.ts';
import { findError } from './failures.ts';
import { createModelFetch, type ModelFetch } from './model-fetch.ts';

/** The largest request that is passed on: twice what the proxy takes by default. */
const MAX_BODY_BYTES = 64 * 2 ** 20;
/** The headers that belong to one connection, and so are not passed on. */
const OF_THE_CONNECTION =
  /^(?:host|connection|keep-alive|expect|upgrade|content-length|transfer-encoding|(?:accept|content)-encoding)$/;

async function readText(request: IncomingMessage): Promise<string> {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) {
    text += chunk;
    if (text.length > MAX_BODY_BYTES) throw new Error('The request is too large.');
  }
  return text;
}

async function pass(
  modelFetch: ModelFetch,
  baseUrl: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { url = '', method = 'GET' } = request;
  // Pass on only the routes for calling and listing models, and none of the proxy's others.
  if (!/^\/v1\/(?:messages(?:\/count_tokens)?|chat\/completions|responses|models)(?:\?|$)/.test(url))
    return void response.writeHead(404).end();
  const hungUp = new AbortController();
  response.on('close', () => hungUp.abort());
  const headers = Object.entries(request.headers).filter(([name]) => !OF_THE_CONNECTION.test(name));
  const reply = await modelFetch(baseUrl + url, {
    method,
    headers: headers.map(([name, value]) => [name, String(value)]),
    body: method === 'POST' ? await readText(request) : null,
    signal: hungUp.signal,
  });
  response.writeHead(
    reply.status,
    Object.fromEntries([...reply.headers].filter(([name]) => !OF_THE_CONNECTION.test(name))),
  );
  await pipeline(reply.body ?? [], response);
}

/** Gives an agent program a model whose address is on loopback, and leads to our fetch. */
export async function withLoopbackModel<T>(
  run: Run,
  model: ModelAccess,
  use: (run: Run, model: ModelAccess) => Promise<T>,
): Promise<T> {
  const onward = createModelFetch(run);
  let refusal: RunEnded | undefined;
  const modelFetch: ModelFetch = async (url, init) => {
    const reply = await onward(url, init);
    const error = reply.ok ? undefined : findError(parseJson(await reply.clone().text()));
    refusal = reply.ok ? undefined : modelFailure(reply.status, `${reply.status} ${error?.message ?? ''}`.trim());
    return reply;
  };
  const server = createServer((request, response) => {
    pass(modelFetch, model.baseUrl, request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(run, {
      ...model,
      refusal: () => refusal,
      baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    });
  } finally {
    server.close().closeAllConnections();
  }
}
