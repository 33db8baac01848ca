import type { AuditFlags } from '@open-autonomy/operator/audit/trail';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ReportFlags } from '../audit/report.ts';
import type { StatusFlags } from '../audit/status.ts';
import type { BacktestFlags } from '../backtest/run.ts';
import { inRepository, repeatable, wholeNumber } from './options.ts';

const REPO = "[HOST/]OWNER/REPO on GitHub; by default the clone's own";
const AS_JSON = 'print the result as JSON';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError('Give a port, such as 8080.');
}

export function addAuditCommands(program: Command): void {
  inRepository(
    program,
    'dashboard',
    'Serve a page, on this machine only, with what waits for you and what the agents do',
    'dashboard',
    'dashboard acme/app acme/docs',
  )
    .argument('[repos...]', 'repositories on GitHub, each as [HOST/]OWNER/REPO')
    .addOption(repeatable('-R, --repo <repo>', REPO))
    .option('--port <port>', 'by default, one that is free', parsePort)
    .action(async (repos: string[], flags) => {
      await (await import('../dashboard/run.ts')).runDashboard([...repos, ...flags.repo], flags);
    });

  program
    .command('backtest')
    .description("Show what the policy would have done with the repository's own commits; it changes nothing")
    .argument('[dir]', 'the repository', '.')
    .option('--commits <number>', 'how many of the newest', wholeNumber(100_000), 100)
    .option('--prove', 'also run the checks of each commit, in the sandbox')
    .addOption(repeatable('--test <command>', 'with --prove: a check, in place of those found'))
    .option('--json', AS_JSON)
    .option('--report <file>', 'write the result as one HTML page')
    .addHelpText(
      'after',
      '\nExamples:\n  open-autonomy backtest\n  open-autonomy backtest ../app --commits 20 --prove --test "make test"',
    )
    .action(async (dir: string, flags: BacktestFlags) => {
      await (await import('../backtest/run.ts')).runBacktest(dir, flags);
    });

  inRepository(
    program,
    'status',
    'Show what is running, queued and stuck, or compare several repositories',
    'status',
    'status acme/app acme/docs --json',
  )
    .argument('[repos...]', 'repositories to compare, each as [HOST/]OWNER/REPO')
    .addOption(repeatable('-R, --repo <repo>', REPO))
    .option('--json', AS_JSON)
    .action(async (repos: string[], flags: StatusFlags) => {
      await (await import('../audit/status.ts')).runStatus({ ...flags, repo: [...repos, ...flags.repo] });
    });

  inRepository(
    program,
    'why',
    'Tell the chain of decisions about an item, a run or a commit',
    'why 7',
    'why 3f9c2ab',
    'why run:1234567890 --json',
  )
    .argument('<item>', 'the number of an issue or pull request, a commit, or run:ID')
    .option('-R, --repo <repo>', REPO)
    .option('--json', AS_JSON)
    .action(async (subject: string, flags: AuditFlags) => {
      await (await import('../audit/why.ts')).runWhy(subject, flags);
    });

  inRepository(
    program,
    'report',
    'Sum up cost, retries, skips, escalations, open pull requests and pauses',
    'report',
    'report --days 30 --json',
    'report --proof',
    'report --trust',
  )
    .option('--days <days>', 'how far back to look', wholeNumber(36_500), 7)
    .option('--proof', 'instead, map each roadmap item to its recorded evidence; fails if a done item has none')
    .option(
      '--trust',
      "instead, show by folder what became of the agents' proposals, and the policy that this supports",
    )
    .addOption(
      new Option('--html <file>', "instead, write the dashboard's figures as one page").conflicts([
        'proof',
        'trust',
        'index',
        'json',
      ]),
    )
    .option('--index', 'instead, list the records by issue, pull request, run and commit, as JSON')
    .option('-R, --repo <repo>', REPO)
    .option('--json', AS_JSON)
    .action(async (flags: ReportFlags) => {
      await (await import('../audit/report.ts')).runReport(flags);
    });
}
