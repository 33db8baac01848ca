import { type Content, inPieces, listTexts, type ModelReply, named, type Wire, writeArguments } from './exchange.ts';

interface Block {
  type: string;
  text?: string;
  tool_use_id?: string;
  content?: Content;
  is_error?: boolean;
}

interface Body {
  system?: Content;
  messages: { role: string; content: string | Block[] }[];
  tools?: { name: string }[];
}

/** Anthropic's Messages API. */
export const messages: Wire<Body> = {
  parse: (body) => ({
    instructions: listTexts(body.system),
    userTexts: body.messages.filter(({ role }) => role === 'user').flatMap(({ content }) => listTexts(content)),
    toolNames: (body.tools ?? []).map(({ name }) => name),
    toolOutputs: body.messages
      .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
      .filter(({ type }) => type === 'tool_result')
      .map((block) => ({
        id: block.tool_use_id ?? '',
        text: listTexts(block.content).join('\n'),
        failed: block.is_error === true,
      })),
  }),

  whole: buildMessage,

  stream(reply) {
    const { say } = reply;
    const message = buildMessage(reply);
    const [block] = message.content;
    const deltas =
      'call' in say
        ? inPieces(writeArguments(say.call)).map((partial_json) => ({ type: 'input_json_delta', partial_json }))
        : inPieces(say.text).map((text) => ({ type: 'text_delta', text }));
    const opening = { ...message, content: [], stop_reason: null, usage: { ...message.usage, output_tokens: 0 } };
    const empty = 'call' in say ? { input: {} } : { text: '' };
    return [
      named({ type: 'message_start', message: opening }),
      named({ type: 'content_block_start', index: 0, content_block: { ...block, ...empty } }),
      ...deltas.map((delta) => named({ type: 'content_block_delta', index: 0, delta })),
      named({ type: 'content_block_stop', index: 0 }),
      named({
        type: 'message_delta',
        delta: { stop_reason: message.stop_reason, stop_sequence: null },
        usage: { output_tokens: reply.outputTokens },
      }),
      named({ type: 'message_stop' }),
    ];
  },
};

interface Message extends Record<string, unknown> {
  content: object[];
  usage: object;
}

function buildMessage({ id, model, say, inputTokens, cachedTokens, outputTokens }: ModelReply): Message {
  return {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      'call' in say
        ? { type: 'tool_use', id: say.call.id, name: say.call.name, input: say.call.input ?? {} }
        : { type: 'text', text: say.text },
    ],
    stop_reason: 'call' in say ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: {
      input_tokens: cachedTokens === undefined ? inputTokens : 0,
      output_tokens: outputTokens,
      cache_creation_input_tokens: inputTokens - (cachedTokens ?? inputTokens),
      cache_read_input_tokens: cachedTokens ?? 0,
    },
  };
}
