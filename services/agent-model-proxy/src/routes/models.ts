import type { IncomingMessage, ServerResponse } from 'node:http';
import { countTokens, listModels } from '../forward/free-calls.ts';
import { modelCall } from '../forward/model-call.ts';
import type { ForwardParts } from '../forward/parts.ts';
import { refusalFor } from '../forward/refusal-for.ts';
import { sendRefusal } from '../forward/reply.ts';
import { chat } from '../wires/chat.ts';
import { messages } from '../wires/messages.ts';
import { responses } from '../wires/responses.ts';
import type { Wire } from '../wires/wire.ts';

type Handler = (parts: ForwardParts, request: IncomingMessage, response: ServerResponse) => Promise<void>;

const ROUTES = new Map<string, { wire: Wire; handle: Handler }>([
  ...[messages, chat, responses].map((wire) => {
    const handle: Handler = (parts, request, response) => modelCall(parts, wire, request, response);
    return [`POST /v1${wire.path}`, { wire, handle }] as const;
  }),
  [`POST /v1${messages.counting.path}`, { wire: messages, handle: countTokens }],
  ['GET /v1/models', { wire: chat, handle: listModels }],
]);

/** The model routes use Node's own streams, since every byte of every call passes here. False for other requests. */
export function serveModelRoute(parts: ForwardParts, request: IncomingMessage, response: ServerResponse): boolean {
  const path = request.url?.split('?', 1)[0] ?? '';
  const route = ROUTES.get(`${request.method} ${path}`);
  route
    ?.handle(parts, request, response)
    .catch((error: unknown) => sendRefusal(response, route.wire, refusalFor(parts, path, error)));
  return route !== undefined;
}
