import { createInterface } from 'node:readline/promises';
import { UserError } from '@open-autonomy/core';

/** The one question that `init` may need. An empty answer leaves the checks for later. */
export async function askForTests(): Promise<string[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    const answer = await terminal.question(
      'No tests were found. Which command must every change pass? (Enter for none) ',
    );
    return answer.trim() ? [answer.trim()] : [];
  } catch (error) {
    if (error instanceof Error && error.name === 'AbortError') throw new UserError('Nothing was written.');
    throw error;
  } finally {
    terminal.close();
  }
}
