import { lstat, readFile } from 'node:fs/promises';
import { describeError, type Run, RunEnded } from './run.ts';

const MAX_RESULT_BYTES = 1_000_000;

/** Returns the result if it is there and valid. No harness is taken at its word. */
export function checked(run: Run, result: unknown): unknown {
  if (result === undefined) throw new RunEnded('no_result', 'The agent ended without a result.');
  const faults = run.checkResult(result);
  if (faults.length > 0) throw new RunEnded('invalid_result', `The result is not valid: ${faults.join('; ')}`);
  return result;
}

/** Undefined when there is no such file, or it is blank. */
export async function readResultFile(file: string): Promise<unknown> {
  const stats = await lstat(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_RESULT_BYTES) {
    throw new RunEnded('invalid_result', `The result must be a plain file of at most ${MAX_RESULT_BYTES} bytes.`);
  }
  const text = new TextDecoder().decode(await readFile(file));
  if (text.trim() === '') return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RunEnded('invalid_result', `The result is not JSON in UTF-8: ${describeError(error)}`);
  }
}

/** The result in a message that is one JSON object, bare or in a closing code block. */
export function resultInMessage(message: string): unknown {
  const text = message.trim();
  const json = text.endsWith('\n```')
    ? text
        .slice(0, -4)
        .split(/^```(?:json)?\r?$/im)
        .at(-1)
        ?.trim()
    : text;
  if (!json?.startsWith('{')) return undefined;
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new RunEnded('invalid_result', `The result is not JSON: ${describeError(error)}`);
  }
}

export function isResultFault(error: unknown): error is RunEnded {
  return error instanceof RunEnded && (error.ending === 'no_result' || error.ending === 'invalid_result');
}
