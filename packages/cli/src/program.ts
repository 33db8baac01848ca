import { statSync } from 'node:fs';
import { UserError } from '@open-autonomy/core/user-error';
import { VERSION } from '@open-autonomy/install/package-files';
import { Command } from 'commander';
import { addAdoptCommands } from './commands/adopt.ts';
import { addAgentCommands } from './commands/agents.ts';
import { addAuditCommands } from './commands/audit.ts';
import { addChatCommands } from './commands/chat.ts';
import { addCompileCommands } from './commands/compile.ts';
import { addGoalCommands } from './commands/goals.ts';
import { addKnowledgeCommands } from './commands/knowledge.ts';
import { addLocalCommands } from './commands/local.ts';
import { addModelCommands } from './commands/model.ts';
import { addProxyCommands } from './commands/proxy.ts';
import { addSetupCommands } from './commands/setup.ts';
import { addSimulateCommands } from './commands/simulate.ts';

/**
 * Gives `-C` to every command that lacks it. The command then runs as if it were started in that folder, as git does.
 */
function takeFolder(command: Command): void {
  for (const child of command.commands) takeFolder(child);
  if (command.commands.length > 0 || command.options.some(({ short }) => short === '-C')) return;
  command.option('-C, --dir <folder>', 'run as if started in this folder').hook('preAction', () => {
    const { dir } = command.opts();
    if (dir === undefined) return;
    if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory())
      throw new UserError(`-C ${dir}: there is no such folder.`);
    process.chdir(dir);
    command.setOptionValue('dir', '.');
  });
}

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
  addAgentCommands(program);
  addCompileCommands(program);
  addSimulateCommands(program);
  addSetupCommands(program);
  addModelCommands(program);
  addAuditCommands(program);
  addLocalCommands(program);
  addChatCommands(program);
  addKnowledgeCommands(program);
  addGoalCommands(program);
  addProxyCommands(program);
  takeFolder(program);
  return program;
}
