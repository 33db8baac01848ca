/** `add` and `remove`: an edit of the repository's own profile, and the compile that follows, as one change. */

import { existsSync, readFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import {
  type Agent,
  agentsKey,
  applyInstall,
  type Change,
  decodeText,
  findAgent,
  holds,
  type Mapping,
  POLICY_PATH,
  PROFILE_FILE,
  type Profile,
  parseDataFile,
  quote,
  refuseConflicts,
  resolveBudget,
  SKILLS_DIR,
  suggest,
  type UnsavedFiles,
  UserError,
} from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { dollars, isProposer, isReviewer, listSome, paragraphs, reaches, resolveLevel } from '@open-autonomy/gates';
import { newAgent, newAgentFiles } from '@open-autonomy/install/agents/new-agent';
import {
  CATALOGUE,
  OWN_SOURCE,
  openCatalogue,
  requireNoOwnProfile,
  startProfile,
  toSeeds,
  withReviewers,
} from '@open-autonomy/install/agents/own-profile';
import { compilationAsJson, describeChanges } from '@open-autonomy/install/compile/describe';
import { openProfile } from '@open-autonomy/install/compile/find-profile';
import { editYaml } from '@open-autonomy/install/compile/policy-edits';
import { VERSION } from '@open-autonomy/install/package-files';
import { installedIn, recordedProfile } from '@open-autonomy/install/upgrade/installed';
import { planUpgrade, type Upgrade, writesOf } from '@open-autonomy/install/upgrade/plan';
import { warnOfIgnored } from '../compile/run.ts';
import { show } from '../terminal/output.ts';

export interface AgentFlags extends CommonOptions {
  new?: boolean;
  dryRun?: boolean;
  force?: boolean;
}

interface Editable {
  source: string;
  text: string;
  data: Mapping;
  profile: Profile;
  /** The agents of the profile that it extends. */
  base: Agent[];
}

type Edits = Parameters<typeof editYaml>[1];

async function openEditable(dir: string): Promise<Editable> {
  const installed = installedIn(dir);
  if (!installed)
    throw new UserError(
      'open-autonomy is not installed here. Run `open-autonomy init`, or `open-autonomy init --agents NAME`.',
    );
  if (installed.version !== VERSION)
    throw new UserError(
      `The installation is from release ${installed.version}, and this is ${VERSION}. Run \`open-autonomy upgrade\` first.`,
    );
  const folder = recordedProfile(installed.source, dir);
  const isShipped = !installed.source?.startsWith('./');
  if (isShipped) requireNoOwnProfile(dir);
  const source = isShipped ? OWN_SOURCE : (installed.source ?? '');
  const text = isShipped ? startProfile(basename(folder)) : decodeText(readFileSync(join(folder, PROFILE_FILE)));
  const { profile, extended } = await openProfile(join(dir, source), { [PROFILE_FILE]: text });
  return {
    source,
    text,
    data: parseDataFile(PROFILE_FILE, text).data as Mapping,
    profile,
    base: extended?.agents ?? [],
  };
}

async function recompile(
  { dir, ...flags }: AgentFlags,
  { source, text }: Editable,
  edits: Edits,
  more: UnsavedFiles = {},
): Promise<Upgrade> {
  const unsaved = { [PROFILE_FILE]: editYaml(text, edits), ...more };
  const upgrade = await planUpgrade(dir, { force: flags.force, edited: { source, unsaved } });
  // Force the edited files to be written, because an upgrade keeps a seed that is there already.
  const changes = upgrade.changes.map((change): Change => {
    const file = toSeeds(source, unsaved).find(({ path }) => path === change.path);
    return file && change.action === 'keep'
      ? { path: file.path, ownership: file.ownership, action: 'update', file }
      : change;
  });
  if (flags.dryRun) refuseConflicts(changes);
  else applyInstall(changes, dir);
  return { ...upgrade, changes };
}

function report(flags: AgentFlags, upgrade: Upgrade, heading: string, advice: string[]): void {
  const written = !flags.dryRun;
  if (written) warnOfIgnored({ ...upgrade, written }, flags.dir);
  const last = written ? 'Commit these files to the default branch.' : 'Nothing was written.';
  show(flags, compilationAsJson({ ...upgrade, written }), () =>
    paragraphs(heading, describeChanges(writesOf(upgrade)).join('\n'), [...advice, last].join('\n')),
  );
}

function describeAgent({ plan: { policy } }: Upgrade, agent: Agent): string[] {
  const needed = isProposer(agent)
    ? 'develop-only'
    : isReviewer(agent)
      ? 'review-only'
      : holds(agent, 'tasks:author')
        ? 'pm-comment'
        : 'audit-only';
  const capabilities = agent.capabilities.map(({ name, scope }) => (scope ? `${name}@${scope}` : name));
  return [
    `${agent.name} holds ${listSome(capabilities)}. One run costs at most ${dollars(resolveBudget(policy, agent).max_usd_cents)}.`,
    ...(reaches(resolveLevel(policy, []), needed) ? [] : [`It needs \`autonomy.level: ${needed}\` in ${POLICY_PATH}.`]),
  ];
}

async function addOwn(name: string, editable: Editable, flags: AgentFlags): Promise<void> {
  if (!/^[a-z][a-z0-9-]{0,63}$/.test(name))
    throw new UserError("An agent's name starts with a letter, and has lower-case letters, digits and hyphens.");
  if (findAgent(editable.profile, name))
    throw new UserError(`There is already an agent ${quote(name)}. Choose another name.`);
  const files = newAgentFiles(name, editable.profile);
  const taken = [...Object.keys(files).map((path) => posix.join(editable.source, path)), `${SKILLS_DIR}/${name}`].find(
    (path) => existsSync(join(flags.dir, path)),
  );
  if (taken) throw new UserError(`${taken} already exists. Choose another name, or remove that.`);
  const upgrade = await recompile(flags, editable, [[[agentsKey(editable.data), name], newAgent(name)]], files);
  const [skill, scenario] = Object.keys(files).map((path) => posix.join(editable.source, path));
  report(flags, upgrade, `Added ${name}, which answers when a maintainer comments \`/agent ${name}\`:`, [
    `Write its instructions in ${skill}, and then run: open-autonomy upgrade --apply`,
    `Rehearse it: open-autonomy simulate --scenario ${scenario}`,
  ]);
}

export async function addAgents(names: string[], flags: AgentFlags): Promise<void> {
  const editable = await openEditable(flags.dir);
  const { data, profile } = editable;
  if (flags.new) return addOwn(names[0] ?? '', editable, flags);

  const { base } = editable;
  const added = withReviewers(names, [...profile.agents, ...base, ...(await openCatalogue()).profile.agents]).filter(
    ({ name }) => !findAgent(profile, name),
  );
  if (added.length === 0) return show(flags, { written: false }, () => `${names.join(' and ')}: already installed.`);
  const inherited = added.filter((agent) => base.includes(agent)).map(({ name }) => name);
  const edits: Edits = added.map(({ name }) => [
    [agentsKey(data), name],
    inherited.includes(name) ? undefined : { from: CATALOGUE },
  ]);
  if (Array.isArray(data.only)) edits.push([['only'], [...new Set([...data.only, ...inherited])]]);
  const upgrade = await recompile(flags, editable, edits);
  report(
    flags,
    upgrade,
    `Added ${added.map(({ name }) => name).join(' and ')}:`,
    upgrade.plan.profile.agents
      .filter(({ name, kind }) => kind === 'agent' && !findAgent(profile, name))
      .flatMap((agent) => describeAgent(upgrade, agent)),
  );
}

export async function removeAgents(given: string[], flags: AgentFlags): Promise<void> {
  const editable = await openEditable(flags.dir);
  const { data, profile, base } = editable;
  const names = given.map((name) => {
    const agent = findAgent(profile, name);
    if (!agent)
      throw new UserError(
        `${quote(name)} is not installed: ${suggest(
          name,
          profile.agents.map((one) => one.name),
        )}`,
      );
    return agent.name;
  });
  const reviewed = profile.agents.find(({ name, review }) => review && names.includes(review) && !names.includes(name));
  if (reviewed)
    throw new UserError(`${reviewed.review} reviews what ${reviewed.name} proposes. Remove both, or neither.`);
  if (names.length === profile.agents.length)
    throw new UserError('No agent would be left. To remove everything, run `open-autonomy uninstall`.');

  const edits: Edits = names.flatMap(
    (name): Edits => [
      [[agentsKey(data), name], !data.only && base.some((agent) => agent.name === name) ? false : undefined],
      ...['budget', 'model'].map((section): Edits[number] => [['policy', 'box', section, 'agents', name], undefined]),
    ],
  );
  if (Array.isArray(data.only)) edits.push([['only'], data.only.filter((name) => !names.includes(name))]);
  report(flags, await recompile(flags, editable, edits), `Removed ${names.join(' and ')}:`, []);
}
