import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';

const MAX_OUTPUT_BYTES = 1024 * 1024 * 1024;

/** Keeps the user's git settings, such as hooks, signing and line ends, out of a simulation. */
export const GIT_ENV = {
  PATH: process.env.PATH ?? '',
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
};

/** Reads the simulated repository from disk, so that no API request is counted. */
export class BareRepository {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  private run(args: string[], input = ''): Buffer {
    const options = { input, env: GIT_ENV, maxBuffer: MAX_OUTPUT_BYTES, stdio: 'pipe' } as const;
    return execFileSync('git', ['--git-dir', this.folder, ...args], options);
  }

  text(...args: string[]): string {
    return this.run(args).toString();
  }

  /** Objects by name, such as `main:README.md`, in one process. A missing one is undefined. */
  objects(names: string[]): (Buffer | undefined)[] {
    if (names.length === 0) return [];
    const output = this.run(['cat-file', '--batch'], names.map((name) => `${name}\n`).join(''));
    let offset = 0;
    return names.map(() => {
      const start = output.indexOf('\n', offset) + 1;
      const size = / (\d+)\n$/.exec(output.toString('utf8', offset, start))?.[1];
      offset = size === undefined ? start : start + Number(size) + 1;
      return size === undefined ? undefined : output.subarray(start, offset - 1);
    });
  }

  file(commit: string, path: string): string | undefined {
    return this.objects([`${commit}:${path}`])[0]?.toString();
  }

  paths(commit: string): string[] {
    return this.text('ls-tree', '-rz', '--name-only', commit).split('\0').slice(0, -1);
  }

  tip(branch: string): string | undefined {
    const refs = this.text('for-each-ref', '--format=%(refname) %(objectname)', `refs/heads/${branch}`).split('\n');
    return refs.find((line) => line.startsWith(`refs/heads/${branch} `))?.split(' ')[1];
  }

  /** What `head` changed since it left `base`. A rename counts as both of its paths. */
  changed(base: string, head: string): string[] {
    return this.text('diff', '-z', '--name-only', '--no-renames', `${base}...${head}`).split('\0').slice(0, -1);
  }

  diff(base: string, head: string): string {
    return this.text('-c', 'core.quotePath=false', 'diff', '--no-color', `${base}...${head}`);
  }

  commitCount(base: string, head: string): number {
    return Number(this.text('rev-list', '--count', `${base}..${head}`));
  }

  message(commit: string): string {
    return this.text('log', '-1', '--format=%B', commit).trimEnd();
  }
}
