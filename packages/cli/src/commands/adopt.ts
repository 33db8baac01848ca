import { MODEL_ACCESS } from '@open-autonomy/core';
import { findRootToInstallIn, openRoot } from '@open-autonomy/install/find-root';
import { FEDERATED } from '@open-autonomy/providers';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { InitFlags } from '../init/run.ts';
import type { UninstallFlags } from '../uninstall/run.ts';
import type { UpgradeFlags } from '../upgrade/run.ts';

function notBlank(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It is empty.');
  return value;
}

export function addAdoptCommands(program: Command): void {
  program
    .command('init')
    .description('Set a repository up: find its tests, write its policy, and compile')
    .argument('[dir]', "the repository's root", notBlank, '.')
    .option(
      '--profile <profile>',
      'review-only, docs, self-driving (the default), or a folder with an ir.yml',
      notBlank,
    )
    .addOption(
      new Option('--agents <names>', 'install only these, with the reviewers that they need; `add --list` shows them')
        .argParser((names) => notBlank(names.replaceAll(',', ' ')).trim().split(/\s+/))
        .conflicts('copyProfile'),
    )
    .addOption(
      new Option('--target <target>', 'where the agents run (default: gh-actions)').choices([
        'gh-actions',
        'github',
        'local',
      ]),
    )
    .option('--level <level>', 'audit-only, pm-comment, review-only, develop-only or auto-merge', notBlank)
    .option(
      '--test <command>',
      'a command for `ci.commands`, which every change must pass; a first `init` then looks for no others; repeat it for several',
      (command: string, earlier: string[] = []) => [...earlier, notBlank(command)],
    )
    .addOption(
      new Option(
        '--model-access <way>',
        "on GitHub: the job's own identity, your provider's key as a secret, or a model proxy that you host (default: proxy)",
      ).choices(MODEL_ACCESS),
    )
    .addOption(
      new Option('--provider <name>', 'whose usual model the agents use (default: anthropic)').choices(FEDERATED),
    )
    .option('--copy-profile', 'copy the profile into .open-autonomy/profiles/, to edit its agents')
    .option('--from-ci', 'read your CI again, and update the jobs of the checks that it has changed')
    .option('--verify', 'run the checks on a copy and in the sandbox, and then with its source broken on purpose')
    .option('-y, --yes', 'ask nothing')
    .option('--dry-run', 'show what would change, and write nothing')
    .option('--force', 'replace generated files that were edited, or that someone else wrote')
    .option('--json', 'ask nothing, and print the result as JSON')
    .addHelpText(
      'after',
      `
Examples:
  open-autonomy init --model-access identity --provider bedrock
  open-autonomy init --model-access key
  open-autonomy init ../app --test "make deps" --test "make test" --level pm-comment
  open-autonomy init --agents developer,reviewer`,
    )
    .action(async (dir: string, flags: InitFlags, { args }: Command) => {
      const { runInit } = await import('../init/run.ts');
      await runInit(args.length > 0 ? openRoot(dir) : findRootToInstallIn(), flags);
    });

  program
    .command('upgrade')
    .description('Recompile an installation with this release, keeping your edits; alone, it only shows the changes')
    .option('--profile <profile>', 'in place of the profile that the installation records', notBlank)
    .option('--target <dir>', "the repository's root", notBlank, '.')
    .option('--apply', 'write the changes')
    .addOption(
      new Option('--pr', 'open a pull request against the default branch, and leave this checkout alone').conflicts(
        'apply',
      ),
    )
    .option('--repo <repo>', 'with --pr: OWNER/REPO, in place of the git remote', notBlank)
    .option('--force', 'replace generated files that were edited, or go back to an older release')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      `
Examples:
  open-autonomy upgrade
  open-autonomy upgrade --apply
  open-autonomy upgrade --pr --repo acme/app`,
    )
    .action(async (flags: UpgradeFlags, command: Command) => {
      if (flags.repo && !flags.pr) command.error('error: --repo needs --pr');
      const { runUpgrade } = await import('../upgrade/run.ts');
      await runUpgrade({ ...flags, target: openRoot(flags.target) });
    });

  program
    .command('uninstall')
    .description('Remove what open-autonomy wrote, and keep what you edited; it shows the plan first')
    .argument('[dir]', "the repository's root", notBlank, '.')
    .option('--remote', 'also undo `provision` on GitHub')
    .option('--delete-log', 'also delete the decision log: here, and with --remote on GitHub')
    .option('-R, --repo <repo>', 'with --remote: OWNER/REPO, in place of the git remote', notBlank)
    .option('-y, --yes', 'do not ask')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', '\nExamples:\n  open-autonomy uninstall\n  open-autonomy uninstall --remote --yes')
    .action(async (dir: string, flags: UninstallFlags) => {
      const { runUninstall } = await import('../uninstall/run.ts');
      await runUninstall(openRoot(dir), flags);
    });
}
