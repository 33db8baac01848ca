/** An agent program reaches every further tool through our gateway, as MCP servers on loopback. */

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { Gateway } from '../builtin/gateway.ts';
import { OWN_SERVER } from '../builtin/tools.ts';
import type { Run, Tool } from '../run.ts';

function createToolServer(run: Run, name: string, tools: Tool[]): Server {
  const gateway = new Gateway(
    run,
    tools.map((tool) => ({ ...tool, name: tool.origin?.name ?? tool.name })),
  );
  const server = new Server({ name, version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: gateway.tools.map(({ parameters, ...tool }) => ({
      ...tool,
      inputSchema: { ...parameters, type: 'object' as const },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { requestId }) => {
    const { ok, text } = await gateway.call({
      id: String(requestId),
      name: params.name,
      input: params.arguments ?? {},
    });
    return { content: [{ type: 'text' as const, text }], isError: !ok };
  });
  return server;
}

/** `use` gets each server's address, by its name. */
export async function servingTools<T>(run: Run, use: (addresses: Record<string, string>) => Promise<T>): Promise<T> {
  const serverOf = (tool: Tool): string => tool.origin?.server ?? OWN_SERVER;
  // Other users of the machine can reach its loopback, so each path is a secret.
  const names = new Map([...new Set(run.furtherTools.map(serverOf))].map((name) => [`/${randomUUID()}`, name]));
  const listener = createServer((request, response) => {
    const name = names.get(request.url ?? '');
    if (name === undefined || request.method !== 'POST')
      return void response.writeHead(name === undefined ? 404 : 405).end();
    const server = createToolServer(
      run,
      name,
      run.furtherTools.filter((tool) => serverOf(tool) === name),
    );
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    response.on('close', () => void server.close());
    server
      .connect(transport as Transport)
      .then(() => transport.handleRequest(request, response))
      .catch(() => response.destroy());
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address() as AddressInfo;
  try {
    return await use(Object.fromEntries([...names].map(([path, name]) => [name, `http://127.0.0.1:${port}${path}`])));
  } finally {
    listener.close().closeAllConnections();
  }
}
