import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PinnedProgram } from '@open-autonomy/core';
import type { CommandOutcome } from '@open-autonomy/runtime';
import { crashed } from '../file-contract.ts';
import { runConfined } from '../process/run-confined.ts';
import { type Run, RunEnded } from '../run.ts';

export function showsVersion(output: string, { version }: PinnedProgram): boolean {
  return output.split(/\.?(?:\s+|$)/).includes(version);
}

/** The program on the PATH if it has the pinned version, and else a copy installed for this run. */
export async function locate(run: Run, program: PinnedProgram, env: Record<string, string>): Promise<string> {
  // Install outside the workspace, so that the repository's .npmrc has no say in what is installed.
  const prefix = join(run.scratch, 'program');
  await mkdir(prefix, { recursive: true });
  const options = { cwd: prefix, signal: run.signal };
  const access = { writes: [prefix], online: true };
  const askVersion = (bin: string): Promise<CommandOutcome | undefined> =>
    runConfined(run, bin, ['--version'], { ...options, env }, access).catch(() => undefined);
  const isPinned = (found: CommandOutcome | undefined): boolean =>
    found?.exitCode === 0 && showsVersion(found.output, program);
  if (isPinned(await askVersion(program.bin))) return program.bin;

  const wanted = `${program.package}@${program.version}`;
  run.journal('note', { text: `Installing ${wanted}.` });
  // Allow the package's install script, which puts its program in place. From version 12 npm runs none unasked.
  const manifest = { allowScripts: { [wanted]: true } };
  await writeFile(join(prefix, 'package.json'), JSON.stringify(manifest));
  const install = ['install', '--prefix', prefix, '--no-audit', '--no-fund', '--ignore-scripts=false', wanted];
  const outcome = await runConfined(run, 'npm', install, { ...options, env: run.env }, access).catch(() => ({
    exitCode: 127,
    output: 'npm is not on the PATH.',
  }));
  const advice = `Put ${program.bin} ${program.version} on the PATH, keep npm's registry in sandbox.allow_hosts, or set model.harness to builtin.`;
  if (outcome.exitCode !== 0)
    throw crashed(`npm install ${wanted}`, { ...outcome, output: `${outcome.output.trim()}\n${advice}` });
  const installed = join(prefix, 'node_modules', '.bin', program.bin);
  const answer = await askVersion(installed);
  run.signal.throwIfAborted();
  if (isPinned(answer)) return installed;
  const said = answer?.output.trim().slice(-500) || 'nothing';
  throw new RunEnded(
    'misconfigured',
    `${wanted} was installed, and \`${program.bin} --version\` says: ${said}\n${advice}`,
  );
}
