import { buildArguments, MAX_OUTPUT_TOKENS, type ToolCall, type Turn, type Wire } from './conversation.ts';

interface CallDelta {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string };
}

interface Chunk {
  error?: { message: string };
  choices?: { delta?: { content?: string | null; tool_calls?: CallDelta[] | null }; finish_reason?: string | null }[];
}

/** Chat Completions, which Ollama, OpenRouter and most other servers also speak. */
export const openai: Wire = {
  path: '/v1/chat/completions',
  headers: (token) => ({ authorization: `Bearer ${token}` }),

  body: (model, { instructions, tools, turns }) => ({
    model,
    stream: true,
    stream_options: { include_usage: true },
    max_completion_tokens: MAX_OUTPUT_TOKENS,
    tools: tools.map((tool) => ({ type: 'function', function: tool })),
    messages: [{ role: 'system', content: instructions }, ...turns.flatMap(listMessages)],
  }),

  async read(events) {
    let text = '';
    let whole = false;
    const calls: ToolCall[] = [];
    const open = new Map<number | undefined, ToolCall>();
    for await (const data of events) {
      if (data === '[DONE]') {
        whole = true;
        continue;
      }
      const chunk: Chunk = JSON.parse(data);
      if (chunk.error) throw new Error(chunk.error.message);
      const choice = chunk.choices?.[0];
      if (choice?.finish_reason) whole = true;
      text += choice?.delta?.content ?? '';
      for (const delta of choice?.delta?.tool_calls ?? []) {
        let call = open.get(delta.index);
        // Some servers give every call the index 0, so a new id also starts a new call.
        if (!call || (delta.id && delta.id !== call.id)) {
          call = { id: delta.id || `call_${calls.length}`, name: '', arguments: '' };
          calls.push(call);
          open.set(delta.index, call);
        }
        call.name ||= delta.function?.name ?? '';
        call.arguments += delta.function?.arguments ?? '';
      }
    }
    return whole ? { text, calls, thinking: [] } : undefined;
  },
};

function listMessages(turn: Turn): object[] {
  switch (turn.role) {
    case 'user':
      return [{ role: 'user', content: turn.text }];
    case 'tools':
      return turn.outputs.map(({ id, ok, text }) => ({
        role: 'tool',
        tool_call_id: id,
        content: ok ? text : `Error: ${text}`,
      }));
    case 'assistant': {
      const calls = turn.calls.map((call) => ({
        id: call.id,
        type: 'function',
        function: { name: call.name, arguments: JSON.stringify(buildArguments(call) ?? {}) },
      }));
      return [{ role: 'assistant', content: turn.text, ...(calls.length > 0 && { tool_calls: calls }) }];
    }
  }
}
