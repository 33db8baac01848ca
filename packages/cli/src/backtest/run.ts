import { existsSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  describeInstallation,
  folderReader,
  hasCheckJobs,
  type Installation,
  listCheckCommands,
  loadInstallation,
  loadProfile,
  MANIFEST_PATH,
  type Policy,
  plural,
  resolvePolicy,
  UserError,
  variableLayers,
} from '@open-autonomy/core';
import { paragraphs } from '@open-autonomy/gates';
import { gitIn } from '@open-autonomy/git';
import { findProfile } from '@open-autonomy/install/compile/find-profile';
import { detectToolchains } from '@open-autonomy/install/init/detect';
import { listNodeInstall } from '@open-autonomy/install/init/detect-node';
import { openProject } from '@open-autonomy/install/init/project';
import { VERSION } from '@open-autonomy/install/package-files';
import { describeForecast, forecastMonth } from '@open-autonomy/simulation/backtest/forecast';
import { replay } from '@open-autonomy/simulation/backtest/replay';
import { summariseBacktest } from '@open-autonomy/simulation/backtest/summary';
import { findCheckout } from '@open-autonomy/substrate-local';

import { columns, show } from '../terminal/output.ts';
import { prepareReport } from '../terminal/report-file.ts';
import { untilInterrupted } from '../terminal/signals.ts';
import { withProver } from './prover.ts';
export interface BacktestFlags {
  commits: number;
  prove?: boolean;
  test: string[];
  json?: boolean;
  report?: string;
}

/** The repository's own installation, or the one that `init` would give it. */
async function findInstallation(root: string, tests: string[]): Promise<Installation> {
  const withChecks = (installation: Installation, ci: Partial<Policy['ci']>): Installation => ({
    ...installation,
    policy: { ...installation.policy, ci: { ...installation.policy.ci, ...ci } },
  });
  const given = tests.length > 0 ? { commands: tests } : {};
  if (existsSync(join(root, MANIFEST_PATH)))
    return withChecks(await loadInstallation(folderReader(root), process.env), given);
  const { profile } = await loadProfile(findProfile('self-driving'));
  const project = openProject(root);
  const fresh = describeInstallation(
    VERSION,
    profile,
    resolvePolicy(profile.box, ...variableLayers(process.env, profile.agents)),
  );
  if (tests.length > 0) {
    const setup = existsSync(join(root, 'node_modules')) ? [] : listNodeInstall(project, tests);
    return withChecks(fresh, { setup, ...given });
  }
  const toolchains = detectToolchains(project);
  return withChecks(fresh, {
    setup: toolchains.flatMap(({ setup }) => setup),
    commands: toolchains.flatMap(({ commands }) => commands),
  });
}

export async function runBacktest(dir: string, flags: BacktestFlags): Promise<void> {
  const checkout = await findCheckout(dir);
  const git = gitIn(checkout.root);
  if ((await git(['rev-parse', '--quiet', '--verify', 'HEAD^'], { allow: [1, 128] })).code !== 0)
    throw new UserError(
      `${dir} has no history to test: that takes two commits. If it is a shallow clone, run \`git fetch --unshallow\`.`,
    );
  if (flags.report !== undefined) prepareReport(flags.report);
  const installation = await findInstallation(checkout.root, flags.test);
  if (flags.prove && !hasCheckJobs(installation.policy))
    throw new UserError('No check was found to run. Name one: --test "make test"');
  const page =
    flags.report === undefined
      ? undefined
      : (await import('@open-autonomy/dashboard/backtest')).startBacktestPage(flags.commits);
  const see = page?.add;
  const commits = flags.prove
    ? await untilInterrupted((signal) =>
        withProver(checkout, installation, signal, (prove) => replay(git, installation, flags.commits, { prove, see })),
      )
    : await replay(git, installation, flags.commits, { see });
  const heading = `The last ${plural(commits.length, 'commit')} of ${basename(checkout.root)}, at the level auto-merge`;
  const note = `Each is taken as an agent's proposal that passed its review. ${flags.prove ? `The checks were: ${listCheckCommands(installation.policy, 'commands').join('; ')}` : 'The checks were not run, so the share that would merge is an upper bound. Add --prove to run them.'}`;
  const tables = summariseBacktest(commits);
  const forecast = await forecastMonth(git, installation, true);
  const bill = forecast ? describeForecast(forecast) : '';
  const besides = tables.slice(1).map(({ title, rows }) => ({ title: title.toLowerCase(), rows }));
  if (flags.report !== undefined)
    writeFileSync(flags.report, page?.finish({ heading, note, forecast: bill, tables: besides }) ?? '');
  const listed = commits.map(({ sha, subject, outcome, concerns, proof, evidence }) => ({
    sha,
    subject,
    outcome,
    reasons: concerns.map(({ reason }) => reason),
    proof,
    ...(evidence && {
      failing_tests: evidence.failing,
      tests_ran: evidence.ran ?? null,
      weakened: evidence.weakened,
      old_tests_log: evidence.oldTests === 'pass' ? null : (evidence.log ?? null),
      hunks: evidence.hunks,
    }),
  }));
  const next =
    flags.report === undefined
      ? 'For each commit and its reasons, add --report FILE or --json.'
      : `The page is at ${resolve(flags.report)}`;
  show(flags, { commits: listed, upper_bound: !flags.prove, forecast: forecast ?? null }, () =>
    paragraphs(`${heading}.\n${note}`, ...tables.map(({ rows }) => columns(rows).join('\n')), bill, next),
  );
  const unrun = commits.some(({ concerns }) => concerns.some(({ kind }) => kind === 'not-run'));
  if (unrun && commits.every(({ proof }) => proof === null))
    throw new UserError(
      'The checks could not be run on any commit. Install what is missing, or name others with --test.',
    );
}
