/** A job's repository without git's client and server, which cost a dozen processes for each fetch or push. */

import { parseTree } from '../git/formats.ts';
import { writeCommit } from '../git/write-files.ts';
import { buildSignature } from '../hosting/mergeability.ts';
import { changeRef } from '../hosting/refs.ts';
import type { Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { forbidden } from '../rest/route.ts';
import { write } from '../rest/router.ts';

export interface DirectCommit {
  branch: string;
  parent: string | undefined;
  files: Map<string, string>;
  message: string;
}

export interface DirectGit {
  /** Each branch's tip, by its name. */
  branches(): Map<string, string>;
  readFile(commit: string, path: string): Promise<string | undefined>;
  /** Every file under the folder, by its path. */
  readFolder(commit: string, folder: string): Promise<[string, string][]>;
  /** Meets the rules that a push does. Undefined when the branch has moved on from `parent`. */
  commit(commit: DirectCommit): Promise<string | undefined>;
}

const HEADS = 'refs/heads/';

export function directGit(world: World, repository: Repository, token: string): DirectGit {
  const { git } = repository;
  const readFolder = async (name: string, folder: string): Promise<[string, string][]> => {
    const object = await git.objects.read(name);
    if (object?.type !== 'tree') return object ? [[folder, object.content.toString()]] : [];
    const inside = parseTree(object.content).map((entry) => readFolder(entry.sha, `${folder}/${entry.name}`));
    return (await Promise.all(inside)).flat();
  };
  return {
    branches: () =>
      new Map([...git.refs].flatMap(([ref, sha]) => (ref.startsWith(HEADS) ? [[ref.slice(HEADS.length), sha]] : []))),
    readFile: async (commit, path) => (await git.blob(`${commit}:${path}`))?.toString(),
    readFolder: (commit, folder) => readFolder(`${commit}:${folder}`, folder.replace(/\/$/, '')),
    async commit({ branch, parent, files, message }) {
      const by = world.callers.get(token);
      if (!by) throw new Error("The job's token has ended.");
      if (!repository.allows(by, 'contents:write', 'write')) forbidden(by);
      return write(world, by, async () => {
        if (repository.tip(branch) !== parent) return undefined;
        const author = buildSignature(world, by.user);
        const after = await writeCommit(git, { parent, files: Object.fromEntries(files), message, author });
        await changeRef({ world, repository, by }, { ref: HEADS + branch, after }, 'push');
        return after;
      });
    },
  };
}
