import { scratchFile } from '../file-contract.ts';
import type { ModelAccess, Run } from '../run.ts';

/** The policy's MCP servers, in the `.mcp.json` form that most agent programs read. */
export function writeMcpConfig(run: Run, { mcp_servers }: ModelAccess): Promise<string> {
  const servers = Object.entries(mcp_servers).map(([name, server]) => [
    name,
    { type: 'url' in server ? 'http' : 'stdio', ...server },
  ]);
  return scratchFile(run, 'mcp.json', JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
}
