import type { Access, CommandOutcome } from '@open-autonomy/runtime';
import type { ModelAccess, Run } from '../run.ts';
import { type ProcessOptions, runProcess } from './run-process.ts';

/** Runs one of an agent's programs in the sandbox, with no more than the agent's tools need. */
export function runConfined(
  run: Run,
  name: string,
  given: string[],
  options: ProcessOptions,
  more: Partial<Access> = {},
): Promise<CommandOutcome> {
  const { workspace, tools, behavior } = run;
  const mayChange = tools.write || tools.shell || behavior.kind === 'script';
  const { program, args, cwd, env } = run.sandbox.confine(
    { program: name, args: given, cwd: options.cwd, env: options.env },
    {
      online: mayChange,
      ...more,
      writes: [...(mayChange ? [workspace] : []), ...(more.writes ?? [])],
      reads: [workspace, ...(more.reads ?? [])],
    },
  );
  return runProcess(program, args, { ...options, cwd, env });
}

/** What an agent program needs besides: its own files, its model, and its further tools. */
export function accessForProgram({ scratch, toolServers }: Run, { baseUrl }: ModelAccess): Partial<Access> {
  return { writes: [scratch], ports: [baseUrl, ...Object.values(toolServers)].map((url) => Number(new URL(url).port)) };
}
