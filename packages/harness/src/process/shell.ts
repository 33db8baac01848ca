import type { Shell } from '@open-autonomy/runtime';
import { describeError } from '../run.ts';
import { deadlineIn } from './deadline.ts';
import { runProcess } from './run-process.ts';

/** As in an Actions step with `shell: bash`: any failing line, or part of a pipeline, fails the command. */
export function strictBash(command: string): string[] {
  return ['--noprofile', '--norc', '-eo', 'pipefail', '-c', command];
}

/** Runs a maintainer's shell command, and ends its whole process tree afterwards. */
export const runShell: Shell = async (command, { cwd, env, timeoutMs, signal }) => {
  const deadline = deadlineIn(timeoutMs);
  try {
    const outcome = await runProcess('bash', strictBash(command), {
      cwd,
      env,
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
    });
    const timedOut = outcome.exitCode === undefined && deadline.aborted;
    return timedOut ? { ...outcome, output: `${outcome.output}\n[ended after ${timeoutMs / 1000} s]` } : outcome;
  } catch (error) {
    return { exitCode: 127, output: describeError(error) };
  }
};
