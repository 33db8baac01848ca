import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { type Command, HostError } from '@open-autonomy/runtime';

export type GitConfig = Record<string, string>;

export interface GitOptions {
  input?: string | Buffer;
  config?: GitConfig;
  env?: Record<string, string>;
  /** Exit codes besides 0 that are answers and not failures. */
  allow?: number[] | 'any';
  /** Ends git once it has written more, and marks the output as truncated. */
  maxBytes?: number;
}

export interface GitOutput {
  code: number;
  bytes: Buffer;
  readonly text: string;
  errors: string;
  truncated: boolean;
}

export type Git = (args: string[], options?: GitOptions) => Promise<GitOutput>;

const TIMEOUT_MS = 10 * 60_000;

const FIXED_CONFIG: GitConfig = {
  'core.hooksPath': devNull,
  'core.fsmonitor': 'false',
  'core.quotePath': 'false',
  'core.protectHFS': 'true',
  'core.protectNTFS': 'true',
  'core.splitIndex': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'protocol.version': '2',
  'safe.bareRepository': 'all',
  'submodule.recurse': 'false',
};

const FIXED_ENV = {
  LC_ALL: 'C',
  GIT_TERMINAL_PROMPT: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_LFS_SKIP_SMUDGE: '1',
};

/**
 * The variables that git inherits. How to reach a server stays the user's choice, but other `GIT_*` variables could
 * redirect git or trace the token.
 */
const INHERITED = /^(?!GIT_)|^GIT_(?:SSL_|SSH|PROXY_|EXEC_PATH|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM))/;

const REFUSAL =
  /returned error: 4(?!08|29)|authentication failed|could not read username|not our ref|not found|does not appear to be a git repository|permission denied/i;

/** Runs git somewhere else than in this process's surroundings. */
export interface Confinement {
  env: Record<string, string>;
  wrap(command: Command): Command;
}

export function gitEnvironment({ config, env }: GitOptions, inherited: NodeJS.ProcessEnv): Record<string, string> {
  const settings = Object.entries({ ...FIXED_CONFIG, ...config });
  return {
    ...Object.fromEntries(Object.entries(inherited).filter(([name]) => INHERITED.test(name))),
    ...FIXED_ENV,
    ...env,
    // Settings go through the environment, so that a token is neither on disk nor in the process list.
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], at) => [
        [`GIT_CONFIG_KEY_${at}`, key],
        [`GIT_CONFIG_VALUE_${at}`, value],
      ]),
    ),
  };
}

export function gitFailure(command: string, errors: string): HostError {
  const cause = errors.trim().slice(-1000) || 'it was stopped';
  return new HostError(REFUSAL.test(errors) ? 'refused' : 'unavailable', `git ${command} failed: ${cause}`);
}

/** Runs git in `folder` with hooks off. Failures are `HostError`s. */
export function gitIn(folder: string, fixedEnv: Record<string, string> = {}, confinement?: Confinement): Git {
  return (args, options = {}) =>
    new Promise((resolve, reject) => {
      const { maxBytes = Number.POSITIVE_INFINITY, allow = [] } = options;
      const plain = {
        program: 'git',
        args,
        cwd: folder,
        env: { ...gitEnvironment(options, confinement?.env ?? process.env), ...fixedEnv },
      };
      const { program, args: allArgs, cwd, env } = confinement?.wrap(plain) ?? plain;
      // Detach git if this program handles Ctrl-C. It then winds down by itself, so the terminal's signal must not
      // reach git.
      const detached = process.listenerCount('SIGINT') > 0;
      const child = spawn(program, allArgs, { cwd, env, detached });
      const timer = setTimeout(() => child.kill(), TIMEOUT_MS);
      const chunks: Buffer[] = [];
      let size = 0;
      let errors = '';

      child.stdout.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > maxBytes) child.stdout.destroy();
      });
      child.stderr.setEncoding('utf8').on('data', (text: string) => {
        errors = (errors + text).slice(-10_000);
      });
      child.on('error', (error) => {
        clearTimeout(timer);
        reject(new HostError('refused', `Could not run git (${error.message}). Install git 2.38 or later.`));
      });
      child.on('close', (exit, signal) => {
        clearTimeout(timer);
        // Run a detached git again after a SIGINT. The signal can only have come before the process left our group, and
        // so before git began.
        if (detached && signal === 'SIGINT') return resolve(gitIn(folder, fixedEnv, confinement)(args, options));
        const code = exit ?? -1;
        const truncated = size > maxBytes;
        const isAnswer = code === 0 || (allow === 'any' ? exit !== null : allow.includes(code));
        if (!isAnswer && !truncated) return reject(gitFailure(args[0] ?? '', errors));
        const bytes = Buffer.concat(chunks.splice(0), Math.min(size, maxBytes));
        resolve({
          code,
          bytes,
          errors,
          truncated,
          get text() {
            return bytes.toString();
          },
        });
      });
      // Ignore errors on the input. When git stops reading early, its exit code tells why.
      child.stdin.on('error', () => {}).end(options.input);
    });
}

export const OBJECT_ID = /^[0-9a-f]{40}$/;

/** Refuses anything but a full id, so that git reads no name from outside as an option or a revision expression. */
export function objectId(text: string): string {
  if (!OBJECT_ID.test(text)) throw new HostError('refused', `${JSON.stringify(text)} is not a full commit id.`);
  return text;
}
