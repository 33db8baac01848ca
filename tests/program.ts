import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** Runs the built program as a user would. */
export function openAutonomy(args: string[], cwd = ROOT, env = {}) {
  const program = join(ROOT, 'bin/open-autonomy.js');
  return spawnSync(process.execPath, [program, ...args], { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });
}
