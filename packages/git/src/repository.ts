import { isAbsolute } from 'node:path';
import { decodeText, UserError } from '@open-autonomy/core';
import { keptRef } from '@open-autonomy/gates';
import { type CommitInfo, HostError, type Repository, retrying } from '@open-autonomy/runtime';
import pLimit from 'p-limit';
import { taintedFiles } from './added-credentials.ts';
import { readChange } from './change-file.ts';
import { fileDiffs } from './file-diffs.ts';
import { objectId } from './git.ts';
import { treeOfChange } from './import-change.ts';
import { uploadLfs, withPointers } from './lfs.ts';
import { listCommits, readObjects } from './objects.ts';
import { toPathChanges } from './path-changes.ts';
import { remembering } from './remembering.ts';
import {
  bareRepository,
  fetchFrom,
  type GitRemote,
  listBranches,
  partialConfig,
  pushTo,
  refuseShallow,
} from './remote.ts';
import { isBlob, MODE, mergedTree, treeDifferences, treeFiles } from './trees.ts';
import { branchTip } from './user-repository.ts';

/** A push that fails costs a paid run its place, so it gets more tries than a read. */
const PUSH_RETRIES = 4;

function commitEnvironment({ author, date }: CommitInfo): Record<string, string> {
  return Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, author.name],
      [`GIT_${role}_EMAIL`, author.email],
      [`GIT_${role}_DATE`, `@${Math.floor(Date.parse(date) / 1000)} +0000`],
    ]),
  );
}

/** `folder` is a cache for one process at a time. Commits come with their history, and files only when read. */
export function gitRepository({ remote, folder }: { remote: GitRemote; folder: string }): Repository {
  const isHere = isAbsolute(remote.url);
  const git = remembering(bareRepository(folder, isHere ? remote.url : undefined));
  const config = partialConfig(remote);
  const present = new Set<string>();
  /** The LFS content of commits that were made here. It is uploaded before they are pushed. */
  const unsent = new Map<string, Buffer[]>();
  const oneAtATime = pLimit(1);

  /** Fetches commits by id and never by name, since a fork's branch may be named like one of ours. */
  const need = (...commits: string[]): Promise<void> =>
    oneAtATime(async () => {
      const wanted = [...new Set(commits.map(objectId))].filter((sha) => !present.has(sha));
      if (wanted.length === 0) return;
      refuseShallow(remote);
      // The refs tell the server what is here, so that the next fetch brings only the rest.
      const refspecs = wanted.map((sha) => `${sha}:refs/fetched/${sha}`);
      if (!isHere || !(await readObjects(git, wanted)).every(Boolean))
        await fetchFrom(git, config, refspecs, ['--filter=blob:none']);
      for (const sha of wanted) present.add(sha);
    });

  const mergeBases = async (base: string, head: string): Promise<string[]> => {
    await need(base, head);
    const { code, text } = await git(['merge-base', '--all', base, head], { allow: [1] });
    if (code !== 0) throw new HostError('refused', `Commits ${base} and ${head} share no history.`);
    return text.trim().split('\n');
  };

  const commitTree = async (tree: string, parents: string[], info: CommitInfo): Promise<string> => {
    const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
    const input = `${info.message.replaceAll('\0', '').trimEnd()}\n`;
    const sha = (await git(args, { input, env: commitEnvironment(info) })).text.trim();
    present.add(sha);
    return sha;
  };

  const readTree = async (commit: string): Promise<string> => {
    await need(commit);
    return (await git(['rev-parse', `${commit}^{tree}`])).text.trim();
  };

  const moveRef = (ref: string, to: string, expected: string): ReturnType<typeof pushTo> => {
    return retrying(async (count) => {
      await uploadLfs(remote, unsent.get(to) ?? []);
      unsent.delete(to);
      // Before a retry, fetch every branch's tip. If all have moved since we fetched, git sees no common commit and
      // tries to send files that we lack.
      if (count > 1) await need(...(await listBranches(git, remote)).map(({ sha }) => sha));
      return pushTo(git, remote, `${to}:${ref}`, [`--force-with-lease=${ref}:${expected}`]);
    }, PUSH_RETRIES);
  };

  return {
    readTree,
    mergeBase: async (base, head) => (await mergeBases(base, head))[0] ?? base,
    tip: async (branch) =>
      isAbsolute(remote.url)
        ? branchTip(remote.url, branch)
        : (await listBranches(git, remote)).find(({ name }) => name === branch)?.sha,
    branches: async (prefix) => (await listBranches(git, remote)).filter(({ name }) => name.startsWith(prefix)),

    async readFile(commit, path) {
      await need(commit);
      const { text } = await git(['ls-tree', '-z', commit, '--', path]);
      const [, id, found] = /^\d+ blob (\w+)\t([^\0]*)\0$/.exec(text) ?? [];
      if (!id || found !== path) return undefined;
      return decodeText((await retrying(() => git(['cat-file', 'blob', id], { config }))).bytes);
    },

    async readFiles(commit, paths) {
      await need(commit);
      const { text } = await git(['ls-tree', '-r', '-z', commit, '--', ...paths]);
      const entries = [...text.matchAll(/\d+ (\w+) (\w+)\t([^\0]*)\0/g)].filter(([, type]) => type === 'blob');
      const ids = entries.map(([, , id = '']) => id);
      if (ids.length > 0) await fetchFrom(git, { ...config, 'fetch.negotiationAlgorithm': 'noop' }, [...new Set(ids)]);
      const objects = await readObjects(git, ids);
      return new Map(
        entries.map(([, , , path = ''], at) => {
          const object = objects[at];
          if (!object) throw new HostError('unavailable', `The file ${path} could not be fetched.`);
          return [path, object.content];
        }),
      );
    },

    async listFiles(commit) {
      await need(commit);
      const files = (await treeFiles(git, commit)).filter(({ mode }) => isBlob(mode));
      return files.map(({ path, mode }) => ({ path, isLink: mode === MODE.link }));
    },

    async changes(base, head) {
      // With several merge bases, a path that differs from any of them may be changed by the merge.
      const lists = await Promise.all((await mergeBases(base, head)).map((from) => treeDifferences(git, from, head)));
      const differences = [...new Map(lists.flat().map((difference) => [difference.path, difference])).values()];
      const links = [...new Set(differences.filter(({ mode }) => mode === MODE.link).map(({ id }) => id))];
      if (links.length > 0) await fetchFrom(git, { ...config, 'fetch.negotiationAlgorithm': 'noop' }, links);
      return toPathChanges(git, differences);
    },

    async diff(base, head) {
      const [from = base] = await mergeBases(base, head);
      return retrying(() => fileDiffs(git, config, from, head));
    },

    async recentCommits(tip, limit) {
      await need(tip);
      return listCommits(git, ['--first-parent', `--max-count=${limit}`, tip]);
    },

    async commitsBetween(base, head) {
      await need(base, head);
      return listCommits(git, [`${base}..${head}`]);
    },

    async importChange(changeFolder, from, info) {
      const change = await readChange(changeFolder);
      if (!change || (!from.merge && change.files.length === 0)) return undefined;
      const parents = from.merge ? [from.start, from.merge] : [from.start];
      await need(...parents);
      const { tree: written, conflicted } = await treeOfChange(git, change, from);
      const [tainted] = await taintedFiles(git, { base: change.base, tree: written, config });
      if (tainted) throw new UserError(`The change adds a credential at ${tainted.places.join(', ')}.`);
      const { tree, contents } = await withPointers(git, config, change, written);
      if (!from.merge && tree === (await readTree(from.start))) return undefined;
      const sha = await commitTree(tree, parents, info);
      unsent.set(sha, contents);
      return { sha, tree, conflicted };
    },

    async mergeCommit(head, base, info) {
      await need(head, base);
      const { tree, clean } = await retrying(() => mergedTree(git, head, base, config));
      return clean ? commitTree(tree, [head, base], info) : undefined;
    },

    async revertCommit(tip, { before, merged }, info) {
      // Commit both trees on top of `merged`, so that git takes `merged` as the base when it merges them.
      const [present, wanted] = [await readTree(tip), await readTree(before)];
      await need(merged);
      const [ours, theirs] = [await commitTree(present, [merged], info), await commitTree(wanted, [merged], info)];
      const { tree, clean } = await retrying(() => mergedTree(git, ours, theirs, config));
      if (!clean || tree === present) return undefined;
      // A push sends the files that come back, so they must be here.
      const restored = (await treeDifferences(git, present, tree))
        .filter(({ mode }) => isBlob(mode))
        .map(({ id }) => id);
      await retrying(() => readObjects(git, restored, { config }));
      return commitTree(tree, [tip], info);
    },

    async push(branch, sha, expected) {
      await need(sha);
      const result = await moveRef(`refs/heads/${branch}`, sha, expected === undefined ? '' : objectId(expected));
      if (result.outcome === 'pushed') return;
      const cause = result.outcome === 'moved' ? 'someone else has changed it' : result.reason;
      throw new HostError('refused', `Could not push to the branch ${branch}: ${cause}`);
    },

    async keep(sha) {
      await need(sha);
      const result = await moveRef(keptRef(sha), sha, '');
      if (result.outcome !== 'pushed') throw new HostError('refused', `Could not keep ${sha}: ${result.reason}`);
    },

    async release(sha) {
      await moveRef(keptRef(sha), '', objectId(sha));
    },

    async deleteBranch(branch, expected) {
      const result = await moveRef(`refs/heads/${branch}`, '', objectId(expected));
      if (result.outcome !== 'declined') return;
      throw new HostError('refused', `Could not delete the branch ${branch}: ${result.reason}`);
    },
  };
}
