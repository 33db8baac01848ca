import { type StdioOptions, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CommandOutcome, endTree, type ProcessTree, processRef, signalTree } from '@open-autonomy/runtime';
import { openOutputPipe } from './output-pipe.ts';

const TAIL_CHARS = 64_000;
const MAX_LINE_CHARS = 8_000_000;
// How long to wait for the last output after a program ends. A process that got away may hold the pipes open for ever.
const DRAIN_MS = 1000;

const running = new Set<ProcessTree>();
process.once('exit', () => {
  for (const tree of running) signalTree(tree, 'SIGKILL');
});

export interface ProcessOptions {
  cwd: string;
  env: Record<string, string>;
  signal: AbortSignal;
  /** Long text goes here, never in an argument, which Linux limits to 128 kB. */
  input?: string | Readable;
  /** How many characters of the end of the output are kept. */
  keptChars?: number | undefined;
  onLine?(line: string, stream: 'stdout' | 'stderr'): void;
  /** For a user's command: it has no input, and one pipe for its output, as in a step of a workflow. */
  isPiped?: boolean;
  uid?: number | undefined;
}

/** Runs a program until it exits or the signal fires, then ends all that it started. */
export async function runProcess(program: string, args: string[], options: ProcessOptions): Promise<CommandOutcome> {
  const { cwd, env, signal, input = '', keptChars = TAIL_CHARS, onLine } = options;
  if (signal.aborted) return { exitCode: undefined, output: '' };
  const marker = `AUTONOMY_TREE_${randomBytes(8).toString('hex')}`;
  const pipe = options.isPiped && process.platform === 'linux' ? await openOutputPipe() : undefined;
  const stdio: StdioOptions = pipe ? ['ignore', pipe.writer, pipe.writer] : 'pipe';
  const child = spawn(program, args, { cwd, env: { ...env, [marker]: '1' }, detached: true, stdio, uid: options.uid });
  if (pipe) closeSync(pipe.writer);
  if (child.pid === undefined) {
    pipe?.reader.destroy();
    const [cause] = await once(child, 'error');
    throw new Error(`Could not start ${program} in ${cwd}`, { cause });
  }
  const tree = { ...processRef(child.pid), marker };
  running.add(tree);

  let output = '';
  const failed = new AbortController();
  const streams = [pipe?.reader ?? child.stdout, child.stderr].filter((stream) => stream !== null);
  for (const stream of streams) {
    const name = stream === child.stderr ? 'stderr' : 'stdout';
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      if (output.length > 2 * keptChars) output = output.slice(-keptChars - 1);
    });
    if (!onLine) continue;
    forEachLine(stream, (line) => {
      try {
        onLine(line, name);
      } catch (error) {
        failed.abort(error);
      }
    });
  }
  // Ignore errors on stdin, since a program is free not to read its input.
  child.stdin?.on('error', () => {});
  if (typeof input === 'string') child.stdin?.end(input);
  else if (child.stdin) input.pipe(child.stdin);

  const closed = Promise.all(streams.map((stream) => new Promise((resolve) => stream.once('close', resolve))));
  const exitCode = await once(child, 'exit', { signal: AbortSignal.any([signal, failed.signal]) }).then(
    ([code]) => (code as number | null) ?? undefined,
    () => undefined,
  );
  await endTree(tree);
  running.delete(tree);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of streams) stream.destroy();
  failed.signal.throwIfAborted();
  // The cut may have split a secret, which redaction would then miss, so the first word goes too.
  return {
    exitCode,
    output: output.length > keptChars ? output.slice(-keptChars - 1).replace(/^\S{0,4096}/, '[…]') : output,
  };
}

/** Calls `handle` for each line. Unlike `readline`, it holds only a bounded amount of a line that never ends. */
function forEachLine(stream: Readable, handle: (line: string) => void): void {
  let pending = '';
  stream.on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    if (pending.length < MAX_LINE_CHARS) pending += first;
    for (const next of rest) {
      handle(pending);
      pending = next;
    }
  });
  stream.on('end', () => pending !== '' && handle(pending));
}
