/** Finds the user's compilers and interpreters, so that they work where the rest of the user's home is hidden. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

type Environment = Readonly<Record<string, string | undefined>>;

/** The variable that each version manager is found by, and its usual folder in the home. */
const MANAGERS = {
  RUSTUP_HOME: '.rustup',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  NODENV_ROOT: '.nodenv',
  GOENV_ROOT: '.goenv',
  NVM_DIR: '.nvm',
  VOLTA_HOME: '.volta',
  ASDF_DATA_DIR: '.asdf',
  SDKMAN_DIR: '.sdkman',
  MISE_DATA_DIR: '.local/share/mise',
};
const OTHER_ROOTS = ['JAVA_HOME', 'GOROOT', 'DOTNET_ROOT', 'MAVEN_HOME', 'ANDROID_HOME'];
const CERTIFICATES = ['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS'];
/** Programs in ~/.local/bin are links into these. */
const INSTALLED_PROGRAMS = [
  '.local/pipx',
  ...['pipx', 'uv/python', 'uv/tools', 'claude/versions'].map((name) => `.local/share/${name}`),
];
/** What lies beside a toolchain's `bin`. The folder above is not taken whole, since it may hold credentials. */
const BESIDE_BIN = [
  ...['lib', 'lib64', 'libexec', 'include', 'share', 'ssl', 'pyvenv.cfg', 'conda-meta', 'x86_64-conda-linux-gnu'],
  ...['conf', 'jmods', 'release'],
];

/** Version managers look in the home unless a variable says otherwise, and a run has another home. */
export function findToolchainVariables(env: Environment): Record<string, string> {
  const found = Object.entries(MANAGERS).map(([name, folder]) => [
    name,
    env[name] ?? (env.HOME && join(env.HOME, folder)),
  ]);
  const given = [...OTHER_ROOTS, ...CERTIFICATES].map((name) => [name, env[name]]);
  return Object.fromEntries([...found, ...given].filter(([, path]) => path && existsSync(path)));
}

/** A check may install into whichever Python environment is active, and that one is the user's own. */
export function withoutVirtualEnvironment(path: string, { CONDA_PREFIX, CONDA_DEFAULT_ENV }: Environment): string {
  const isActive = (prefix: string): boolean =>
    existsSync(join(prefix, 'pyvenv.cfg')) ||
    (prefix === CONDA_PREFIX && CONDA_DEFAULT_ENV !== 'base' && !existsSync(join(prefix, 'bin/node')));
  return path
    .split(delimiter)
    .filter((folder) => !isActive(dirname(folder)))
    .join(delimiter);
}

function listNeededBy(folder: string, home: string | undefined): string[] {
  const above = dirname(folder);
  if (basename(above) === 'node_modules') return [above];
  // The home's own `lib` and `share` hold personal files.
  const isPersonal = above === home || basename(above) === '.local';
  if (basename(folder) !== 'bin') return [folder];
  if (existsSync(join(above, 'go.env'))) return [above];
  return [folder, ...(isPersonal ? [] : BESIDE_BIN.map((name) => join(above, name)))];
}

/** The files and folders that the programs on the PATH need. */
export function listToolchainPaths(env: Environment): string[] {
  const { HOME: home, PATH = '' } = env;
  const folders = [dirname(process.execPath), ...PATH.split(delimiter)]
    .filter((folder) => isAbsolute(folder) && existsSync(folder))
    .flatMap((folder) => [resolve(folder), realpathSync(folder)]);
  const paths = [
    ...Object.values(findToolchainVariables(env)),
    ...INSTALLED_PROGRAMS.flatMap((folder) => (home ? join(home, folder) : [])),
    ...folders.flatMap((folder) => listNeededBy(folder, home)),
  ];
  const holdsHome = (path: string): boolean => home !== undefined && isWithin(path, home);
  return [...new Set(paths)].filter((path) => existsSync(path) && !holdsHome(path));
}

export function isWithin(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}
