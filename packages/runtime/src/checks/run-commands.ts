import { logExcerpt, redact } from '@open-autonomy/gates';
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

/** Runs the policy's commands in order, within `minutes` for all. Gives the first failure. */
export async function runCommands(
  { shell, workspace, env, signal, say, secrets }: CommandRunner,
  commands: readonly string[],
  minutes: number,
  deadline: number = performance.now() + minutes * 60_000,
): Promise<CommandFailure | undefined> {
  for (const command of commands) {
    say(`Running: ${command}`);
    const timeoutMs = Math.max(1, Math.round(deadline - performance.now()));
    const { exitCode, output } = await shell(command, { cwd: workspace.folder, env, timeoutMs, signal });
    if (exitCode === 0) {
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
