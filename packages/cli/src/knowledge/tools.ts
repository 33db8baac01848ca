import {
  type Installation,
  listModelAgents,
  type Policy,
  PRESETS,
  type PresetName,
  resolveToolsets,
  UserError,
} from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { paragraphs } from '@open-autonomy/gates';
import { BROWSER_PACKAGE, explainUnusable } from '@open-autonomy/harness';
import { passed, type SetupFinding, skipped } from '@open-autonomy/host-github';
import { hasProgram } from '@open-autonomy/install/programs';
import { installedIn } from '@open-autonomy/install/upgrade/installed';
import { changePolicy, readWorkingInstallation, TAKES_EFFECT } from '@open-autonomy/install/working-policy';
import { columns, print, show } from '../terminal/output.ts';

export interface ToolFlags extends CommonOptions {
  agent: string[];
  url?: string;
  table: string[];
}

const ON_A_RUNNER = `For a runner, add \`run: npm install --global ${BROWSER_PACKAGE}\` to \`gh-actions.setup_steps\`.`;

interface ToolStatus {
  name: string;
  enabled: boolean;
  agents: string[];
  /** Why it cannot be offered on this machine. */
  problem: string | null;
}

async function examineTools({ policy, profile }: Pick<Installation, 'policy' | 'profile'>): Promise<ToolStatus[]> {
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

function describeTools(tools: readonly ToolStatus[]): string {
  const rows = tools.map(({ name, enabled, agents, problem }) => [
    name,
    problem ? 'not offered' : enabled ? 'on' : 'off',
    problem ?? agents.join(', '),
  ]);
  return columns([['TOOL', 'STATE', 'AGENTS'], ...rows]).join('\n');
}

export async function showTools(options: CommonOptions): Promise<void> {
  const tools = await examineTools(await readWorkingInstallation(options.dir));
  show(options, { tools }, () => describeTools(tools));
}

export async function enableTool(name: PresetName, { dir, agent, url, table }: ToolFlags): Promise<void> {
  const { database } = (await readWorkingInstallation(dir)).policy.tools;
  if (name !== 'database' && (url || table.length > 0))
    throw new UserError('--url and --table belong to the database.');
  if (name === 'database' && !((url ?? database.url) && table.length + database.tables.length > 0))
    throw new UserError(
      'Name the database and its tables: open-autonomy tools enable database --url app.db --table orders',
    );
  const installation = await changePolicy(dir, {
    [`tools.${name}.enabled`]: true,
    ...(agent.length > 0 && { [`tools.${name}.agents`]: agent }),
    ...(url && { 'tools.database.url': url }),
    ...(table.length > 0 && { 'tools.database.tables': table }),
  });
  const onRunner = name === 'browser' && installedIn(dir)?.substrate === 'gh-actions' && ON_A_RUNNER;
  print(
    paragraphs(
      describeTools((await examineTools(installation)).filter((tool) => tool.name === name)),
      TAKES_EFFECT,
      onRunner,
    ),
  );
}

export async function disableTool(name: PresetName, { dir }: CommonOptions): Promise<void> {
  await changePolicy(dir, { [`tools.${name}.enabled`]: false });
  print(`${name} is off. ${TAKES_EFFECT}`);
}

/** GitHub's runners have Chromium and SQLite, and lack Playwright's server. */
export function runnerToolFindings({ tools, 'gh-actions': { setup_steps: steps } }: Policy): SetupFinding[] {
  const isLacking = tools.browser.enabled && !JSON.stringify(steps).includes('@playwright/mcp');
  return isLacking
    ? [skipped('tool browser', "No step installs Playwright's MCP server, so it is not offered.", ON_A_RUNNER)]
    : [];
}
