import { Argument, type Command, Option } from 'commander';
import type { CompileFlags, Format } from '../compile/run.ts';

const PROFILE = 'a built-in profile (self-driving, review-only, docs, hello), or a folder with an ir.yml';

export function addCompileCommands(program: Command): void {
  program
    .command('compile')
    .description('Write a profile into a repository: workflows, skills, policy and the runtime')
    .argument('<profile>', PROFILE)
    .addArgument(
      new Argument('<target>', 'where the agents run; github means gh-actions').choices([
        'gh-actions',
        'github',
        'local',
      ]),
    )
    .argument('[dir]', 'the repository; without it, the files are only listed')
    .option('--dry-run', 'show what would change, and write nothing')
    .addOption(
      new Option('--check', 'fail if the repository does not match the profile').conflicts(['force', 'dryRun']),
    )
    .option('--force', 'replace generated files that were edited, or that someone else wrote')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      `
Examples:
  open-autonomy compile self-driving gh-actions .
  open-autonomy compile ./my-profile local . --dry-run
  open-autonomy compile self-driving gh-actions . --check`,
    )
    .action(
      async (profile: string, target: string, named: string | undefined, flags: CompileFlags, command: Command) => {
        const dir: string | undefined = named ?? command.opts().dir;
        if (dir === '' || (flags.check && dir === undefined))
          command.error("error: name the repository's folder, such as `.`");
        const { runCompile } = await import('../compile/run.ts');
        await runCompile(profile, target === 'local' ? target : 'gh-actions', dir, flags);
      },
    );

  program
    .command('validate')
    .description('Check a profile, and report every fault with its position')
    .argument('<profile>', PROFILE)
    .addOption(
      new Option('--format <format>', 'github prints annotations').choices(['text', 'json', 'github']).default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .addHelpText(
      'after',
      `
Examples:
  open-autonomy validate ./my-profile
  open-autonomy validate ./my-profile --format github`,
    )
    .action(async (profile: string, { format }: { format: Format }) => {
      const { runValidate } = await import('../compile/run.ts');
      await runValidate(profile, format);
    });
}
