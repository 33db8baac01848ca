import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Change,
  contentHash,
  diffInstall,
  folderReader,
  GENERATED_PATH,
  type GeneratedList,
  type Installation,
  type InstallPlan,
  loadInstallation,
  MANIFEST_PATH,
  type PlannedFile,
  POLICY_PATH,
  type Profile,
  planInstall,
  quote,
  type UnsavedFiles,
  UserError,
} from '@open-autonomy/core';
import { codeBlock, codeSpan } from '@open-autonomy/gates';
import isNewer from 'semver/functions/gt.js';
import validVersion from 'semver/functions/valid.js';
import { toSeeds } from '../agents/own-profile.ts';
import { findProfile, findSource, openProfile } from '../compile/find-profile.ts';
import { withPolicy } from '../compile/policy-edits.ts';
import { compilerFor } from '../compile/substrates.ts';
import { planIgnores } from '../ignores/plan.ts';
import { PACKAGE_ROOT, VERSION } from '../package-files.ts';
import { installedIn, recordedProfile } from './installed.ts';
import { migratePolicy } from './migrate-policy.ts';
import { authorityNotes } from './notes.ts';
import { releaseNotes } from './release-notes.ts';
import { describeRuntimeChanges } from './runtime-changes.ts';

export interface Upgrade {
  /** The release that compiled the installation. */
  from: string;
  plan: InstallPlan;
  changes: Change[];
  /** The profile's newer versions of files that the maintainer edited, which are therefore not written. */
  withheld: PlannedFile[];
  /** How the code that the workflows run changes, in Markdown. */
  runtime: string[];
  /** Markdown. */
  notes: string[];
}

export interface UpgradeOptions {
  profile?: string | undefined;
  force?: boolean | undefined;
  /** A profile in the repository, as it is about to be written. */
  edited?: { source: string; unsaved: UnsavedFiles };
}

export function writesOf({ changes }: Pick<Upgrade, 'changes'>): Change[] {
  return changes.filter(({ action }) => action !== 'unchanged' && action !== 'keep');
}

function requireInstallation(dir: string, force: boolean): GeneratedList {
  const installed = installedIn(dir);
  if (!installed) {
    throw new UserError(
      `There is no ${GENERATED_PATH}, so there is nothing to upgrade. Name the repository's root with --target, or run \`open-autonomy init\`.`,
    );
  }
  if (!validVersion(installed.version))
    throw new UserError(`${GENERATED_PATH} has the version ${quote(installed.version)}. Restore the file from git.`);
  if (isNewer(installed.version, VERSION) && !force) {
    throw new UserError(
      `The installation is from release ${installed.version}, and this program is the older ${VERSION}. Update open-autonomy, or pass --force to go back.`,
    );
  }
  if (folderReader(dir)(POLICY_PATH) === undefined && !force) {
    throw new UserError(
      `${POLICY_PATH} is missing, and a new one would have none of your checks or limits. Bring it back with \`git restore\`, or pass --force for the defaults.`,
    );
  }
  return installed;
}

/**
 * Loads the installation, or gives undefined if it is faulty. An upgrade is how a broken or outdated manifest is
 * replaced, so it must go on without one.
 */
function readableInstallation(dir: string, policy: string | undefined): Promise<Installation | undefined> {
  return loadInstallation((path) => (path === POLICY_PATH && policy) || folderReader(dir)(path)).catch(
    (error: unknown) => {
      if (error instanceof UserError) return undefined;
      throw error;
    },
  );
}

/**
 * Keeps a deleted seed deleted. If the installed profile already had it, it is missing only because the maintainer
 * removed it.
 */
function keepDeleted(change: Change, before: Profile | undefined): Change {
  const { path, ownership, action } = change;
  const wasSeeded =
    before &&
    [...before.resources, before.documents.constitution].some(
      (resource) => path === resource || path.startsWith(`${resource}/`),
    );
  return action === 'create' && ownership === 'seeded' && wasSeeded
    ? { path, ownership, action: 'keep', reason: 'was deleted' }
    : change;
}

function withheldFiles(installed: GeneratedList, { files }: InstallPlan, changes: readonly Change[]): PlannedFile[] {
  const kept = new Set(changes.filter(({ action }) => action === 'keep').map(({ path }) => path));
  const written = new Map(installed.files.map(({ path, sha256 }) => [path, sha256]));
  return files.filter(
    ({ path, content }) => kept.has(path) && written.has(path) && written.get(path) !== contentHash(content),
  );
}

/** Works out what this release would change in the installation in `dir`, and writes nothing. */
export async function planUpgrade(dir: string, { profile, force = false, edited }: UpgradeOptions): Promise<Upgrade> {
  const installed = requireInstallation(dir, force);
  const folder = edited
    ? join(dir, edited.source)
    : profile === undefined
      ? recordedProfile(installed.source, dir)
      : findProfile(profile);
  const migration = migratePolicy(dir);
  const plan = planInstall({
    policyText: migration?.text,
    loaded: await openProfile(folder, edited?.unsaved),
    compiler: compilerFor(installed.substrate),
    version: VERSION,
    dir,
    source: edited?.source ?? findSource(folder, dir),
  });
  const before = await readableInstallation(dir, migration?.text);
  const ignores = planIgnores(plan, dir, installed);
  const files = [...plan.files, ...(edited ? toSeeds(edited.source, edited.unsaved) : [])];
  const own = diffInstall({ ...plan, files, ignore_entries: ignores.entries }, dir, { force }).map((change) =>
    keepDeleted(migration ? withPolicy(change, migration.text) : change, before?.profile),
  );
  const changes = [...ignores.changes, ...own];
  const withheld = withheldFiles(installed, plan, changes);
  const notes = [
    ...releaseNotes(readFileSync(join(PACKAGE_ROOT, 'CHANGELOG.md'), 'utf8'), installed.version, VERSION),
    ...(before
      ? authorityNotes(before, plan)
      : [`The earlier agents and policy could not be read, so check the new ones in ${codeSpan(MANIFEST_PATH)}.`]),
    ...(migration?.notes ?? []),
    ...ignores.told.map((told) => told.replace(/\n(.*)/s, (_, lines: string) => `\n${codeBlock(lines)}`)),
    ...withheld.map(
      ({ path }) =>
        `You edited ${codeSpan(path)}, so it stays as it is, but the profile's version has changed. \`open-autonomy upgrade\` shows the difference. To take the profile's, delete yours and upgrade again.`,
    ),
  ];
  return { from: installed.version, plan, changes, withheld, runtime: describeRuntimeChanges(changes, dir), notes };
}
