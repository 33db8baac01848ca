import { type Command, CommanderError } from 'commander';
import { createProgram } from './program.ts';

const WRONG_INPUT = 1;
const WRONG_USAGE = 2;

function throwInsteadOfExiting(command: Command): Command {
  for (const child of command.commands) throwInsteadOfExiting(child);
  return command.exitOverride().showHelpAfterError('(add --help for usage and examples)');
}

/** Anything but bad input or a refusal by the system is a bug of ours, and keeps its stack. */
async function exitCodeOf(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  const { UserError } = await import('@open-autonomy/core');
  if (!(error instanceof UserError || (error instanceof Error && 'syscall' in error))) throw error;
  console.error(error.message);
  return WRONG_INPUT;
}

try {
  await throwInsteadOfExiting(createProgram()).parseAsync();
} catch (error) {
  process.exitCode = await exitCodeOf(error);
}
