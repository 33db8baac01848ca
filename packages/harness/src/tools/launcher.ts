import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { isMapping, parseJson } from '@open-autonomy/core';
import { runConfined } from '../process/run-confined.ts';
import type { Run } from '../run.ts';

const LAUNCHER = join(dirname(import.meta.filename), 'launcher.cjs');

export interface ToolCommand {
  program: string;
  args: string[];
  env?: Record<string, string> | undefined;
}

export type ProgramEvent = Partial<Record<'stdout' | 'stderr' | 'ended', string>>;

export interface Launched {
  write(input: string): void;
  stop(): void;
}

/** Programs that go on running in the sandbox, and share one loopback there. */
export interface Launcher {
  start(command: ToolCommand, onEvent: (event: ProgramEvent) => void): Launched;
  /** Ends them all. */
  close(): Promise<void>;
}

export function openLauncher(run: Run, outputFolder: string): Launcher {
  const [orders, done] = [new PassThrough(), new AbortController()];
  const listeners: ((event: ProgramEvent) => void)[] = [];
  const onLine = (line: string): void => {
    const event = parseJson(line);
    if (isMapping(event)) listeners[Number(event.id)]?.(event);
  };
  const options = {
    cwd: run.workspace,
    env: run.env,
    input: orders,
    onLine,
    signal: AbortSignal.any([run.signal, done.signal]),
  };
  const exited = runConfined(run, process.execPath, [LAUNCHER], options, {
    reads: [LAUNCHER],
    writes: [outputFolder],
    online: true,
  }).finally(() => {
    for (const listener of listeners) listener({ ended: 'the end of the run' });
  });
  const order = (fields: object): void => void orders.write(`${JSON.stringify(fields)}\n`);
  return {
    start(command, onEvent) {
      const id = listeners.push(onEvent) - 1;
      order({ id, command });
      return { write: (input) => order({ id, input }), stop: () => order({ id, stop: true }) };
    },
    async close() {
      done.abort();
      await exited;
    },
  };
}
