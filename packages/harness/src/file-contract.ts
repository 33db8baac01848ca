import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Access, CommandOutcome } from '@open-autonomy/runtime';
import { runConfined } from './process/run-confined.ts';
import { readResultFile } from './result.ts';
import { type Run, RunEnded } from './run.ts';

export interface ContractProgram {
  /** What a person calls it, such as "The script". */
  title: string;
  program: string;
  args: string[];
  env?: Record<string, string>;
  input?: string;
  access: Partial<Access>;
}

/** Runs a program that reads its task from files and writes its result to one. Undefined when it wrote none. */
export async function runWithFiles(
  run: Run,
  { title, program, args, env, input, access }: ContractProgram,
): Promise<unknown> {
  const files = {
    AUTONOMY_PROMPT_FILE: await scratchFile(run, 'prompt.md', run.prompt),
    AUTONOMY_INSTRUCTIONS_FILE: await scratchFile(run, 'instructions.md', run.instructions),
    AUTONOMY_SCHEMA_FILE: await scratchFile(run, 'result.schema.json', JSON.stringify(run.resultSchema)),
    AUTONOMY_RESULT_FILE: resultFile(run),
    AUTONOMY_IMAGE_FILES: (await imageFiles(run)).join('\n'),
  };
  const outcome = await runConfined(
    run,
    program,
    args,
    {
      cwd: run.workspace,
      env: { ...run.env, ...env, ...files },
      signal: run.signal,
      input,
      onLine: lineJournal(run),
    },
    access,
  );
  if (outcome.exitCode !== 0) throw crashed(title, outcome);
  return readResultFile(files.AUTONOMY_RESULT_FILE);
}

/** Lines are redacted one by one, so the lines of a private key are first put back together. */
function lineJournal(run: Run): (line: string, stream: string) => void {
  const held = new Map<string, string>();
  return (line, stream) => {
    const text = (held.get(stream) ?? '') + line;
    held.delete(stream);
    const insideKey = /-----BEGIN [A-Z ]*PRIVATE KEY/.test(text) && !text.includes('-----END') && text.length < 20_000;
    if (insideKey) held.set(stream, `${text}\n`);
    else run.journal('output', { stream, text });
  };
}

export function resultFile(run: Run): string {
  return join(run.scratch, 'result.json');
}

export async function scratchFile(run: Run, name: string, content: string | Uint8Array): Promise<string> {
  const file = join(run.scratch, name);
  // Code in the sandbox may have left a link of that name.
  await writeFile(file, content, { mode: 0o600, flag: 'wx' });
  return file;
}

export function imageFiles(run: Run): Promise<string[]> {
  return Promise.all(
    (run.images ?? []).map(({ mediaType, bytes }, at) =>
      scratchFile(run, `image-${at + 1}.${mediaType.replace('image/', '')}`, bytes),
    ),
  );
}

export function crashed(title: string, { exitCode, output }: CommandOutcome): RunEnded {
  const how = exitCode === undefined ? 'was ended by a signal' : `exited with code ${exitCode}`;
  return new RunEnded('crashed', `${title} ${how}.\n${output}`.trim());
}
