/** Whether `start` would work here. It calls no model, and spends nothing. */

import { resolve } from 'node:path';
import {
  findHarness,
  HARNESS_NAMES,
  INSTALL_DIR,
  type Installation,
  listCheckJobs,
  listModelAgents,
  listModels,
  makeScratch,
  POLICY_PATH,
  plural,
  removeScratch,
  resolveModel,
  SKILLS_DIR,
  UserError,
} from '@open-autonomy/core';
import { type LocalRepository, openRepository, withLocalPorts } from '@open-autonomy/engine/repository';
import { findRepoPause, isProposer, LABEL, listSome } from '@open-autonomy/gates';
import { askGit, git } from '@open-autonomy/git';
import { GOALS_FILE, PROGRAM_FILE, readGoalFiles } from '@open-autonomy/goals';
import { findMissingService, probeSandbox, showsVersion } from '@open-autonomy/harness';
import { ask } from '@open-autonomy/host-github';
import { hasProgram } from '@open-autonomy/install/programs';
import { HostError, openLogView } from '@open-autonomy/runtime';
import { lockHolder, type Ports, schedulerLock } from '@open-autonomy/substrate-local';
import { listUnrunnable, UNRUNNABLE_FIX } from './commands.ts';
import { failed, passed, type SetupFinding, skipped } from './finding.ts';
import { checkModel } from './model.ts';
import type { PreflightReport } from './preflight.ts';
import { toolFindings } from './tools.ts';
import { workingTreeFindings } from './working-tree.ts';

async function harnessFindings({ profile, policy }: Installation): Promise<SetupFinding[]> {
  const skilled = listModelAgents(profile);
  const used = new Set<string>(skilled.map(({ name }) => resolveModel(policy, name).harness));
  const programs = HARNESS_NAMES.filter((name) => used.has(name)).flatMap((name) => {
    const { program } = findHarness(name);
    return program ? [{ name, program }] : [];
  });
  if (programs.length === 0) return [];
  const home = makeScratch();
  const env = { PATH: process.env.PATH, HOME: home };
  const findings = programs.map(async ({ name, program }) => {
    const { title, bin, version, package: source } = program;
    const check = `harness ${name}`;
    if (showsVersion((await ask(bin, ['--version'], env, home)) ?? '', program))
      return passed(check, `${title} ${version} is on the PATH.`);
    const fix = `Run \`npm install --global ${source}@${version}\`, or set \`model.harness\` to builtin.`;
    const message = `${title} ${version} is not on the PATH`;
    return (await ask('npm', ['--version'], env, home))
      ? passed(check, `${message}, so each run installs its own copy.`, fix)
      : failed(check, `${message}, and nor is npm.`, fix);
  });
  return Promise.all(findings).finally(() => removeScratch(home));
}

async function checksFinding(
  { name, host }: LocalRepository,
  { repository }: Ports,
  { profile, policy: { ci } }: Installation,
): Promise<SetupFinding> {
  const tip = (await repository.tip(host.defaultBranch)) ?? '';
  const faults = await listUnrunnable(
    { ci },
    {
      read: (path) => repository.readFile(tip, path),
      hasProgram,
      preparation: '',
    },
  );
  if (faults.length > 0) return failed('checks', faults.join(' '), UNRUNNABLE_FIX);
  const missing = await findMissingService(
    listCheckJobs({ ci }).flatMap(({ services }) => services),
    process.env,
  );
  if (missing) return failed('checks', missing, 'Then run `open-autonomy doctor` again.');
  if (name === 'local-git' && ci.workflows.length > 0) {
    return failed(
      'checks',
      '`ci.workflows` needs GitHub.',
      `Put the commands in \`ci.commands\` in ${POLICY_PATH} instead.`,
    );
  }
  const all = [...ci.commands, ...Object.keys(ci.jobs), ...ci.workflows];
  if (all.length > 0) return passed('checks', `Proposals must pass ${listSome(all)}.`);
  if (!profile.agents.some(({ review }) => review)) return passed('checks', 'No agent proposes changes.');
  const report = name === 'github' ? skipped : failed;
  return report(
    'checks',
    'No check is configured, and nothing is merged unchecked.',
    `Set \`ci.commands\` in ${POLICY_PATH}.`,
  );
}

async function sandboxFinding({ profile, policy }: Installation): Promise<SetupFinding> {
  if (!policy.sandbox.enabled)
    return skipped(
      'sandbox',
      'It is off, so a run can read and write whatever you can.',
      'Use a container or a virtual machine.',
    );
  const probe = await probeSandbox();
  if (probe.kind === 'works') return passed('sandbox', 'Models and checks run in it.');
  const isNeeded = listModelAgents(profile).length > 0 || profile.agents.some(isProposer);
  return isNeeded
    ? failed('sandbox', 'Models and checks cannot run.', probe.advice)
    : passed('sandbox', 'No agent needs one.');
}

async function gitFinding({ checkout }: LocalRepository): Promise<SetupFinding> {
  const [version = '', major, minor] = /(\d+)\.(\d+)/.exec(await git(checkout.root, ['--version'])) ?? [];
  return Number(major) * 1000 + Number(minor) >= 2038
    ? passed('git', `git ${version}.`)
    : failed('git', `git ${version} is too old.`, 'Install 2.38 or later.');
}

async function editFindings({ checkout, host }: LocalRepository): Promise<SetupFinding[]> {
  const status = await git(checkout.root, [
    'status',
    '--porcelain',
    '--',
    INSTALL_DIR,
    SKILLS_DIR,
    GOALS_FILE,
    PROGRAM_FILE,
  ]);
  const paths = status
    .split('\n')
    .filter(Boolean)
    .map((line) => line.slice(3));
  return paths.length === 0
    ? []
    : [skipped('edits', `Your edits to ${listSome(paths)} do not count yet.`, `Commit them to ${host.defaultBranch}.`)];
}

async function goalFindings({ host, repository }: Ports): Promise<SetupFinding[]> {
  try {
    const goalFiles = await readGoalFiles(repository, (await repository.tip(host.defaultBranch)) ?? '');
    return goalFiles ? [passed('goals', `${GOALS_FILE} has ${plural(goalFiles.goals.length, 'goal')}.`)] : [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [failed('goals', error.message, 'Repair that, and commit it. Until then, no proposal passes its checks.')];
  }
}

async function hostFinding({
  name,
  checkout,
  asOperator,
  host,
  runsOnActions,
}: LocalRepository): Promise<SetupFinding> {
  if (await askGit(checkout.gitDir, ['rev-parse', '--quiet', '--verify', 'refs/heads/agent']))
    return failed('code host', 'A branch is named `agent`, so git cannot make the branches `agent/…`.', 'Rename it.');
  if (name === 'local-git')
    return passed('code host', `local-git: changes land on ${host.defaultBranch}, and nothing is pushed.`);
  if (runsOnActions)
    return failed(
      'code host',
      'Workflows already drive this repository.',
      'Compile the profile for `local`, and push that.',
    );
  const { login } = asOperator.self;
  return ['admin', 'write'].includes(await host.access(login))
    ? passed('code host', `GitHub, as ${login}.`)
    : failed('code host', `${login} has no write access on GitHub.`, 'Log in as a maintainer.');
}

async function exposureFindings(
  { pushRefusal }: LocalRepository,
  { host, repository }: Ports,
): Promise<SetupFinding[]> {
  const base = await repository.tip(host.defaultBranch);
  if (!pushRefusal || !base) return [];
  const refusal = await pushRefusal(repository, { base, head: base, branch: 'agent/issue-1' });
  return [
    refusal
      ? failed('exposure', refusal, 'Until then, no proposal is pushed.')
      : passed('exposure', "No workflow gives secrets or write scopes to an agent's code."),
  ];
}

async function examine(dir: string): Promise<Pick<PreflightReport, 'findings' | 'commit' | 'version' | 'paused'>> {
  try {
    const local = await openRepository({ dir });
    return await withLocalPorts(local, async (ports, installation) => {
      const { profile, version } = installation;
      const holder = lockHolder(schedulerLock(local.checkout));
      const findings = await Promise.all([
        passed('installation', `${profile.name}, compiled by ${version}.`),
        editFindings(local),
        workingTreeFindings(local.checkout.root),
        gitFinding(local),
        hostFinding(local),
        checksFinding(local, ports, installation),
        goalFindings(ports),
        exposureFindings(local, ports),
        ...listModels(installation).map((model) => checkModel(model, process.env)),
        harnessFindings(installation),
        toolFindings(installation),
        passed(
          'scheduler',
          holder ? `\`${holder.command}\` is running, as process ${holder.pid}.` : 'None is running.',
        ),
        sandboxFinding(installation),
      ]);
      const pausedBy = (await ports.host.items({ state: 'all', label: LABEL.repoPaused })).map(({ number }) => number);
      const paused =
        findRepoPause({ ...installation, ...(await openLogView(ports.log)), wording: ports.host.wording }, pausedBy) ??
        null;
      const commit = (await ports.repository.tip(ports.host.defaultBranch)) ?? null;
      return { findings: findings.flat(), commit, version, paused };
    });
  } catch (error) {
    if (!(error instanceof UserError || error instanceof HostError)) throw error;
    const findings = [failed('installation', error.message, 'Do that, and run `open-autonomy doctor` again.')];
    return { findings, commit: null, version: null, paused: null };
  }
}

export async function examineLocal(dir: string): Promise<PreflightReport> {
  const found = await examine(dir);
  const ready = found.findings.every(({ status }) => status !== 'fail');
  return { schema: 'open-autonomy.preflight.v1', repository: resolve(dir), ready, ...found };
}
