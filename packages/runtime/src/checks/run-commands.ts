import { join } from 'node:path';
import { logExcerpt, redact } from '@open-autonomy/gates';
import type { CommandRun } from '../ports/prover.ts';
import type { Shell } from '../ports/sandbox.ts';
import type { WorkServices } from '../services.ts';

export interface CommandRunner extends Pick<WorkServices, 'env' | 'signal' | 'say' | 'secrets'> {
  workspace: { folder: string };
  shell: Shell;
}

/** Of a passing command's output, its end goes to the job's log. */
const SHOWN_CHARS = 2000;

export interface CommandFailure {
  /** Redacted. */
  log: string;
  /** Set when it was ended before it had a result. */
  cutShort?: 'timeout' | 'killed' | undefined;
}

/** What a shell gives for a program that the system has killed. */
const KILLED = 137;

/** TAP has a line for each assertion, and all of it is read. */
const KEPT_CHARS = 16_000_000;
const LOGGED_CHARS = 64_000;

/** Has runners report test by test where a variable can do that. Python would take a file's cached bytecode for a new version of the same size. */
function forReports(env: Record<string, string>, folder: string): Record<string, string> {
  const add = (name: string, option: string): string => [option, env[name]].filter(Boolean).join(' ');
  return {
    ...env,
    PYTEST_ADDOPTS: add('PYTEST_ADDOPTS', `--junitxml=${JSON.stringify(join(folder, '.git/reports/pytest.xml'))}`),
    GOFLAGS: add('GOFLAGS', '-test.v'),
    PYTHONDONTWRITEBYTECODE: '1',
  };
}

/** `deadline` is by `performance.now()`. */
export async function runCommand(
  { shell, workspace: { folder }, env, signal }: Omit<CommandRunner, 'say' | 'secrets'>,
  command: string,
  deadline: number,
): Promise<CommandRun> {
  // A timer takes no more than this.
  const timeoutMs = Math.max(1, Math.round(Math.min(deadline - performance.now(), 2 ** 31 - 1)));
  const startedAt = Date.now();
  const outcome = await shell(command, {
    cwd: folder,
    env: forReports(env, folder),
    timeoutMs,
    signal,
    keptChars: KEPT_CHARS,
  });
  return { ...outcome, command, startedAt, endedAt: Date.now() };
}

/** Runs the policy's commands in order, within `minutes` for all. Gives the first failure, and adds those that pass to `passed`. */
export async function runCommands(
  runner: CommandRunner,
  commands: readonly string[],
  minutes: number,
  deadline: number = performance.now() + minutes * 60_000,
  passed: CommandRun[] = [],
): Promise<CommandFailure | undefined> {
  const { say, secrets } = runner;
  for (const command of commands) {
    say(`Running: ${command}`);
    const run = await runCommand(runner, command, deadline);
    // The cut may have split a secret, which redaction would then miss, so the first word goes too.
    const output =
      run.output.length > LOGGED_CHARS ? run.output.slice(-LOGGED_CHARS).replace(/^\S{0,4096}/, '[…]') : run.output;
    const { exitCode } = run;
    if (exitCode === 0) {
      passed.push(run);
      say(`Passed: ${command}\n${redact(output, secrets).slice(-SHOWN_CHARS)}`.trimEnd());
      continue;
    }
    // A timer may fire a moment early.
    const timedOut = exitCode === undefined && performance.now() >= deadline - 100;
    const ended = exitCode === undefined ? 'It was stopped.' : `It exited with code ${exitCode}.`;
    const how = timedOut ? `It timed out. These may take ${minutes} minute(s).` : ended;
    return {
      log: redact(`$ ${command}\n${logExcerpt(redact(output, secrets))}\n${how}`, secrets),
      cutShort: timedOut ? 'timeout' : exitCode === undefined || exitCode === KILLED ? 'killed' : undefined,
    };
  }
  return undefined;
}
