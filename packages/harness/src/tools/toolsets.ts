import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { PresetName, Toolsets } from '@open-autonomy/core';
import { describeError, type OpenTools, type Run, type Tool } from '../run.ts';
import { openLauncher } from './launcher.ts';
import { connectServer } from './mcp-client.ts';
import { browserServer, databaseTool, explainUnusable } from './presets.ts';
import { processTools } from './processes.ts';

/** Starts an agent's MCP servers and presets for as long as `use` takes. One that cannot start is not offered. */
export async function withToolsets<T>(
  run: Run,
  { servers, presets, database }: Toolsets,
  use: (tools: Tool[]) => Promise<T>,
): Promise<T> {
  const outputFolder = join(run.scratch, 'tool-output');
  await mkdir(outputFolder);
  const launcher = openLauncher(run, outputFolder);
  const openPreset = async (name: PresetName): Promise<OpenTools> => {
    const fault = await explainUnusable(name, database, run.env);
    if (fault) throw new Error(fault);
    if (name === 'browser') return connectServer(run, launcher, name, browserServer(run.env, outputFolder));
    return { tools: name === 'database' ? [databaseTool(database)] : processTools(launcher) };
  };
  const orNone = (name: string, opening: Promise<OpenTools>): Promise<OpenTools> =>
    opening.catch((error: unknown) => {
      run.journal('note', { text: `The tools of \`${name}\` are not offered. ${describeError(error)}` });
      return { tools: [] };
    });

  const opened = await Promise.all([
    ...presets.map((name) => orNone(name, openPreset(name))),
    ...Object.entries(servers).map(([name, server]) => orNone(name, connectServer(run, launcher, name, server))),
  ]);
  try {
    return await use(opened.flatMap(({ tools }) => tools));
  } finally {
    await Promise.allSettled([...opened.map(({ close }) => close?.()), launcher.close()]);
  }
}
