import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { UserError } from '@open-autonomy/core';

const PIPE_WAIT_MS = 10_000;

async function askThrough(output: NodeJS.WritableStream, question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  try {
    return (await terminal.question(question)).trim();
  } catch (error) {
    // Ctrl+C and Ctrl+D reject the question.
    if (error instanceof Error && error.name === 'AbortError') throw new UserError('Nothing was changed.');
    throw error;
  } finally {
    terminal.close();
  }
}

export function askPerson(question: string): Promise<string> {
  return askThrough(process.stderr, question);
}

export async function confirm(question: string): Promise<boolean> {
  return /^y(es)?$/i.test(await askPerson(`${question} [y/N] `));
}

/** Asks without showing what is typed. With no terminal, it takes `known`, or else what is piped in. Empty for none. */
export async function askForSecret(name: string, known: string | undefined): Promise<string> {
  if (process.stdin.isTTY) {
    const typed = askThrough(new Writable({ write: (_text, _encoding, done) => done() }), '');
    process.stderr.write(
      `Paste ${name}. It is not shown${known ? '; Enter takes the one that this machine has' : ''}: `,
    );
    return (await typed.finally(() => process.stderr.write('\n'))) || (known ?? '');
  }
  if (known) return known;
  // A caller may leave the pipe open, with nothing to say.
  const timer = setTimeout(() => process.stdin.destroy(), PIPE_WAIT_MS);
  return (
    await readAll(process.stdin)
      .catch(() => '')
      .finally(() => clearTimeout(timer))
  ).trim();
}
