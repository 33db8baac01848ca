/** The repository's own small profile, which builds on a shipped one. */

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  type Agent,
  findAgent,
  INSTALL_DIR,
  type LoadedProfile,
  nearest,
  type PlannedFile,
  PROFILE_FILE,
  quote,
  type UnsavedFiles,
  UserError,
} from '@open-autonomy/core';
import { stringify } from 'yaml';
import { openProfile } from '../compile/find-profile.ts';
import { PROFILES_DIR } from '../package-files.ts';

export const OWN_SOURCE = `./${INSTALL_DIR}/profiles/custom`;
export const CATALOGUE = 'catalogue';

export function openCatalogue(): Promise<LoadedProfile> {
  return openProfile(join(PROFILES_DIR, CATALOGUE));
}

export function startProfile(base: string, more: object = {}): string {
  const heading =
    '# Your agents. `open-autonomy add` and `remove` edit this file. After your own edits, run `open-autonomy upgrade --apply`.';
  return `${heading}\n${stringify({ schema: 'autonomy.ir.v1', extends: base, ...more })}`;
}

/** The agents of these names, with the reviewers that they need. */
export function withReviewers(names: readonly string[], offered: readonly Agent[]): Agent[] {
  const find = (name: string): Agent => {
    const agent = offered.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (agent) return agent;
    const meant = nearest(
      name,
      offered.map((one) => one.name),
    );
    throw new UserError(
      `There is no agent ${quote(name)}. ${meant ? `Did you mean ${quote(meant)}?` : '`open-autonomy add --list` shows them.'}`,
    );
  };
  const chosen = names.map(find);
  return [...new Set([...chosen, ...chosen.flatMap(({ review }) => (review ? [find(review)] : []))])];
}

/** The text of a profile with only these agents, of a shipped profile or of the catalogue. */
export async function profileWithOnly(names: readonly string[], base: string | undefined): Promise<string> {
  if (!base || base.startsWith('./'))
    throw new UserError(
      '--agents chooses among those of a shipped profile. In a profile of your own, use `open-autonomy add` and `remove`.',
    );
  const [{ profile }, catalogue] = [await openProfile(join(PROFILES_DIR, base)), await openCatalogue()];
  const chosen = withReviewers(names, [...profile.agents, ...catalogue.profile.agents]).map(({ name }) => name);
  const only = chosen.filter((name) => findAgent(profile, name));
  const others = chosen.filter((name) => !only.includes(name)).map((name) => [name, { from: CATALOGUE }]);
  return startProfile(base, { only, ...(others.length > 0 && { agents: Object.fromEntries(others) }) });
}

export function toSeeds(source: string, unsaved: UnsavedFiles): PlannedFile[] {
  return Object.entries(unsaved).map(([path, content]) => ({
    path: posix.join(source, path),
    content,
    ownership: 'seeded',
  }));
}

export function requireNoOwnProfile(dir: string): void {
  if (existsSync(join(dir, OWN_SOURCE, PROFILE_FILE)))
    throw new UserError(
      `${OWN_SOURCE} already exists. Change it with \`open-autonomy add\` and \`remove\`, after \`open-autonomy init --profile ${OWN_SOURCE}\`.`,
    );
}
