import { join } from 'node:path';
import { repeatable, wholeNumber } from '@open-autonomy/cli/options';
import { runProgram } from '@open-autonomy/cli/run-program';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type Flags, runLive, runMutation, runOffline, runScore, runTeardown } from './run.ts';

interface Modes {
  live?: boolean;
  score?: boolean;
  teardown?: boolean;
  mutate?: string | true;
}

const MODES = ['live', 'score', 'teardown', 'mutate'];

function mode(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts([...MODES.filter((name) => name !== option.name()), 'repeat', 'scenario', 'substrate']);
}

function cents(text: string): number {
  if (/^\d{1,5}(?:\.\d\d?)?$/.test(text) && Number(text) > 0) return Math.round(Number(text) * 100);
  throw new InvalidArgumentError('Give dollars, such as 10 or 2.50.');
}

const program = new Command('bun bin/bench.ts')
  .description('Measure a profile on a workload: on the simulator, or on a disposable GitHub repository')
  .addOption(repeatable('--workload <workload>', 'a name, a folder or `all`; by default self-driving-conformance'))
  .addOption(repeatable('--profile <profile>', 'a name or a folder; by default self-driving'))
  .addOption(
    new Option('--substrate <substrate>', 'where the agents run')
      .choices(['gh-actions', 'local'])
      .default('gh-actions'),
  )
  .addOption(repeatable('--scenario <id>', 'run only this scenario'))
  .option('--quick', 'run the jobs in this process, except in the scenarios that need processes of their own')
  .option('--repeat <times>', 'run each cell this often, for a distribution', wholeNumber(100), 1)
  .option('--model <name>', "use this real model, with the provider's key from the environment or the live proxy")
  .option('--judge <name>', 'have this model score the rubric, with your own key')
  .addOption(
    new Option('--budget <dollars>', 'the most that a repository may spend').argParser(cents).default(1000, '10'),
  )
  .addOption(mode('--live', 'create, provision, fund and seed a repository on GitHub'))
  .addOption(mode('--score', 'grade the repository'))
  .addOption(mode('--teardown', 'refund what is left, and delete the repository if the bench created it'))
  .addOption(mode('--mutate [gate]', 'take out each main gate in turn, and see a scenario go red'))
  .option('--repo <repo>', '[HOST/]OWNER/REPO')
  .option('--funder <account>', 'grant the budget from this account of the proxy, and give the rest back to it')
  .option('--out <folder>', 'where the JSON and the page go', join(PACKAGE_ROOT, 'bench/results'))
  .option('--json', 'print the result as JSON')
  .addHelpText(
    'after',
    `
Examples:
  bun bin/bench.ts --workload self-driving-conformance
  bun bin/bench.ts --workload feature --workload refactor --repeat 3
  bun bin/bench.ts --live --workload feature --budget 5
  bun bin/bench.ts --score --repo acme/open-autonomy-bench-feature-1a2b3c --judge claude-sonnet-4-6`,
  )
  .action((flags: Flags & Modes, command: Command) => {
    if ((flags.score || flags.teardown) && !flags.repo)
      command.error('error: name the repository with --repo OWNER/REPO');
    if (flags.repo && !(flags.live || flags.score || flags.teardown))
      command.error('error: --repo goes with --live, --score or --teardown');
    if (flags.mutate) return runMutation(flags, flags.mutate);
    return (flags.live ? runLive : flags.score ? runScore : flags.teardown ? runTeardown : runOffline)(flags);
  });

await runProgram(program);
