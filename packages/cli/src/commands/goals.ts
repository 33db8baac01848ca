import type { Command } from 'commander';
import { inRepository, passEnv, wholeNumber } from './options.ts';

const goals = (): Promise<typeof import('../goals/goals.ts')> => import('../goals/goals.ts');

export function addGoalCommands(program: Command): void {
  const group = program
    .command('goals')
    .description('manage and measure the goals in GOALS.md')
    .addHelpText('after', '\nExamples:\n  open-autonomy goals init\n  open-autonomy goals measure');

  inRepository(group, 'init', "write GOALS.md and PROGRAM.md from the repository's own checks", 'goals init')
    .option('-y, --yes', 'ask nothing')
    .action(async (options) => (await import('../goals/goals-init.ts')).initGoals(options));

  inRepository(
    group,
    'measure [goals...]',
    'run the checks; exits with 1 unless all pass',
    'goals measure',
    'goals measure tests --commit main',
  )
    .option('--commit <commit>', 'measure a fresh checkout of this commit, not the working tree')
    .addOption(passEnv())
    .option('--json', 'print JSON')
    .action(async (names, options) => (await goals()).measure(names, options));

  inRepository(group, 'add <name>', 'add a goal', 'goals add tests --check "make test" --weight 10')
    .requiredOption('--check <command>', 'exits with 0 when the goal is met')
    .option('--weight <number>', 'how much it matters, from 1 to 100', wholeNumber(100), 5)
    .option('--timeout <minutes>', 'how long the check may take (default: 10)', wholeNumber(360))
    .option('--description <text>', 'what the developer should know')
    .action(async (name, options) => (await goals()).add(name, options));

  inRepository(group, 'remove <name>', 'remove a goal', 'goals remove tests').action(async (name, options) =>
    (await goals()).remove(name, options),
  );

  inRepository(
    group,
    'prioritize <name>',
    'make a goal the heaviest, or set its weight',
    'goals prioritize tests',
    'goals prioritize tests 3',
  )
    .argument('[weight]', 'from 1 to 100', wholeNumber(100))
    .action(async (name, weight, options) => (await goals()).prioritize(name, weight, options));

  inRepository(group, 'prune', 'find the goals whose check can no longer run', 'goals prune', 'goals prune --apply')
    .option('--apply', 'remove them')
    .addOption(passEnv())
    .option('--json', 'print JSON')
    .action(async (options) => (await goals()).prune(options));

  inRepository(
    group,
    'validate [file]',
    'read GOALS.md and PROGRAM.md, and list the goals or the faults',
    'goals validate',
  )
    .option('--json', 'print JSON')
    .action(async (file, options) => (await goals()).validateGoals(file, options));
}
