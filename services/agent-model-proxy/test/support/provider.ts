import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const sse = (...events) =>
  events
    .map((event) =>
      event === '[DONE]'
        ? 'data: [DONE]\n\n'
        : `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    )
    .join('');

export function messageEvents(start, delta) {
  return [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'm', content: [], usage: start },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'héllo' } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: delta },
    { type: 'message_stop' },
  ];
}

const REPLIES = {
  '/v1/messages': (_body, input_tokens, output_tokens) => ({
    whole: {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      content: [{ type: 'text', text: 'héllo' }],
      usage: { input_tokens, output_tokens },
    },
    events: messageEvents({ input_tokens, output_tokens: 1 }, { input_tokens: null, output_tokens }),
  }),
  '/v1/chat/completions': (body, prompt_tokens, completion_tokens) => {
    const usage = { prompt_tokens, completion_tokens };
    const message = { role: 'assistant', content: 'héllo' };
    return {
      whole: { id: 'c1', object: 'chat.completion', choices: [{ index: 0, message, finish_reason: 'stop' }], usage },
      events: [
        { id: 'c1', choices: [{ index: 0, delta: message, finish_reason: null }], usage: null },
        { id: 'c1', choices: [{ index: 0, delta: {}, finish_reason: 'stop' }], usage: null },
        ...(body.stream_options?.include_usage ? [{ id: 'c1', choices: [], usage }] : []),
        '[DONE]',
      ],
    };
  },
  '/v1/responses': (_body, input_tokens, output_tokens) => {
    const item = {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text: 'héllo', annotations: [] }],
    };
    const whole = {
      id: 'resp_1',
      object: 'response',
      status: 'completed',
      output: [item],
      usage: { input_tokens, output_tokens },
    };
    return {
      whole,
      events: [
        { type: 'response.created', response: { ...whole, status: 'in_progress', output: [], usage: null } },
        { type: 'response.output_item.added', output_index: 0, item },
        { type: 'response.output_item.done', output_index: 0, item },
        { type: 'response.completed', response: whole },
      ],
    };
  },
};

/** Input that the request only points to. */
const STORED_TOKENS = 190_000;

/**
 * A provider that keeps its own bill, at $3 and $15 a million tokens, and makes it as high as it honestly can:
 * a token for each byte, every reply as long as its cap, and a full context for whatever is fetched or stored.
 */
export async function startProvider() {
  const provider = {
    url: '',
    calls: [],
    /** In millionths of a dollar. */
    bill: 0,
    inFlight: 0,
    mostInFlight: 0,
    /** Awaited between billing a call and answering it. */
    hold: async () => {},
    /** Replaces the whole answer. */
    answer: undefined,
    outputTokens: undefined,
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => undefined);
    if (raw === undefined) return;
    const body = JSON.parse(raw);
    provider.calls.push({ path: request.url, headers: request.headers, body, raw });
    if (provider.answer) return provider.answer(response, body, request.url);
    if (!REPLIES[request.url])
      return response.writeHead(200, { 'content-type': 'application/json' }).end('{"input_tokens":7}');

    const {
      model: _model,
      stream_options: _options,
      max_tokens,
      max_completion_tokens,
      max_output_tokens,
      ...prompt
    } = body;
    const isStored = /"(previous_response_id|conversation|file_id|file_url)":"|"type":"url"/.test(raw);
    const input = Buffer.byteLength(JSON.stringify(prompt)) + (isStored ? STORED_TOKENS : 0);
    const cap = max_completion_tokens ?? max_output_tokens ?? max_tokens ?? 128_000;
    const output = Math.min(cap, provider.outputTokens ?? cap) * (body.n ?? 1);
    provider.bill += input * 3 + output * 15;
    provider.mostInFlight = Math.max(provider.mostInFlight, ++provider.inFlight);
    await provider.hold();
    provider.inFlight--;
    const { whole, events } = REPLIES[request.url](body, input, output);
    response.writeHead(200, { 'content-type': body.stream ? 'text/event-stream' : 'application/json' });
    response.end(body.stream ? sse(...events) : JSON.stringify(whole));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  provider.url = `http://127.0.0.1:${server.address().port}`;
  return provider;
}
