// Installs the packages and precompiles the templates. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const PNPM = JSON.parse(readFileSync('package.json', 'utf8')).packageManager;
const STAMP = 'node_modules/.installed-lockfile';

const lockfile = createHash('sha256').update(readFileSync('pnpm-lock.yaml')).digest('hex');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== lockfile) {
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--config.confirmModulesPurge=false', '--prod=false'];
  const { status } = spawnSync('npx', ['-y', PNPM, 'install', ...flags], {
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(STAMP, lockfile);
}

await import('./templates.mjs');
