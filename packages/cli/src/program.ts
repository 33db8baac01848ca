import { Command } from 'commander';
import { addAdoptCommands } from './commands/adopt.ts';
import { addAuditCommands } from './commands/audit.ts';
import { addCompileCommands } from './commands/compile.ts';
import { addGoalCommands } from './commands/goals.ts';
import { addLocalCommands } from './commands/local.ts';
import { addProxyCommands } from './commands/proxy.ts';
import { addSetupCommands } from './commands/setup.ts';
import { addSimulateCommands } from './commands/simulate.ts';
import { VERSION } from './package-files.ts';

export function createProgram(): Command {
  const program = new Command('open-autonomy')
    .description('Compile a profile into a repository that triages, develops, reviews and merges its own safe changes')
    .version(VERSION)
    .addHelpText(
      'after',
      `
Examples:
  open-autonomy init
  open-autonomy compile self-driving gh-actions .
  open-autonomy simulate`,
    );
  addAdoptCommands(program);
  addCompileCommands(program);
  addSimulateCommands(program);
  addSetupCommands(program);
  addAuditCommands(program);
  addLocalCommands(program);
  addGoalCommands(program);
  addProxyCommands(program);
  return program;
}
