import { buildArguments, MAX_OUTPUT_TOKENS, type Reply, type Turn, type Wire } from './conversation.ts';

const STREAMED_FIELDS = ['text', 'partial_json', 'thinking', 'signature'] as const;
type Streamed = Partial<Record<(typeof STREAMED_FIELDS)[number], string>>;
type Block = Streamed & { type: string; id?: string; name?: string };

interface StreamEvent {
  type: string;
  index: number;
  content_block: Block;
  delta: Streamed;
  error: { message: string };
}

export const anthropic: Wire = {
  path: '/v1/messages',
  headers: (token) => ({ 'x-api-key': token, 'anthropic-version': '2023-06-01' }),

  body(model, { instructions, tools, turns }) {
    const messages = turns.map((turn) => ({
      role: turn.role === 'assistant' ? 'assistant' : 'user',
      content: listBlocks(turn),
    }));
    Object.assign(messages.at(-1)?.content.at(-1) ?? {}, { cache_control: { type: 'ephemeral' } });
    return {
      model,
      stream: true,
      max_tokens: MAX_OUTPUT_TOKENS,
      system: instructions,
      tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
      messages,
    };
  },

  async read(events) {
    const blocks = new Map<number, Block>();
    let whole = false;
    for await (const data of events) {
      if (data === '[DONE]') continue;
      const event: StreamEvent = JSON.parse(data);
      if (event.type === 'error') throw new Error(event.error.message);
      if (event.type === 'message_stop') whole = true;
      if (event.type === 'content_block_start') blocks.set(event.index, event.content_block);
      const block = blocks.get(event.index);
      if (event.type !== 'content_block_delta' || !block) continue;
      for (const field of STREAMED_FIELDS) {
        if (event.delta[field]) block[field] = (block[field] ?? '') + event.delta[field];
      }
    }
    return whole ? buildReply([...blocks.values()]) : undefined;
  },
};

function buildReply(blocks: Block[]): Reply {
  return {
    text: blocks.map(({ text = '' }) => text).join(''),
    calls: blocks
      .filter(({ type }) => type === 'tool_use')
      .map(({ id = '', name = '', partial_json = '' }) => ({ id, name, arguments: partial_json })),
    thinking: blocks.filter(({ type }) => type.endsWith('thinking')),
  };
}

function listBlocks(turn: Turn): object[] {
  switch (turn.role) {
    case 'user':
      return [{ type: 'text', text: turn.text }];
    case 'tools':
      return turn.outputs.map(({ id, ok, text }) => ({
        type: 'tool_result',
        tool_use_id: id,
        is_error: !ok,
        content: text,
      }));
    case 'assistant':
      return [
        ...turn.thinking,
        ...(turn.text.trim() ? [{ type: 'text', text: turn.text }] : []),
        ...turn.calls.map((call) => ({
          type: 'tool_use',
          id: call.id,
          name: call.name,
          input: buildArguments(call) ?? {},
        })),
      ];
  }
}
