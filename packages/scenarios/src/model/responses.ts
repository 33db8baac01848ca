import { type Content, listTexts, type ModelReply, named, type Wire, writeArguments } from './exchange.ts';

interface Tool {
  name?: string;
  /** The members of a namespace. */
  tools?: Tool[];
}

interface Item {
  type?: string;
  role?: string;
  content?: Content;
  call_id?: string;
  output?: Content;
  tools?: Tool[];
}

interface Body {
  instructions?: string;
  input: string | Item[];
  tools?: Tool[];
}

/** OpenAI's Responses API. */
export const responses: Wire<Body> = {
  parse(body) {
    const items: Item[] = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : body.input;
    const from = (...roles: string[]): string[] =>
      items.filter(({ role = '' }) => roles.includes(role)).flatMap(({ content }) => listTexts(content));
    return {
      instructions: [...listTexts(body.instructions), ...from('system', 'developer')],
      userTexts: from('user'),
      // For its newer models, Codex lists the tools in an input item.
      toolNames: [body, ...items].flatMap(namesIn),
      toolOutputs: items
        .filter(({ type }) => type?.endsWith('_call_output'))
        .map(({ call_id = '', output }) => ({ id: call_id, text: listTexts(output).join('\n'), failed: false })),
    };
  },

  whole: buildResponse,

  stream(reply) {
    const response = buildResponse(reply);
    const item = toItem(reply);
    return [
      { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response },
    ].map((event, sequence_number) => named({ ...event, sequence_number }));
  },
};

function namesIn({ tools = [] }: { tools?: Tool[] }): string[] {
  return tools.flatMap((tool) => (tool.tools ? namesIn(tool) : (tool.name ?? [])));
}

function toItem({ id, say }: ModelReply): object {
  if ('text' in say) {
    const content = [{ type: 'output_text', text: say.text, annotations: [] }];
    return { type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content };
  }
  const call = { call_id: say.call.id, name: say.call.name, status: 'completed' };
  return say.call.freeform
    ? { type: 'custom_tool_call', id: `ctc_${id}`, ...call, input: writeArguments(say.call) }
    : { type: 'function_call', id: `fc_${id}`, ...call, arguments: writeArguments(say.call) };
}

function buildResponse(reply: ModelReply): object {
  return {
    id: `resp_${reply.id}`,
    object: 'response',
    created_at: 0,
    status: 'completed',
    model: reply.model,
    output: [toItem(reply)],
    usage: {
      input_tokens: reply.inputTokens,
      input_tokens_details: { cached_tokens: reply.cachedTokens ?? 0 },
      output_tokens: reply.outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: reply.inputTokens + reply.outputTokens,
    },
  };
}
