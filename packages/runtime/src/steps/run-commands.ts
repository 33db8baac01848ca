import { logExcerpt, redact } from '@open-autonomy/gates';
import type { Shell } from '../ports/harness.ts';
import type { WorkServices } from './work.ts';

export interface CommandRunner extends Pick<WorkServices, 'env' | 'signal' | 'say' | 'secrets'> {
  workspace: { folder: string };
  shell: Shell;
}

/** Of a passing command's output, its end goes to the job's log. */
const SHOWN_CHARS = 2000;

/** Runs the policy's commands in order, within `minutes` for all. Gives the first failure, redacted. */
export async function runCommands(
  { shell, workspace, env, signal, say, secrets }: CommandRunner,
  commands: readonly string[],
  minutes: number,
  deadline: number = performance.now() + minutes * 60_000,
): Promise<string | undefined> {
  for (const command of commands) {
    say(`Running: ${command}`);
    const timeoutMs = Math.max(1, Math.round(deadline - performance.now()));
    const { exitCode, output } = await shell(command, { cwd: workspace.folder, env, timeoutMs, signal });
    if (exitCode === 0) {
      say(`Passed: ${command}\n${redact(output, secrets).slice(-SHOWN_CHARS)}`.trimEnd());
      continue;
    }
    const how =
      exitCode === undefined
        ? `It was stopped. These may take ${minutes} minutes.`
        : `It exited with code ${exitCode}.`;
    return redact(`$ ${command}\n${logExcerpt(output)}\n${how}`, secrets);
  }
  return undefined;
}
