import { PassThrough } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { McpServer } from '@open-autonomy/core';
import type { OpenTools, Run, Tool } from '../run.ts';
import type { Launcher, ToolCommand } from './launcher.ts';

const START_MS = 120_000;
const CALL_MS = 600_000;
/** What providers take as a tool's name. */
const MAX_NAME_CHARS = 64;

function overLauncher(run: Run, launcher: Launcher, name: string, command: ToolCommand): Transport {
  const [output, input] = [new PassThrough(), new PassThrough({ encoding: 'utf8' })];
  // Use the server's transport, which takes any two streams, unlike the client's. Both sides frame messages alike.
  const transport = new StdioServerTransport(output, input);
  const program = launcher.start(command, ({ stdout, stderr, ended }) => {
    if (stdout) output.write(stdout);
    if (stderr) run.journal('output', { stream: name, text: stderr });
    if (ended) void transport.close();
  });
  input.on('data', program.write);
  return transport;
}

function toText({ content }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    return part.type === 'resource' && 'text' in part.resource ? part.resource.text : `[${part.type} left out]`;
  });
  return parts.join('\n');
}

/** The tools of a server that the policy lists. A model has no way to call any other. */
export async function connectServer(
  run: Run,
  launcher: Launcher,
  server: string,
  settings: McpServer,
): Promise<OpenTools> {
  const client = new Client({ name: 'open-autonomy', version: '1' });
  const options = { signal: run.signal, timeout: START_MS };
  const transport =
    'url' in settings
      ? (new StreamableHTTPClientTransport(new URL(settings.url)) as Transport)
      : overLauncher(run, launcher, server, {
          program: settings.command,
          args: settings.args ?? [],
          env: settings.env,
        });
  await client.connect(transport, options);

  let page = await client.listTools({}, options);
  const offered = [...page.tools];
  while (page.nextCursor) {
    page = await client.listTools({ cursor: page.nextCursor }, options);
    offered.push(...page.tools);
  }
  const tools = offered
    .filter(({ name }) => settings.tools?.some((listed) => listed === '*' || listed === name))
    .map(
      ({ name, description = '', inputSchema }): Tool => ({
        name: `mcp__${server}__${name}`.replace(/[^\w-]/g, '_').slice(0, MAX_NAME_CHARS),
        origin: { server, name },
        description,
        parameters: inputSchema,
        async use(input: Record<string, unknown>) {
          const call = { signal: AbortSignal.any([run.signal]), timeout: CALL_MS };
          const result = (await client.callTool({ name, arguments: input }, undefined, call)) as CallToolResult;
          if (result.isError) throw new Error(toText(result));
          return toText(result);
        },
      }),
    );
  return { tools, close: () => client.close() };
}
