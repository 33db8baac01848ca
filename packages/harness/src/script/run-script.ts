import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { runWithFiles } from '../file-contract.ts';
import { type Run, RunEnded } from '../run.ts';
import { startTypeScriptLoader } from './typescript.ts';

/** Runs a script behaviour with the Node that runs us, so the repository needs none of its own. */
export async function runScript(run: Run): Promise<unknown> {
  const { path } = run.behavior;
  const file = resolve(run.workspace, path);
  if (!existsSync(file)) {
    throw new RunEnded('crashed', `The script ${path} is not in the repository. Compile the profile and commit it.`);
  }
  const loader = /\.m?ts$/i.test(file) && !process.versions.bun ? await startTypeScriptLoader(run) : undefined;
  try {
    const args = [...(loader?.nodeArgs ?? []), file];
    const result = await runWithFiles(run, { title: `The script ${path}`, program: process.execPath, args });
    if (result !== undefined) return result;
    // A script with nothing to ask for need not say so. One that owes a verdict or data must.
    const quiet = { summary: `${path} finished.` };
    return run.checkResult(quiet).length === 0 ? quiet : undefined;
  } finally {
    loader?.close();
  }
}
