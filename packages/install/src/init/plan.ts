import { join } from 'node:path';
import {
  type Change,
  decodeText,
  diffInstall,
  folderReader,
  holds,
  type InstallPlan,
  LEVELS,
  type Level,
  listModelAgents,
  POLICY_PATH,
  type Policy,
  PROFILE_FILE,
  parseDataFile,
  planInstall,
  quote,
  quoteList,
  resolveModel,
  type Substrate,
  UserError,
  valueAt,
} from '@open-autonomy/core';
import { runsOwnChecks } from '@open-autonomy/gates';
import { findKind, findProvider, isCloud, type ProviderName } from '@open-autonomy/providers';
import { OWN_SOURCE, profileWithOnly, requireNoOwnProfile, toSeeds } from '../agents/own-profile.ts';
import type { Account } from '../ci/coverage.ts';
import { COVERAGE_PATH, readRecordedCoverage, writeCoverage } from '../ci/coverage-file.ts';
import { findProfile, findSource, openProfile } from '../compile/find-profile.ts';
import { editPolicy, type PolicyEdits, withContent, withPolicy } from '../compile/policy-edits.ts';
import { compilerFor } from '../compile/substrates.ts';
import { type Ignores, planIgnores } from '../ignores/plan.ts';
import { VERSION } from '../package-files.ts';
import { installedIn, recordedProfile } from '../upgrade/installed.ts';
import { listNodeInstall } from './detect-node.ts';
import { findChecks } from './find-checks.ts';
import { toModelEdits } from './model-edits.ts';
import { copyOfProfile } from './profile-copy.ts';
import { openProject, type Toolchain } from './project.ts';
import type { Questions } from './questions.ts';
import { SECURITY_PATHS } from './security-paths.ts';

export interface InitOptions {
  profile?: string | undefined;
  target?: Substrate | 'github' | undefined;
  level?: string | undefined;
  test?: string[] | undefined;
  /** Reads the CI again, in a repository that has a policy. */
  fromCi?: boolean | undefined;
  modelAccess?: Policy['gh-actions']['model_access'] | undefined;
  provider?: ProviderName | undefined;
  edits?: PolicyEdits;
  copyProfile?: boolean | undefined;
  agents?: string[] | undefined;
  force?: boolean | undefined;
}

export interface Initialisation {
  plan: InstallPlan;
  changes: Change[];
  /** What the checks were taken from. Empty when they were given, already set, or not found. */
  toolchains: Toolchain[];
  accounts: Account[];
  ignores: Ignores['told'];
}

function resolveLevel(given: string | undefined): Level | undefined {
  const level = LEVELS.find((name) => name === given?.toLowerCase());
  if (given === undefined || level) return level;
  throw new UserError(`There is no level ${quote(given)}. Choose one of ${quoteList(LEVELS)}.`);
}

function writtenPaths(policy: Uint8Array | string): string[] {
  return (valueAt(parseDataFile(POLICY_PATH, policy).data, ['risk', 'human_required_paths']) ?? []) as string[];
}

export function lacksChecks({ profile, policy }: InstallPlan): boolean {
  return !runsOwnChecks(policy) && profile.agents.some((agent) => holds(agent, 'code:propose'));
}

/** Works out an installation with a policy that suits the repository in `dir`, and writes nothing. */
export async function planInit(dir: string, options: InitOptions, ask: Questions): Promise<Initialisation> {
  const level = resolveLevel(options.level);
  const installed = installedIn(dir);
  if (installed && installed.version !== VERSION) {
    throw new UserError(
      `${dir} has an installation from release ${installed.version}, and this is ${VERSION}. Run \`open-autonomy upgrade\`.`,
    );
  }
  const folder =
    installed && !options.profile
      ? recordedProfile(installed.source, dir)
      : findProfile(options.profile ?? 'self-driving');
  if (options.agents) requireNoOwnProfile(dir);
  const chosen = options.agents && { [PROFILE_FILE]: await profileWithOnly(options.agents, findSource(folder, dir)) };
  const loaded = await openProfile(chosen ? join(dir, OWN_SOURCE) : folder, chosen);
  const copy = chosen
    ? { source: OWN_SOURCE, files: toSeeds(OWN_SOURCE, chosen) }
    : options.copyProfile
      ? copyOfProfile(folder, dir)
      : undefined;
  const usual = loaded.profile.targets.includes('gh-actions') ? 'gh-actions' : 'local';
  const target = options.target ?? installed?.substrate ?? usual;
  const compiler = compilerFor(target === 'github' ? 'gh-actions' : target);
  const request = { loaded, compiler, version: VERSION, dir, source: copy?.source ?? findSource(folder, dir) };

  const unedited = planInstall(request);
  const own = folderReader(dir)(POLICY_PATH);
  const seeksChecks = options.fromCi || (!options.test && own === undefined && lacksChecks(unedited));
  const {
    toolchains = [],
    accounts = [],
    edits: found = {},
  } = seeksChecks
    ? await findChecks(openProject(dir), unedited.policy, own === undefined ? {} : readRecordedCoverage(dir))
    : {};
  const hasFound = Object.keys(found).some((key) => key.startsWith('ci.')) || !lacksChecks(unedited);
  const commands = options.test ?? (seeksChecks && !hasFound ? await ask.tests() : []);
  const isNew = own === undefined && commands.length > 0 && unedited.policy.ci.setup.length === 0;
  const setup = isNew ? listNodeInstall(openProject(dir), commands) : [];
  const guards = own === undefined && loaded.profile.agents.some((agent) => holds(agent, 'code:propose'));

  const needsAccess = own === undefined && compiler.name === 'gh-actions' && listModelAgents(loaded.profile).length > 0;
  const modelAccess = options.modelAccess ?? (needsAccess ? await ask.modelAccess() : undefined);

  const provider = options.provider ?? (needsAccess && modelAccess === 'identity' ? await ask.provider() : undefined);
  if (modelAccess === 'key' && provider && isCloud(provider))
    throw new UserError(`${findKind(provider)?.title} takes no key. Choose --model-access identity, or proxy.`);
  const { model: present } = unedited.policy;
  const isSame = provider === findProvider(resolveModel(unedited.policy, ''));
  const model = provider && !isSame ? findKind(provider)?.usualModel : undefined;

  const before = own ?? unedited.files.find(({ path }) => path === POLICY_PATH)?.content ?? '';
  const edits: PolicyEdits = {
    ...(level && { 'autonomy.level': level }),
    ...Object.fromEntries(
      Object.entries(found).filter(([key]) => compiler.name === 'gh-actions' || key.startsWith('ci.')),
    ),
    ...(guards && { 'risk.human_required_paths': [...writtenPaths(before), ...SECURITY_PATHS] }),
    ...(setup.length > 0 && { 'ci.setup': setup }),
    ...(commands.length > 0 && { 'ci.commands': commands }),
    ...(modelAccess && { 'gh-actions.model_access': modelAccess }),

    ...(model && toModelEdits({ name: model }, present.harness)),
    ...options.edits,
  };

  const policyText = Object.keys(edits).length > 0 ? editPolicy(before, edits) : undefined;
  const plan = policyText === undefined ? unedited : planInstall({ ...request, policyText });
  const ignores = planIgnores(plan, dir, installed);
  const table = { path: COVERAGE_PATH, content: writeCoverage(accounts), ownership: 'seeded' as const };
  const hasTable = accounts.length > 0 || (seeksChecks && readRecordedCoverage(dir) !== undefined);
  const files = [...plan.files, ...(copy?.files ?? []), ...(hasTable ? [table] : [])];
  const changes = [
    ...ignores.changes,
    ...diffInstall({ ...plan, files, ignore_entries: ignores.entries }, dir, options),
  ];
  const editsPolicy = policyText !== undefined && own !== undefined && policyText !== decodeText(own);
  return {
    plan,
    toolchains,
    accounts,
    ignores: ignores.told,
    changes: changes
      .map((change) => (editsPolicy ? withPolicy(change, policyText) : change))
      .map((change) => (hasTable ? withContent(change, COVERAGE_PATH, table.content) : change)),
  };
}
