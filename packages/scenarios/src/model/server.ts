import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { chat } from './chat.ts';
import type { ModelReply, StreamEvent, Wire } from './exchange.ts';
import { messages } from './messages.ts';
import { responses } from './responses.ts';
import type { ModelScript } from './script.ts';
import { type ModelRun, Stage } from './stage.ts';

const WIRES = new Map<string, Wire>([
  ['/v1/messages', messages],
  ['/v1/chat/completions', chat],
  ['/v1/responses', responses],
]);

const COUNTING_PATHS = ['/v1/messages/count_tokens', '/v1/responses/input_tokens'];

/** A call with an output cap this low only tests whether the model answers. */
const GREETING_TOKENS = 16;

interface RequestBody {
  model: string;
  stream?: boolean;
  max_tokens?: number;
  max_completion_tokens?: number;
  max_output_tokens?: number;
}

export interface ScriptedModelOptions {
  /** Awaited before each reply. `run.requests` already counts this request. */
  onRequest?(run: ModelRun): void | Promise<void>;
  /** Simulates a prefix cache: as many input tokens as the run's last request had are billed as cache reads. */
  caches?: boolean;
  /** Applied to each string of an entry when a run starts to use it. */
  expand?(text: string): string | Promise<string>;
}

export interface ScriptedModel {
  /** The server's address, without `/v1`. */
  url: string;
  /** The runs, in the order in which they began. */
  runs: ModelRun[];
  close(): Promise<void>;
}

/** A stand-in for the model providers, on loopback. It plays a script to any harness in that harness's own calls. */
export async function startScriptedModel(
  script: ModelScript,
  options: ScriptedModelOptions = {},
): Promise<ScriptedModel> {
  const stage = new Stage(script, options.expand);
  let replies = 0;
  const lastInput = new Map<ModelRun, number>();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.split('?')[0] ?? '';
    const raw = await text(request);
    if (COUNTING_PATHS.includes(path)) return sendJson(response, 200, { input_tokens: tokensIn(raw) });
    const wire = WIRES.get(path);
    if (!wire) return sendError(response, 404, `The scripted model does not serve ${request.method} ${path}.`);

    const body: RequestBody = JSON.parse(raw);
    const parsed = wire.parse(body as never);
    const scene = await stage.enter(parsed);
    if (!scene && outputCap(body) <= GREETING_TOKENS) {
      const greeting = { id: String(++replies), model: body.model, say: { text: 'OK' }, outputTokens: 1 };
      return sendJson(response, 200, wire.whole({ ...greeting, inputTokens: tokensIn(raw) }));
    }
    if (!scene) return sendError(response, 400, 'The prompt lacks the lines "Agent:", "Item:" and "Run:".');
    await options.onRequest?.(scene.run);

    const move = scene.player.next(parsed);
    if ('hang' in move) return;
    if ('error' in move) return sendError(response, move.error.status, move.error.message, move.error.passes);
    const { usage } = scene.player.performance;
    const inputTokens = usage?.input_tokens ?? tokensIn(raw);
    const cachedTokens = options.caches ? Math.min(inputTokens, lastInput.get(scene.run) ?? 0) : undefined;
    lastInput.set(scene.run, inputTokens);
    const reply: ModelReply = {
      id: String(++replies),
      model: body.model,
      say: move,
      inputTokens,
      cachedTokens,
      outputTokens: Math.min(usage?.output_tokens ?? tokensIn(JSON.stringify(move)), outputCap(body)),
    };
    if (body.stream) sendEvents(response, wire.stream(reply, body as never));
    else sendJson(response, 200, wire.whole(reply));
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error) => sendError(response, 400, `The scripted model failed: ${error}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    runs: stage.runs,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

/** The most output tokens that a request allows. A provider bills no more, and the proxy's cap rests on that. */
function outputCap(body: RequestBody): number {
  return body.max_output_tokens ?? body.max_completion_tokens ?? body.max_tokens ?? Number.POSITIVE_INFINITY;
}

function tokensIn(content: string): number {
  return Math.ceil(Buffer.byteLength(content) / 4);
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Sends an error in a shape that both providers' clients read. */
function sendError(response: ServerResponse, status: number, message: string, passes = false): void {
  // Forbid retries of a lasting error, or a client would wait minutes for it to pass.
  if (!passes) response.setHeader('x-should-retry', 'false');
  const type = status === 429 ? 'rate_limit_error' : status >= 500 ? 'api_error' : 'invalid_request_error';
  sendJson(response, status, { type: 'error', error: { type, message } });
}

function sendEvents(response: ServerResponse, events: StreamEvent[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const { event, data } of events) {
    const name = event ? `event: ${event}\n` : '';
    response.write(`${name}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`);
  }
  response.end();
}
