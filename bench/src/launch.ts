// This file runs before anything is installed, under Bun or Node, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Builds the checkout, and runs the bench under Node, as the jobs that it starts are. Gives the exit code. */
export function launchBench(args: string[]): number {
  const steps = [['scripts/install.mjs'], ['--import', 'tsx', 'scripts/build.ts']];
  for (const step of steps) {
    const { status, error } = spawnSync('node', step, { cwd: ROOT, stdio: ['ignore', 2, 2] });
    if (error) console.error('The bench needs Node 20 or later on the PATH.');
    if (status !== 0) return 1;
  }
  return spawnSync('node', [join(ROOT, 'bench/dist/main.js'), ...args], { stdio: 'inherit' }).status ?? 1;
}
