import type { Command, Shell } from '@open-autonomy/runtime';
import { describeError } from '../run.ts';
import { deadlineIn } from './deadline.ts';
import { runProcess } from './run-process.ts';

/** As in an Actions step with `shell: bash`: any failing line, or part of a pipeline, fails the command. */
export function strictBash(command: string): string[] {
  return ['--noprofile', '--norc', '-eo', 'pipefail', '-c', command];
}

/** A shell that ends a command's whole process tree afterwards. `wrap` can put the command into the sandbox. */
export function createShell(wrap: (command: Command) => Command): Shell {
  return async (line, { timeoutMs, signal, keptChars, ...place }) => {
    const deadline = deadlineIn(timeoutMs);
    try {
      const { program, args, cwd, env } = wrap({ program: 'bash', args: strictBash(line), ...place });
      const outcome = await runProcess(program, args, {
        cwd,
        env,
        keptChars,
        isPiped: true,
        signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
      });
      const timedOut = outcome.exitCode === undefined && deadline.aborted;
      return timedOut ? { ...outcome, output: `${outcome.output}\n[ended after ${timeoutMs / 1000} s]` } : outcome;
    } catch (error) {
      return { exitCode: 127, output: describeError(error) };
    }
  };
}

/** Runs a command outside any sandbox, for a maintainer's own code. */
export const runShell: Shell = createShell((command) => command);
