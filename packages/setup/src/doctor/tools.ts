import { type Installation, listModelAgents, type Policy, PRESETS, resolveToolsets } from '@open-autonomy/core';
import { BROWSER_PACKAGE, explainUnusable } from '@open-autonomy/harness';
import { hasProgram } from '@open-autonomy/install/programs';
import { passed, type SetupFinding, skipped } from './finding.ts';

export const ON_A_RUNNER = `For a runner, add \`run: npm install --global ${BROWSER_PACKAGE}\` to \`gh-actions.setup_steps\`.`;

export interface ToolStatus {
  name: string;
  enabled: boolean;
  agents: string[];
  /** Why the tool cannot be offered on this machine. */
  problem: string | null;
}

export async function examineTools({
  policy,
  profile,
}: Pick<Installation, 'policy' | 'profile'>): Promise<ToolStatus[]> {
  const toolsets = listModelAgents(profile).map((agent) => ({ agent: agent.name, ...resolveToolsets(policy, agent) }));
  const presets = PRESETS.map(
    async (name): Promise<ToolStatus> => ({
      name,
      enabled: policy.tools[name].enabled,
      agents: toolsets.filter((one) => one.presets.includes(name)).map(({ agent }) => agent),
      problem: policy.tools[name].enabled
        ? ((await explainUnusable(name, policy.tools.database, process.env)) ?? null)
        : null,
    }),
  );
  const servers = new Map(toolsets.flatMap((one) => Object.entries(one.servers)));
  return [
    ...(await Promise.all(presets)),
    ...[...servers].map(
      ([name, server]): ToolStatus => ({
        name,
        enabled: true,
        agents: toolsets.filter((one) => name in one.servers).map(({ agent }) => agent),
        problem:
          'url' in server || server.command.includes('/') || hasProgram(server.command)
            ? null
            : `${server.command} is not on the PATH.`,
      }),
    ),
  ];
}

export async function toolFindings(installation: Installation): Promise<SetupFinding[]> {
  return (await examineTools(installation))
    .filter(({ enabled }) => enabled)
    .map(({ name, agents, problem }) =>
      problem
        ? skipped(`tool ${name}`, 'It is not offered to any agent.', problem)
        : passed(`tool ${name}`, `It is offered to ${agents.join(', ') || 'no agent'}.`),
    );
}

/**
 * Reports a browser tool that no step installs. GitHub's runners have Chromium and SQLite, and lack Playwright's
 * server.
 */
export function runnerToolFindings({ tools, 'gh-actions': { setup_steps: steps } }: Policy): SetupFinding[] {
  const isLacking = tools.browser.enabled && !JSON.stringify(steps).includes('@playwright/mcp');
  return isLacking
    ? [skipped('tool browser', "No step installs Playwright's MCP server, so it is not offered.", ON_A_RUNNER)]
    : [];
}
