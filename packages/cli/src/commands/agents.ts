import type { Command } from 'commander';
import { inRepository } from './options.ts';

function withCompileOptions(command: Command): Command {
  return command
    .option('--dry-run', 'show what would change, and write nothing')
    .option('--force', 'replace generated files that were edited, or that someone else wrote')
    .option('--json', 'print the result as JSON');
}

export function addAgentCommands(program: Command): void {
  withCompileOptions(
    inRepository(
      program,
      'add [names...]',
      'Add agents from the catalogue, or start one of your own, and compile',
      'add --list',
      'add docs-keeper',
      'add --new translator',
    ),
  )
    .option('--list', 'show the catalogue')
    .option('--new', 'start an agent of this name, with a skill and a scenario')
    .action(async (names: string[], options, command: Command) => {
      if (options.list) return (await import('../agents/list.ts')).listCatalogue(options);
      if (names.length === 0 || (options.new && names.length > 1))
        command.error('error: name an agent. `open-autonomy add --list` shows them.');
      await (await import('../agents/change.ts')).addAgents(names, options);
    });

  withCompileOptions(inRepository(program, 'remove <names...>', 'Remove agents, and compile', 'remove mentor')).action(
    async (names: string[], options) => (await import('../agents/change.ts')).removeAgents(names, options),
  );
}
