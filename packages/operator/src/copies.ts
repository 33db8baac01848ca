/** Read-only copies of the default branch for conversations. One serves every message until the branch moves. */

import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type GitRemote, gitWorkspace } from '@open-autonomy/git';
import { isEnvironmentFile } from './answer-prompt.ts';

export interface Copy {
  folder: string;
  files: string[];
}

export type WithCopy = <T>(tip: string, use: (copy: Copy) => Promise<T>) => Promise<T>;

/** Makes a fresh checkout, so that neither uncommitted work nor ignored files can reach a model. */
async function checkOut(remote: GitRemote, tip: string, folder: string): Promise<Copy> {
  const workspace = gitWorkspace({ remote, folder });
  await workspace.open({ start: tip });
  const files = await workspace.listFiles();
  for (const path of files.filter(isEnvironmentFile)) await rm(join(folder, path), { force: true, recursive: true });
  return { folder, files };
}

export function copyKeeper(remote: GitRemote, cache: string): WithCopy {
  const kept = new Map<string, { folder: string; copy: Promise<Copy>; users: number }>();
  const make = (tip: string): { folder: string; copy: Promise<Copy>; users: number } => {
    const folder = mkdtempSync(join(cache, 'copy-'));
    const copy = checkOut(remote, tip, folder);
    copy.catch(() => kept.delete(tip));
    return { folder, copy, users: 0 };
  };
  return async (tip, use) => {
    const entry = kept.get(tip) ?? make(tip);
    kept.set(tip, entry);
    entry.users += 1;
    try {
      for (const [other, { folder, users }] of kept)
        if (users === 0 && kept.delete(other)) await rm(folder, { force: true, recursive: true });
      return await use(await entry.copy);
    } finally {
      entry.users -= 1;
    }
  };
}
