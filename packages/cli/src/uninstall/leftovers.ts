/** What runs on this machine have left outside the working tree. */

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { LOG_BRANCH, plural, UserError } from '@open-autonomy/core';
import { locateKeys } from '@open-autonomy/engine/saved-keys';
import { git } from '@open-autonomy/git';
import { locateRemoteState } from '@open-autonomy/operator/connection';
import {
  findCheckout,
  lockHolder,
  schedulerLock,
  TASKS_BRANCH,
  undoInterruptedLanding,
} from '@open-autonomy/substrate-local';

export interface Leftover {
  /** How the plan names this leftover. */
  name: string;
  remove(): Promise<unknown>;
}

export interface Leftovers {
  /** The record of the work, which `--delete-log` deletes. */
  records: Leftover[];
  /** What may hold people's own work or keys, and is therefore only named. */
  notes: string[];
}

export async function findLeftovers(dir: string): Promise<Leftovers> {
  const checkout = await findCheckout(dir).catch(() => undefined);
  if (!checkout) return { records: [], notes: [] };
  const { root, gitDir, stateDir } = checkout;
  const holder = existsSync(stateDir) && lockHolder(schedulerLock(checkout));
  if (holder)
    throw new UserError(
      `\`open-autonomy ${holder.command}\` is running here, as process ${holder.pid}. Stop it first.`,
    );
  await undoInterruptedLanding(gitDir);
  const listRefs = async (pattern: string): Promise<string[]> =>
    (await git(root, ['for-each-ref', '--format=%(refname)', pattern])).split('\n').filter(Boolean);
  const [log, kept, tasks, proposals] = await Promise.all([
    listRefs(`refs/heads/${LOG_BRANCH}`),
    listRefs('refs/open-autonomy/'),
    listRefs(`refs/heads/${TASKS_BRANCH}`),
    listRefs('refs/heads/agent/'),
  ]);
  const deleting = (refs: string[], name: string): Leftover[] => {
    const input = refs.map((ref) => `delete ${ref}\n`).join('');
    return refs.length > 0 ? [{ name, remove: () => git(root, ['update-ref', '--stdin'], { input }) }] : [];
  };
  const state = {
    name: `${stateDir}, with the transcripts, conversations and ledger`,
    remove: () => rm(stateDir, { recursive: true, force: true }),
  };
  const branches = [...tasks, ...proposals].map((ref) => ref.replace('refs/heads/', ''));
  return {
    records: [
      ...deleting(log, `the branch ${LOG_BRANCH}`),
      ...deleting(kept, `${plural(kept.length, 'ref')} under refs/open-autonomy/, with closed and unpublished work`),
      ...(existsSync(stateDir) ? [state] : []),
    ],
    notes: [
      ...(branches.length > 0
        ? [`The tasks and open proposals stay. To delete them: git branch -D ${branches.join(' ')}`]
        : []),
      ...[locateKeys(process.env), locateRemoteState()]
        .filter((path) => existsSync(path))
        .map((path) => `${path} stays, since other repositories may use it.`),
    ],
  };
}
