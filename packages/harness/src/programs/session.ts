import type { CommandOutcome } from '@open-autonomy/runtime';
import { accessForProgram, runConfined } from '../process/run-confined.ts';
import { checked, isResultFault } from '../result.ts';
import type { ModelAccess, Run } from '../run.ts';

/** Runs a program that prints one JSON event a line, and journals all that it prints. */
export function runWithEvents<Event>(
  run: Run,
  model: ModelAccess,
  program: string,
  { args, env, input }: { args: string[]; env: Record<string, string>; input: string },
  onEvent: (event: Event) => void,
): Promise<CommandOutcome> {
  let unparsed = '';
  const onLine = (line: string, stream: string): void => {
    const event = stream === 'stdout' ? parseObject(line) : undefined;
    if (event) {
      run.journal('event', { event });
      onEvent(event as Event);
    } else {
      run.journal('output', { stream, text: line });
      unparsed = `${unparsed}\n${run.redact(line)}`.slice(-4000);
    }
  };
  return runConfined(
    run,
    program,
    args,
    { cwd: run.workspace, env, input, signal: run.signal, onLine },
    accessForProgram(run, model),
  ).then(({ exitCode }) => ({ exitCode, output: unparsed.trim() }));
}

/** A missing or invalid result would waste the work before it, so the same session gets one chance to mend it. */
export async function withOneCorrection(run: Run, say: (message: string) => Promise<unknown>): Promise<unknown> {
  try {
    return checked(run, await say(run.prompt));
  } catch (error) {
    if (!isResultFault(error)) throw error;
    const text = `${error.message}\nGive your whole result now, in the form that was asked for.`;
    run.journal('correction', { text });
    return say(text);
  }
}

/** The run's environment without variables that would redirect or reconfigure the program. */
export function environmentWithout(run: Run, names: RegExp): Record<string, string> {
  return Object.fromEntries(Object.entries(run.env).filter(([name]) => !names.test(name)));
}

function parseObject(line: string): object | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

/** For a program whose result is its last message. */
export function instructionsForMessage({ instructions, resultSchema }: Run): string {
  const howToEnd = 'Your last message must be your result and nothing else: one JSON object that matches this schema.';
  return [instructions, howToEnd, JSON.stringify(resultSchema)].join('\n\n');
}
