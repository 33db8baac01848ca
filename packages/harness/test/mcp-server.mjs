import { createInterface } from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({
    tools: ['word', 'unlisted'].map((name) => ({ name, description: 'Says a word', inputSchema: { type: 'object' } })),
  }),
  'tools/call': ({ name }, word) => ({ content: [{ type: 'text', text: `The ${name} is ${word}` }] }),
};

/** The answer to one message. A notification gets none. */
export function answer(message, word) {
  const { id, method, params } = JSON.parse(message);
  if (id === undefined) return undefined;
  const body = RESULTS[method]
    ? { result: RESULTS[method](params, word) }
    : { error: { code: -32601, message: method } };
  return JSON.stringify({ jsonrpc: '2.0', id, ...body });
}

if (process.argv[1] === import.meta.filename) {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(line, process.env.WORD);
    if (reply) console.log(reply);
  }
}
