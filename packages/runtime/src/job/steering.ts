/** Reads what the default branch says about its own files: its links, the scripts that it runs, and its code owners. */

import { decodeText, type Installation, listCheckCommands } from '@open-autonomy/core';
import {
  CODE_OWNERS_FILES,
  codeOwners,
  filesReachedFrom,
  filesRunBy,
  linkedPath,
  listApprovingOwners,
  listNames,
  listOwnerLogins,
  mayLeadOn,
  mayWrite,
  protectedMatcher,
  type Steering,
} from '@open-autonomy/gates';
import type { CodeHost } from '../ports/code-host.ts';
import type { Repository } from '../ports/repository.ts';

/** The most files that are read. Past that nobody can tell what is reached, so every changed path counts as reached. */
const MAX_FILES_READ = 5000;
/** Only this much of a file is searched for the scripts that it runs. A larger one is a bundle, which runs none by name. */
const MAX_FILE_BYTES = 1_000_000;

export interface SteeringSources {
  installation: Installation;
  repository: Pick<Repository, 'listFiles' | 'readFile' | 'readFiles'>;
  host: Pick<CodeHost, 'hasNoAccounts' | 'access'>;
}

type Read = (paths: string[]) => Promise<[path: string, text: string][]>;

/** The files that the checks or a protected file run or include. Undefined when there are too many to read. */
async function reachedFiles(
  { installation }: SteeringSources,
  files: Set<string>,
  links: Steering['links'],
  read: Read,
): Promise<string[] | undefined> {
  const commands = listCheckCommands(installation.policy);
  const isProtected = protectedMatcher(installation);
  const reached = new Set(filesRunBy(commands.join('\n')));
  const seen = new Set<string>();
  const steering = [...files].filter((path) => mayLeadOn(path) && listNames(path, links).some(isProtected));
  for (let next = [...reached, ...steering]; next.length > 0; ) {
    const unread = [...new Set(next)].filter((path) => files.has(path) && !seen.has(path));
    for (const path of unread) seen.add(path);
    if (seen.size > MAX_FILES_READ) return undefined;
    next = (await read(unread)).flatMap(([path, text]) =>
      Object.hasOwn(links, path) ? [linkedPath(path, text)] : filesReachedFrom(path, text, commands),
    );
    for (const path of next) reached.add(path);
  }
  return [...reached];
}

async function approvingLogins({ host }: SteeringSources, owners: string[]): Promise<string[]> {
  const writers = new Set<string>();
  for (const login of host.hasNoAccounts ? [] : listOwnerLogins(owners))
    if (mayWrite(await host.access(login))) writers.add(login.toLowerCase());
  return listApprovingOwners(owners, writers);
}

export async function readSteering(job: SteeringSources, base: string, changed: string[]): Promise<Steering> {
  const listed = await job.repository.listFiles(base);
  const files = new Set(listed.map(({ path }) => path));
  const read: Read = async (paths) => {
    const contents = paths.length > 0 ? await job.repository.readFiles(base, paths) : [];
    return [...contents].map(([path, bytes]) => [path, decodeText(bytes.subarray(0, MAX_FILE_BYTES))]);
  };
  const linkPaths = listed.filter(({ isLink }) => isLink).map(({ path }) => path);
  const links = Object.fromEntries(await read(linkPaths.slice(0, MAX_FILES_READ)));
  const reached = linkPaths.length > MAX_FILES_READ ? undefined : await reachedFiles(job, files, links, read);
  const ownersFile = CODE_OWNERS_FILES.find((path) => files.has(path));
  const ownersOf = codeOwners((ownersFile && (await job.repository.readFile(base, ownersFile))) ?? '', ownersFile);
  const owned: Steering['owned'] = [];
  for (const path of changed) {
    const owners = ownersOf(path);
    if (owners.length > 0) owned.push({ path, owners, logins: await approvingLogins(job, owners) });
  }
  return { links, reached: reached ?? changed, owned };
}
