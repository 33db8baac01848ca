import { findRoot } from '@open-autonomy/install/find-root';
import type { Command } from 'commander';
import type { DoctorFlags } from '../setup/doctor.ts';
import type { ProvisionFlags } from '../setup/provision.ts';

const DIR = 'a clone of the repository';
const REPO = "[HOST/]OWNER/REPO; by default GH_REPO, or the clone's remote";
const LOGIN = 'The login is that of gh: GH_TOKEN, GH_ENTERPRISE_TOKEN with GH_HOST, or `gh auth login`.';

export function addSetupCommands(program: Command): void {
  program
    .command('provision')
    .description('Create or reconcile the GitHub repository: labels, variables, protection and Actions settings')
    .argument('[dir]', DIR, '.')
    .option('-R, --repo <repo>', REPO)
    .option('--file <file>', 'by default .open-autonomy/provision.json or provision.json, if there is one')
    .option('--proxy-url <url>', 'the address of the model proxy')
    .option('--new-key', "ask for the provider's key or identifiers though they are stored")
    .option('--no-trial', 'call no model, and start no job on GitHub to see that the checks can fail')
    .option('--protect', "have GitHub require the merge gate's checks on the default branch")
    .option('--dry-run', 'show the plan, and change nothing')
    .option('-y, --yes', 'do not ask; without a terminal it never does')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      `
${LOGIN}
With model_access: identity, it prints the trust rule for the provider, asks for the identifiers, and has a job try
them. With model_access: key, it asks for the provider's key, tries it, and stores it as a secret. Without a terminal
it takes each from its variable, such as ANTHROPIC_API_KEY, or from \`model setup\`, and a key also from standard input.

Examples:
  open-autonomy provision --dry-run
  open-autonomy provision --proxy-url https://proxy.example.com --protect
  open-autonomy provision --repo acme/new-app --yes`,
    )
    .action(async (dir: string, flags: ProvisionFlags) => {
      const { runProvision } = await import('../setup/provision.ts');
      await runProvision(findRoot(dir), flags);
    });

  program
    .command('doctor')
    .description('Check that agents can work here, and give the fix for whatever is missing')
    .argument('[dir]', DIR, '.')
    .option('-R, --repo <repo>', REPO)
    .option('--json', 'print the report as JSON')
    .addHelpText(
      'after',
      `
${LOGIN}
With MODEL_PROXY_URL and MODEL_PROXY_ADMIN_TOKEN set, it also checks the proxy's trust, funds and prices.

Examples:
  open-autonomy doctor
  open-autonomy doctor --repo acme/app --json`,
    )
    .action(async (dir: string, flags: DoctorFlags) => {
      const { runDoctor } = await import('../setup/doctor.ts');
      await runDoctor(findRoot(dir), flags);
    });
}
