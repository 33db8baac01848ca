import { setTimeout as sleep } from 'node:timers/promises';
import { described, having, positive, Type, text, whole } from '@open-autonomy/core';
import type { Run, Tool } from '../run.ts';
import type { Launched, Launcher } from './launcher.ts';

/** The `process` preset. */

const MAX_RUNNING = 5;
const LOG_CHARS = 20_000;
/** How long to wait for a process's first output. Most servers say in this time that they are ready, or why not. */
const FIRST_OUTPUT_SECONDS = 2;

interface Managed extends Launched {
  log: string;
  hasEnded: boolean;
}

export function processTools(launcher: Launcher): Tool[] {
  const all: Managed[] = [];
  const id = described('As `process_start` gave it', positive);
  const readLog = async (number: number, seconds: number, { signal }: Run): Promise<string> => {
    const managed = all[number - 1];
    if (!managed) throw new Error(`There is no process ${number}.`);
    for (let waited = 0; waited < seconds * 1000 && !managed.hasEnded; waited += 100)
      await sleep(100, undefined, { signal });
    return `Process ${number} ${managed.hasEnded ? 'has ended' : 'is running'}.\n${managed.log}`;
  };
  return [
    {
      name: 'process_start',
      description:
        'Start a bash command that goes on running, such as a development server. The browser and other processes started this way can reach its ports. The shell tool cannot.',
      parameters: having({ command: text }),
      describeChange: ({ command }: { command: string }) => `Start ${command}`,
      async use({ command }: { command: string }, run) {
        if (all.filter(({ hasEnded }) => !hasEnded).length === MAX_RUNNING)
          throw new Error(`${MAX_RUNNING} processes are running. Stop one first.`);
        const launched = launcher.start({ program: 'bash', args: ['-c', command] }, ({ stdout, stderr, ended }) => {
          managed.log = (managed.log + (stdout ?? stderr ?? `\n[ended by ${ended}]`)).slice(-LOG_CHARS);
          managed.hasEnded ||= !!ended;
        });
        const managed: Managed = { ...launched, log: '', hasEnded: false };
        return readLog(all.push(managed), FIRST_OUTPUT_SECONDS, run);
      },
    },
    {
      name: 'process_log',
      description: 'Read the end of what a process has printed.',
      parameters: having({
        id,
        wait_seconds: Type.Optional(described('How long to wait first, unless it ends', whole(0, 120))),
      }),
      use: (input: { id: number; wait_seconds?: number }, run) => readLog(input.id, input.wait_seconds ?? 0, run),
    },
    {
      name: 'process_stop',
      description: 'End a process, with all that it started.',
      parameters: having({ id }),
      describeChange: (input: { id: number }) => `Stop process ${input.id}`,
      use(input: { id: number }, run) {
        all[input.id - 1]?.stop();
        return readLog(input.id, FIRST_OUTPUT_SECONDS, run);
      },
    },
  ];
}
