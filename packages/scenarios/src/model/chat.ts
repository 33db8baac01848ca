import { type Content, inPieces, listTexts, type ModelReply, type Wire, writeArguments } from './exchange.ts';

interface Body {
  messages: { role: string; content: Content; tool_call_id?: string }[];
  tools?: { function: { name: string } }[];
  stream_options?: { include_usage?: boolean };
}

/** OpenAI's Chat Completions API. */
export const chat: Wire<Body> = {
  parse(body) {
    const from = (...roles: string[]): Body['messages'] => body.messages.filter(({ role }) => roles.includes(role));
    return {
      instructions: from('system', 'developer').flatMap(({ content }) => listTexts(content)),
      userTexts: from('user').flatMap(({ content }) => listTexts(content)),
      toolNames: (body.tools ?? []).map((tool) => tool.function.name),
      toolOutputs: from('tool').map(({ tool_call_id = '', content }) => ({
        id: tool_call_id,
        text: listTexts(content).join('\n'),
        failed: false,
      })),
    };
  },

  whole(reply) {
    const { say } = reply;
    const said =
      'call' in say
        ? {
            content: null,
            tool_calls: [
              {
                id: say.call.id,
                type: 'function',
                function: { name: say.call.name, arguments: writeArguments(say.call) },
              },
            ],
          }
        : { content: say.text };
    return {
      ...envelope(reply, 'chat.completion'),
      choices: [{ index: 0, message: { role: 'assistant', ...said }, finish_reason: finishReason(reply) }],
      usage: buildUsage(reply),
    };
  },

  stream(reply, body) {
    const { say } = reply;
    const deltas =
      'call' in say
        ? [
            { id: say.call.id, type: 'function', function: { name: say.call.name, arguments: '' } },
            ...inPieces(writeArguments(say.call)).map((piece) => ({ function: { arguments: piece } })),
          ].map((call) => ({ tool_calls: [{ index: 0, ...call }] }))
        : inPieces(say.text).map((content) => ({ content }));
    const chunks = [
      ...[{ role: 'assistant' }, ...deltas].map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: finishReason(reply) }] },
      ...(body.stream_options?.include_usage ? [{ choices: [], usage: buildUsage(reply) }] : []),
    ];
    const shared = envelope(reply, 'chat.completion.chunk');
    return [...chunks.map((chunk) => ({ data: { ...shared, ...chunk } })), { data: '[DONE]' }];
  },
};

function envelope({ id, model }: ModelReply, object: string): object {
  return { id: `chatcmpl-${id}`, object, created: 0, model };
}

function finishReason({ say }: ModelReply): string {
  return 'call' in say ? 'tool_calls' : 'stop';
}

function buildUsage({ inputTokens, outputTokens }: ModelReply): object {
  return { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens };
}
