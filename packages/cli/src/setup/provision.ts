import { basename, dirname, join } from 'node:path';
import {
  folderReader,
  type Installation,
  listFederatedProviders,
  listModels,
  loadInstallation,
  MANIFEST_PATH,
  PREFLIGHT_WORKFLOW,
  printable,
  type ReadFile,
  UserError,
  type Variables,
} from '@open-autonomy/core';
import { paragraphs } from '@open-autonomy/gates';
import { gitRepository } from '@open-autonomy/git';
import {
  dispatch,
  findDefaultBranch,
  findProvisionFile,
  type GitHubConnection,
  githubHost,
  NOT_ALLOWED,
  type ProvisionFile,
  type RepositoryInfo,
  readProvisionFile,
  repositoryVariables,
  sharedVariables,
  unless,
  withGitHub,
} from '@open-autonomy/host-github';
import { VERSION } from '@open-autonomy/install/package-files';
import { HostError } from '@open-autonomy/runtime';
import { examineGitHub } from '@open-autonomy/setup/doctor/examine';
import { attempt, failed, type SetupFinding, skipped } from '@open-autonomy/setup/doctor/finding';
import { preflightIssues } from '@open-autonomy/setup/doctor/notice';
import { toReport } from '@open-autonomy/setup/doctor/preflight';
import { describeTrustRule, tryModelsOnGitHub } from '@open-autonomy/setup/provision/identity';
import { listWantedKeys, storeSecret } from '@open-autonomy/setup/provision/model-secrets';
import type { Change } from '@open-autonomy/setup/provision/plan-parts';
import { setVariable, wantedVariables } from '@open-autonomy/setup/provision/plan-settings';
import {
  applyChanges,
  applyProvision,
  type ProvisionPlan,
  type ProvisionResult,
  planProvision,
} from '@open-autonomy/setup/provision/provision';
import { tryGateOnGitHub } from '@open-autonomy/setup/provision/try-gate';
import { noteProvisioned } from '@open-autonomy/setup/provision/undo';
import { print, show } from '../terminal/output.ts';
import { confirm } from '../terminal/questions.ts';
import { describeFindings, describeReport } from './doctor.ts';
import { askForIdentity, listUnknownProviders, readIdentifiers } from './model-identity.ts';
import { askForKeys } from './model-secrets.ts';

export interface ProvisionFlags {
  repo?: string;
  file?: string;
  proxyUrl?: string;
  protect?: boolean;
  newKey?: boolean;
  trial?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** The folder's installation, which need not be pushed yet. Outside a clone, the one on GitHub. */
async function findSource(
  dir: string,
  { octokit, repo, remote }: GitHubConnection,
  scratch: string,
): Promise<ReadFile> {
  const local = folderReader(dir);
  if (local(MANIFEST_PATH) !== undefined) return local;
  const repository = gitRepository({ remote, folder: join(scratch, 'repository') });
  const branch = await unless([404], findDefaultBranch(octokit, repo));
  const tip = branch && (await repository.tip(branch));
  if (tip && (await repository.readFile(tip, MANIFEST_PATH))) return (path) => repository.readFile(tip, path);
  throw new UserError(
    `open-autonomy is installed neither in ${dir} nor in ${repo.owner}/${repo.repo}. Run \`open-autonomy init\` first.`,
  );
}

function namedFile(path: string): ProvisionFile {
  const content = folderReader(dirname(path))(basename(path));
  if (content === undefined) throw new UserError(`There is no file ${path}.`);
  return readProvisionFile(path, content);
}

function changeLine({ action, subject, detail }: Change): string {
  return `  ${action === 'create' ? '+' : '~'} ${subject}${detail ? `: ${detail}` : ''}`;
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines.map((line) => `  - ${line}`)] : [];
}

function listChanges({ creation, changes }: ProvisionPlan): Change[] {
  return creation ? [creation, ...changes] : changes;
}

function describePlan(plan: ProvisionPlan): string {
  const lines = listChanges(plan).map(changeLine);
  const heading = lines.length > 0 ? `Plan for ${plan.repository}:` : `${plan.repository} needs no change.`;
  return [heading, ...lines, ...section('Notes:', plan.notes)].join('\n');
}

function describeResult({ applied, failed, manual, notes }: ProvisionResult, shown: ProvisionPlan): string {
  const refusals = failed.map(({ change, reason }) => `${change.action} ${change.subject}: ${reason}`);
  const total = applied.length + failed.length;
  return [
    ...(total > 0 ? ['', `Made ${applied.length} of ${total} changes.`] : []),
    ...section('GitHub refused to:', refusals),
    ...section(
      'Notes:',
      notes.filter((note) => !shown.notes.includes(note)),
    ),
    ...section('Left for you:', manual),
  ].join('\n');
}

/** Starts the preflight again if a failed one has paused the repository, because only a passing run ends that pause. */
async function recheck({ octokit, repo }: GitHubConnection): Promise<string[]> {
  const defaultBranch = await findDefaultBranch(octokit, repo);
  const [issue] = (await unless([403, 404, 410], preflightIssues(githubHost({ octokit, repo, defaultBranch })))) ?? [];
  if (!issue) return [];
  const start = dispatch(octokit, repo, { file: PREFLIGHT_WORKFLOW, branch: defaultBranch }).then(() => true);
  const verb = (await unless([403, 404, 422], start)) ? 'Started' : 'Could not start';
  return [`${verb} ${PREFLIGHT_WORKFLOW}, which ends the pause of #${issue.number} if it passes.`];
}

function toSecretChange(name: string): Change {
  return {
    action: 'create',
    subject: `secret ${name}`,
    detail: "your provider's key",
    calls: [],
    made: `secret:${name}`,
  };
}

async function provisionKey(
  github: GitHubConnection,
  name: string,
  key: string | undefined,
  result: ProvisionResult,
): Promise<void> {
  const change = toSecretChange(name);
  if (key === undefined) {
    result.manual.push(`No key was given for the secret ${name}. Run this again in a terminal, or with ${name} set.`);
    return;
  }
  try {
    await storeSecret(github, name, key);
    result.applied.push(change);
    await noteProvisioned(github, [change]);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    result.failed.push({ change, reason: error.message });
  }
}

/** Tries the checks and the model in real jobs. That needs this release's installation to be on GitHub. */
async function runTrials(
  { octokit, repo, remote }: GitHubConnection,
  scratch: string,
  flags: ProvisionFlags,
  wanted: Installation,
): Promise<SetupFinding[]> {
  if (flags.trial === false)
    return [skipped('trial', 'No job was run to try the checks or the model.', 'Leave out --no-trial.')];
  const repository = gitRepository({ remote, folder: join(scratch, 'repository') });
  const github = { octokit, repo, defaultBranch: await findDefaultBranch(octokit, repo) };
  const tip = await repository.tip(github.defaultBranch);
  const read: ReadFile = (path) => (tip ? repository.readFile(tip, path) : undefined);
  const installation = (await read(MANIFEST_PATH)) ? await loadInstallation(read) : undefined;
  if (!tip || installation?.version !== VERSION)
    return [
      // With identity, a missing trial is a failure, because nothing else shows that the provider accepts a job.
      (listFederatedProviders(wanted).length > 0 ? failed : skipped)(
        'trial',
        "GitHub does not have this release's installation, so no job was tried.",
        'Push it, and run this again.',
      ),
    ];
  const describeModels = (one: Installation): string =>
    JSON.stringify([one.policy['gh-actions'].model_access, listModels(one).map(({ name }) => name)]);
  if (listFederatedProviders(wanted).length > 0 && describeModels(wanted) !== describeModels(installation))
    return [
      failed(
        'model',
        "GitHub's installation reaches another model, or in another way.",
        'Push yours, and run this again.',
      ),
    ];
  const say = (line: string): void => console.error(printable(line));
  const trials = [tryModelsOnGitHub(github, installation, say), tryGateOnGitHub(github, installation, tip, say)];
  return (await Promise.all(trials)).flat();
}

/** The repository's own variables, and those that are in force in it. There are none before it exists. */
async function readVariables(
  github: GitHubConnection,
): Promise<{ info: RepositoryInfo | undefined; own: Variables; inForce: Variables }> {
  const info = (await unless([404], github.octokit.rest.repos.get({ ...github.repo })))?.data;
  const lists =
    info && (await unless(NOT_ALLOWED, Promise.all([sharedVariables(github, info), repositoryVariables(github)])));
  return { info, own: lists?.[1] ?? {}, inForce: { ...lists?.[0], ...lists?.[1] } };
}

async function storeIdentifiers(
  github: GitHubConnection,
  values: Record<string, string>,
  result: ProvisionResult,
): Promise<void> {
  if (Object.keys(values).length === 0) return;
  const { own, inForce } = await readVariables(github);
  const changed = Object.entries(values).filter(([name, value]) => value && inForce[name] !== value);
  const { applied, failed } = await applyChanges(
    github,
    changed.map(([name, value]) => setVariable(name, value, own[name])),
  );
  await noteProvisioned(github, applied);
  result.applied.push(...applied);
  result.failed.push(...failed);
}

/**
 * Describes each provider's trust rule. A rule names the repository's id, so there is none before the repository
 * exists.
 */
async function describeRules(github: GitHubConnection, providers: string[]): Promise<string[]> {
  const info = providers.length > 0 ? (await readVariables(github)).info : undefined;
  return info ? Promise.all(providers.map((provider) => describeTrustRule(github, info, provider))) : [];
}

export function runProvision(dir: string, flags: ProvisionFlags): Promise<void> {
  const named = flags.file === undefined ? undefined : namedFile(flags.file);
  return withGitHub({ repo: flags.repo, dir }, async (github, scratch) => {
    const read = await findSource(dir, github, scratch);
    const request = {
      installation: await loadInstallation(read),
      file: named ?? (await findProvisionFile(read)),
      proxyUrl: flags.proxyUrl?.trim(),
      protect: flags.protect,
    };
    const { installation } = request;
    const planned = await planProvision(github, request);
    const keyNames = await listWantedKeys(github, installation, flags.newKey === true);
    const plan = { ...planned, changes: [...planned.changes, ...keyNames.map(toSecretChange)] };
    const isDirect = installation.policy['gh-actions'].model_access !== 'proxy';
    const stored = { ...(isDirect && (await readVariables(github)).inForce), ...wantedVariables(request) };
    const providers = listUnknownProviders(installation, stored, flags.newKey === true);
    const known = { ...stored, ...readIdentifiers(providers) };
    if (flags.dryRun) {
      const rules = await describeRules(github, listFederatedProviders(installation));
      const describe = (): string =>
        paragraphs([describePlan(plan), ...section('Left for you:', plan.manual)].join('\n'), ...rules);
      return show(flags, { schema: 'open-autonomy.provision-plan.v1', ...plan, trust_rules: rules }, describe);
    }
    const tell = (text: string): void => (flags.json ? console.error(printable(text)) : print(text));
    tell(describePlan(plan));
    const asks = listChanges(plan).length > 0 && !flags.yes && process.stdin.isTTY && process.stderr.isTTY;
    if (asks && !(await confirm('\nMake these changes?'))) throw new UserError('Nothing was changed.');

    const { keys, identifiers } = await askForKeys(keyNames, installation, stored, flags.trial !== false);
    const result = await applyProvision(github, request, planned);
    for (const name of keyNames) await provisionKey(github, name, keys.get(name), result);
    const rules = await describeRules(github, providers);
    for (const [at, provider] of providers.entries()) {
      tell(`\n${rules[at]}\n`);
      const { values, manual } = await askForIdentity(provider, known, !flags.yes);
      Object.assign(identifiers, values);
      result.manual.push(...manual);
    }
    await storeIdentifiers(github, identifiers, result);
    if (result.failed.length > 0) process.exitCode = 1;
    else result.notes = [...result.notes, ...(await recheck(github))];
    // Run the doctor only without a proxy, since a proxy's operator has steps of their own to take first.
    const examined = isDirect ? await examineGitHub(dir, flags.repo) : undefined;
    const mayTry = result.failed.length === 0 && examined?.ready !== false;
    const trials = mayTry ? await attempt('trial', () => runTrials(github, scratch, flags, installation)) : [];
    const doctor = examined && toReport(examined.repository, [...examined.findings, ...trials], examined);
    if (doctor?.ready === false || trials.some(({ status }) => status === 'fail')) process.exitCode = 1;
    const next = doctor
      ? describeReport(doctor)
      : [
          ...describeFindings(trials),
          'Next: push the installation if you have not, and run `open-autonomy doctor`.',
        ].join('\n');
    show(
      flags,
      { schema: 'open-autonomy.provision-result.v1', ...result, trust_rules: rules, doctor, trials },
      () => `${describeResult(result, plan)}\n\n${next}`,
    );
  });
}
