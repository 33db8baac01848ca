import { existsSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runWithFiles } from '../file-contract.ts';
import { type Run, RunEnded } from '../run.ts';

/** The hooks lie beside this code, wherever it was built to. */
const HOOKS = join(
  dirname(import.meta.filename),
  `typescript-hooks${extname(import.meta.filename).replace('.ts', '.js')}`,
);

/** A module for `node --import`. */
function registerTypeScript(): string {
  const code = `import { register } from 'node:module'; register(${JSON.stringify(pathToFileURL(HOOKS))});`;
  return `data:text/javascript,${encodeURIComponent(code)}`;
}

/** Runs a script behaviour with the Node that runs us, so the repository needs none of its own. */
export async function runScript(run: Run): Promise<unknown> {
  const { path } = run.behavior;
  const file = resolve(run.workspace, path);
  if (!existsSync(file)) {
    throw new RunEnded('crashed', `The script ${path} is not in the repository. Compile the profile and commit it.`);
  }
  const hooks = /\.m?ts$/i.test(file) && !process.versions.bun ? ['--import', registerTypeScript()] : [];
  const args = [...hooks, file];
  const result = await runWithFiles(run, {
    title: `The script ${path}`,
    program: process.execPath,
    args,
    access: { writes: [run.scratch], reads: [dirname(HOOKS)] },
  });
  if (result !== undefined) return result;
  // A script with nothing to ask for need not say so. One that owes a verdict or data must.
  const quiet = { summary: `${path} finished.` };
  return run.checkResult(quiet).length === 0 ? quiet : undefined;
}
