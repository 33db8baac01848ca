import { UserError } from '@open-autonomy/core/user-error';
import { type Command, CommanderError } from 'commander';

const WRONG_INPUT = 1;
const WRONG_USAGE = 2;

function throwInsteadOfExiting(command: Command): Command {
  for (const child of command.commands) throwInsteadOfExiting(child);
  return command.exitOverride().showHelpAfterError('(add --help for usage and examples)');
}

/** Anything but bad input or a refusal by the system is a bug of ours, and keeps its stack. */
function toExitCode(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  if (!(error instanceof UserError || (error instanceof Error && 'syscall' in error))) throw error;
  console.error(error.message);
  return WRONG_INPUT;
}

export async function runProgram(program: Command): Promise<void> {
  try {
    await throwInsteadOfExiting(program).parseAsync();
  } catch (error) {
    process.exitCode = toExitCode(error);
  }
}
