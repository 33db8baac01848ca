import { UserError } from '@open-autonomy/core/user-error';
import { type Command, CommanderError } from 'commander';

const WRONG_INPUT = 1;
const WRONG_USAGE = 2;
const NO_SPACE = /\b(?:ENOSPC|EDQUOT)\b|No space left on device/;

function throwInsteadOfExiting(command: Command): Command {
  for (const child of command.commands) throwInsteadOfExiting(child);
  return command.exitOverride().showHelpAfterError('(add --help for usage and examples)');
}

/** Anything but bad input or a refusal by the system is a bug of ours, and keeps its stack. */
function toExitCode(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (!(error instanceof UserError || (error instanceof Error && ('syscall' in error || NO_SPACE.test(error.message)))))
    throw error;
  console.error(
    NO_SPACE.test(error.message)
      ? `The disk is full. Free some space, and run this again. (${error.message})`
      : error.message,
  );
  return WRONG_INPUT;
}

export async function runProgram(program: Command): Promise<void> {
  // A reader that has gone, as `head` does, is no reason to leave work half done.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exitCode = toExitCode(error);
  });
  process.stderr.on('error', () => {});
  process.on('uncaughtException', (error) => {
    const isOfTheSystem = 'syscall' in error;
    if (!isOfTheSystem) console.error(error);
    process.exit(isOfTheSystem ? toExitCode(error) : 1);
  });
  try {
    await throwInsteadOfExiting(program).parseAsync();
  } catch (error) {
    process.exitCode = toExitCode(error);
  }
}
