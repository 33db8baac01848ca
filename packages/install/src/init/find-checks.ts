/** The settings that make the checks equal to the repository's own. */

import {
  hasCheckJobs,
  isMapping,
  listCheckCommands,
  type Mapping,
  type Policy,
  type WrittenJob,
} from '@open-autonomy/core';
import type { Account, Coverage } from '../ci/coverage.ts';
import { listChangedJobs, listJobNames, listOwnJobs, withRemovals } from '../ci/coverage-file.ts';
import type { PolicyEdits } from '../compile/policy-edits.ts';
import { detectToolchains } from './detect.ts';
import { listDownloadSteps } from './downloads.ts';
import type { Project, Toolchain } from './project.ts';

export interface FoundChecks {
  edits: PolicyEdits;
  accounts: Account[];
  /** What was taken from the manifests, because no job of the CI that we cover runs tests. */
  toolchains: Toolchain[];
}

/** The name in `ci.jobs` of the tests found in the manifests, when they stand beside jobs from the CI. */
const MANIFEST_JOB = 'own-tests';

function keyOf({ uses, run, with: inputs, 'working-directory': folder }: Mapping): string {
  return JSON.stringify([String(uses).replace(/@.*/, ''), run, folder, isMapping(inputs) && inputs.path]);
}

/**
 * Takes the services, variables and tools of a CI job whose steps we cannot follow, since the tests will still need
 * them.
 */
function inheritNeeds({ uncovered }: Coverage): {
  needs: Omit<WrittenJob, 'commands'>;
  steps: Mapping[];
  pnpm: string | undefined;
} {
  const tests = uncovered.find(({ translation }) => translation?.runsTests)?.translation;
  const called = uncovered.map(({ calls }) => calls).join();
  const named = ['redis', 'mongo'].filter((word) => called.includes(word));
  const services = { ...Object.fromEntries(named.map((word) => [word, { image: word }])), ...tests?.job.services };
  const { PATH: _, ...env } = tests?.job.env ?? {};
  const isUsable = Object.keys(services).length > 0 && !tests?.obstacle?.why.includes('service');
  const steps = tests?.tools.filter(({ version }) => version).map(({ step }) => step) ?? [];
  return {
    needs: isUsable ? { services, ...(Object.keys(env).length > 0 && { env }) } : {},
    steps,
    pnpm: tests?.tools.find(({ key }) => key.startsWith('pnpm/'))?.version?.match(/^[\d.]+$/)?.[0],
  };
}

/**
 * Finds the settings for the checks. With `recorded`, only the jobs that the CI has changed since then are written
 * again.
 */
export async function findChecks(
  project: Project,
  policy: Policy,
  recorded: Record<string, Mapping> = {},
): Promise<FoundChecks> {
  const coverage = (await import('../ci/coverage.ts')).readCoverage(project, listOwnJobs(policy.ci.jobs, recorded));
  const { accounts, runner, watched } = coverage;
  const changed = listChangedJobs(recorded, accounts);
  const stale = changed.flatMap((job) => listJobNames(recorded[job]));
  const fresh = accounts.filter(({ job }) => changed.includes(job)).flatMap(listJobNames);
  const kept = Object.entries(policy.ci.jobs).filter(([name]) => !stale.includes(name) && !fresh.includes(name));
  const jobs: Record<string, WrittenJob | undefined> = Object.fromEntries(
    Object.entries(coverage.jobs).filter(([name]) => fresh.includes(name)),
  );

  const toolchains = coverage.runsTests || hasCheckJobs(policy) ? [] : detectToolchains(project);
  const { needs, steps: inherited, pnpm } = inheritNeeds(coverage);
  const asInCi = (command: string): string =>
    pnpm ? command.replace(/(?<=npx --yes pnpm@)\d+ /, `${pnpm} `) : command;
  const [setup = [], commands = []] = (['setup', 'commands'] as const).map((part) =>
    toolchains.flatMap((one) => one[part].map(asInCi)),
  );
  const isPlain = fresh.length === 0 && !needs.services;
  const own =
    commands.length > 0 && !isPlain
      ? { [MANIFEST_JOB]: { ...needs, ...(setup.length > 0 && { setup }), commands } }
      : {};
  const all = { ...own, ...Object.fromEntries(kept), ...jobs } as Policy['ci']['jobs'];
  const ci = { ...policy.ci, jobs: all, ...(isPlain && commands.length > 0 && { setup, commands }) };

  const found = [
    ...(toolchains.length > 0 ? inherited : []),
    ...(fresh.length > 0 ? coverage.tools.map(({ step }) => step) : []),
    ...toolchains.flatMap((one) => one.setupSteps),
    ...listDownloadSteps(project, listCheckCommands({ ci })),
  ].filter((step, at, steps) => steps.findIndex((other) => keyOf(other) === keyOf(step)) === at);
  const steps = new Map([...policy['gh-actions'].setup_steps, ...found].map((step) => [keyOf(step), step]));
  // Drop a workflow that we listed and would no longer watch, since it may have come to deploy.
  const wasWatched = (file: string): boolean =>
    Object.entries(recorded).some(([job, { watched }]) => watched && job.startsWith(`${file}/`));
  const afterMerge = [
    ...new Set([
      ...policy.merge.after_merge.filter((file) => watched.includes(file) || !wasWatched(file)),
      ...watched.filter((file) => !policy.ci.workflows.includes(file)),
    ]),
  ];
  const isUsualRunner = /^ubuntu-(?:latest|\d+\.\d+)$/.test(String(policy['gh-actions'].runs_on.work));
  const edits: PolicyEdits = {
    ...(isPlain && setup.length > 0 && { 'ci.setup': setup }),
    ...(isPlain && commands.length > 0 && { 'ci.commands': commands }),
    ...Object.fromEntries(stale.flatMap((name) => (fresh.includes(name) ? [] : [[`ci.jobs.${name}`, undefined]]))),
    ...Object.fromEntries(Object.entries({ ...own, ...jobs }).map(([name, job]) => [`ci.jobs.${name}`, job])),
    ...(afterMerge.join() !== policy.merge.after_merge.join() && { 'merge.after_merge': afterMerge }),
    ...(runner && isUsualRunner && fresh.length > 0 && { 'gh-actions.runs_on.work': runner }),
    ...(found.length > 0 && { 'gh-actions.setup_steps': [...steps.values()] }),
  };
  return { edits, accounts: withRemovals(accounts, all), toolchains };
}
