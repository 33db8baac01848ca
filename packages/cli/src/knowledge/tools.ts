import { type PresetName, UserError } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { paragraphs } from '@open-autonomy/gates';
import { installedIn } from '@open-autonomy/install/upgrade/installed';
import { changePolicy, readWorkingInstallation, TAKES_EFFECT } from '@open-autonomy/install/working-policy';
import { examineTools, ON_A_RUNNER, type ToolStatus } from '@open-autonomy/setup/doctor/tools';
import { columns, print, show } from '../terminal/output.ts';

export interface ToolFlags extends CommonOptions {
  agent: string[];
  url?: string;
  table: string[];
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
  const isOnGitHub = installedIn(dir)?.substrate === 'gh-actions';
  const onRunner = name === 'browser' && isOnGitHub && ON_A_RUNNER;
  print(
    paragraphs(
      describeTools((await examineTools(installation)).filter((tool) => tool.name === name)),
      TAKES_EFFECT,
      onRunner,
      isOnGitHub &&
        name === 'database' &&
        'Run `open-autonomy upgrade --apply`, so that the runtime has what the database needs.',
    ),
  );
}

export async function disableTool(name: PresetName, { dir }: CommonOptions): Promise<void> {
  await changePolicy(dir, { [`tools.${name}.enabled`]: false });
  print(`${name} is off. ${TAKES_EFFECT}`);
}
