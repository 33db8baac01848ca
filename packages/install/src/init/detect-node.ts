import { describeError, isMapping, UserError, valueAt } from '@open-autonomy/core';
import { PINS } from '@open-autonomy/substrate-github';
import type { Project, Toolchain } from './project.ts';

const LOCKFILES = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
  'npm-shrinkwrap.json': 'npm',
};

function readPackage(project: Project): unknown {
  try {
    return JSON.parse(project.text('package.json'));
  } catch (error) {
    throw new UserError(
      `package.json is not valid JSON: ${describeError(error)}. Fix it, or pass the checks with --test.`,
    );
  }
}

/** The program that runs scripts, and the command that installs dependencies, if there are any. */
function packageManager(project: Project, manifest: unknown): { program: string; install: string[] } {
  const [, declared, version] =
    /^(npm|pnpm|yarn|bun)@(\d+\.\d+\.\d+)/.exec(String(valueAt(manifest, ['packageManager']))) ?? [];
  const locked = Object.entries(LOCKFILES).flatMap(([file, manager]) => (project.has(file) ? [manager] : []));
  const name = declared ?? locked[0] ?? 'npm';
  const isLocked = locked.includes(name);

  if (name === 'npm') {
    const needsInstall = ['dependencies', 'devDependencies', 'optionalDependencies', 'workspaces'].some(
      (key) => Object.keys(valueAt(manifest, [key]) ?? {}).length > 0,
    );
    return { program: 'npm', install: needsInstall ? [isLocked ? 'npm ci' : 'npm install --no-package-lock'] : [] };
  }
  // Run the package manager through npx, so that a rehearsal installs nothing globally on the maintainer's machine.
  if (name === 'yarn' && (version ? !version.startsWith('1.') : project.has('.yarnrc.yml'))) {
    const program = `npx --yes --package @yarnpkg/cli-dist@${version ?? 4} yarn`;
    return { program, install: [`${program} install${isLocked ? ' --immutable' : ''}`] };
  }
  const program = `npx --yes ${name}@${version ?? { pnpm: 10, yarn: 1, bun: 1 }[name]}`;
  return { program, install: [`${program} install${isLocked ? ' --frozen-lockfile' : ''}`] };
}

/** What installs the packages for checks that a maintainer has named, unless they do that themselves. */
export function listNodeInstall(project: Project, commands: readonly string[]): string[] {
  const installs = commands.some((command) => /\b(?:p?npm|yarn|bun)\S* (?:ci|i|install)\b/.test(command));
  if (installs || !project.has('package.json')) return [];
  try {
    return packageManager(project, JSON.parse(project.text('package.json'))).install;
  } catch {
    // Naming the checks is the way round a package.json that cannot be read.
    return [];
  }
}

export function detectNode(project: Project): Toolchain | undefined {
  if (!project.has('package.json')) return undefined;
  const manifest = readPackage(project);
  const scripts = valueAt(manifest, ['scripts']);
  // Ignore the test script that `npm init` writes, which only fails.
  if (!isMapping(scripts) || !scripts.test || String(scripts.test).includes('no test specified')) return undefined;

  const { program, install } = packageManager(project, manifest);
  const checks = ['build', 'lint', 'typecheck', 'test'].filter((name) => scripts[name]);
  const versionFile = ['.nvmrc', '.node-version'].find(project.has);
  return {
    name: 'Node',
    evidence: 'package.json',
    setup: install,
    commands: checks.map((name) => (program === 'npm' && name === 'test' ? 'npm test' : `${program} run ${name}`)),
    setupSteps: versionFile
      ? [{ uses: PINS.node.uses, with: { 'node-version-file': versionFile, 'package-manager-cache': false } }]
      : [],
  };
}
