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
  planInstall,
  quote,
  quoteList,
  type Substrate,
  UserError,
} from '@open-autonomy/core';
import { OWN_SOURCE, profileWithOnly, requireNoOwnProfile, toSeeds } from '../agents/own-profile.ts';
import { findProfile, findSource, openProfile } from '../compile/find-profile.ts';
import { editPolicy, type PolicyEdits, withPolicy } from '../compile/policy-edits.ts';
import { compilerFor } from '../compile/substrates.ts';
import { type Ignores, planIgnores } from '../ignores/plan.ts';
import { VERSION } from '../package-files.ts';
import { installedIn, recordedProfile } from '../upgrade/installed.ts';
import { detectToolchains } from './detect.ts';
import { copyOfProfile } from './profile-copy.ts';
import { openProject, type Toolchain } from './project.ts';
import type { Questions } from './questions.ts';

export interface InitOptions {
  profile?: string | undefined;
  target?: Substrate | 'github' | undefined;
  level?: string | undefined;
  test?: string[] | undefined;
  modelAccess?: Policy['gh-actions']['model_access'] | undefined;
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
  ignores: Ignores['told'];
}

function resolveLevel(given: string | undefined): Level | undefined {
  const level = LEVELS.find((name) => name === given?.toLowerCase());
  if (given === undefined || level) return level;
  throw new UserError(`There is no level ${quote(given)}. Choose one of ${quoteList(LEVELS)}.`);
}

export function lacksChecks({ profile, policy: { ci } }: InstallPlan): boolean {
  return ci.commands.length + ci.workflows.length === 0 && profile.agents.some((agent) => holds(agent, 'code:propose'));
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
  const seeksChecks = !options.test && own === undefined && lacksChecks(unedited);
  const toolchains = seeksChecks ? detectToolchains(openProject(dir)) : [];
  const found = toolchains.flatMap(({ commands }) => commands);
  const commands = options.test ?? (seeksChecks && found.length === 0 ? await ask.tests() : found);
  const setupSteps = [
    ...new Map(
      toolchains.flatMap((toolchain) => toolchain.setupSteps).map((step) => [step.uses ?? step.run, step]),
    ).values(),
  ];
  if (setupSteps.length > 0) setupSteps.unshift(...unedited.policy['gh-actions'].setup_steps);

  const needsAccess = own === undefined && compiler.name === 'gh-actions' && listModelAgents(loaded.profile).length > 0;
  const modelAccess = options.modelAccess ?? (needsAccess ? await ask.modelAccess() : undefined);
  const setup = toolchains.flatMap((toolchain) => toolchain.setup);
  const edits: PolicyEdits = {
    ...(level && { 'autonomy.level': level }),
    ...(setup.length > 0 && { 'ci.setup': setup }),
    ...(commands.length > 0 && { 'ci.commands': commands }),
    ...(modelAccess && { 'gh-actions.model_access': modelAccess }),
    ...(setupSteps.length > 0 && { 'gh-actions.setup_steps': setupSteps }),
    ...options.edits,
  };

  const before = own ?? unedited.files.find(({ path }) => path === POLICY_PATH)?.content ?? '';
  const policyText = Object.keys(edits).length > 0 ? editPolicy(before, edits) : undefined;
  const plan = policyText === undefined ? unedited : planInstall({ ...request, policyText });
  const ignores = planIgnores(plan, dir, installed);
  const files = [...plan.files, ...(copy?.files ?? [])];
  const changes = [
    ...ignores.changes,
    ...diffInstall({ ...plan, files, ignore_entries: ignores.entries }, dir, options),
  ];
  const editsPolicy = policyText !== undefined && own !== undefined && policyText !== decodeText(own);
  return {
    plan,
    toolchains,
    ignores: ignores.told,
    changes: editsPolicy ? changes.map((change) => withPolicy(change, policyText)) : changes,
  };
}
