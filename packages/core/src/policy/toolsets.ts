import { type Agent, holds } from '../profile/profile.ts';
import type { Policy } from './policy.ts';
import { type McpServer, PRESETS } from './sections/runs.ts';

export type PresetName = (typeof PRESETS)[number];

/** The tools of one agent, besides those for files and the shell. */
export interface Toolsets {
  servers: Record<string, McpServer>;
  presets: PresetName[];
  database: Policy['tools']['database'];
}

/** Any tool may change something, so an agent that may not write gets only what the policy gives it by name. */
export function resolveToolsets({ model, tools }: Policy, agent: Agent): Toolsets {
  const gets = ({ agents = [] }: { agents?: string[] }): boolean =>
    holds(agent, 'code:propose') || agents.includes(agent.name);
  const own = model.agents[agent.name]?.mcp_servers;
  const servers = Object.entries(own ?? model.mcp_servers).filter(
    ([, server]) => server.tools?.length && (own || gets(server)),
  );
  return {
    servers: Object.fromEntries(servers),
    presets: PRESETS.filter((name) => tools[name].enabled && gets(tools[name])),
    database: tools.database,
  };
}
