/** Finds the user's compilers and interpreters, so that they work where the rest of the user's home is hidden. */

import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { TOOLCHAIN_FOLDERS } from '@open-autonomy/core';

type Environment = Readonly<Record<string, string | undefined>>;

const CERTIFICATES = ['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS'];
/** The folders in the home that programs in ~/.local/bin are links into. */
const INSTALLED_PROGRAMS = [
  '.local/pipx',
  ...['pipx', 'uv/python', 'uv/tools', 'claude/versions'].map((name) => `.local/share/${name}`),
];

/**
 * The variables that point at the user's toolchains and certificates. Version managers would otherwise look in the
 * home, and a run has another home.
 */
export function findToolchainVariables(env: Environment): Record<string, string> {
  const found = Object.entries(TOOLCHAIN_FOLDERS).map(([name, folder]) => [
    name,
    env[name] ?? (folder && env.HOME && join(env.HOME, folder)),
  ]);
  const given = CERTIFICATES.map((name) => [name, env[name]]);
  return Object.fromEntries([...found, ...given].filter(([, path]) => path && existsSync(path)));
}

/** Takes the active Python environment off the PATH, since it is the user's own and a check may install into it. */
export function withoutVirtualEnvironment(path: string, { CONDA_PREFIX, CONDA_DEFAULT_ENV }: Environment): string {
  const isActive = (prefix: string): boolean =>
    existsSync(join(prefix, 'pyvenv.cfg')) ||
    (prefix === CONDA_PREFIX && CONDA_DEFAULT_ENV !== 'base' && !existsSync(join(prefix, 'bin/node')));
  return path
    .split(delimiter)
    .filter((folder) => !isActive(dirname(folder)))
    .join(delimiter);
}

/** The folders that hold nothing but toolchains. */
export function listToolchainRoots(env: Environment): string[] {
  const { HOME: home, RUNNER_TOOL_CACHE: cache } = env;
  return [
    ...Object.values(findToolchainVariables(env)),
    ...(cache ? [cache] : []),
    ...INSTALLED_PROGRAMS.flatMap((folder) => (home ? join(home, folder) : [])),
  ];
}
