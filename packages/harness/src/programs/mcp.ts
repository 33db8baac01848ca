import { scratchFile } from '../file-contract.ts';
import type { Run } from '../run.ts';

/** The run's tool servers, in the `.mcp.json` form that most agent programs read. */
export function writeMcpConfig(run: Run): Promise<string> {
  const servers = Object.entries(run.toolServers).map(([name, url]) => [name, { type: 'http', url }]);
  return scratchFile(run, 'mcp.json', JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
}
