/** The repository and log ports, over the fake world. */
import type { FileDiff } from '@open-autonomy/gates';
import { HostError, type LogSnapshot, type LogStore, type Repository } from '@open-autonomy/runtime';
import type { Instant } from './host.ts';
import { type Commit, type JobFacts, type StoredRecord, US } from './state.ts';
import type { World } from './world.ts';

/** What a proposer left in its workspace. */
export type Edit = Pick<Commit, 'sha' | 'tree' | 'paths' | 'sound'>;

const SAFE_WORKFLOW = `on: workflow_dispatch
permissions: { contents: read }
jobs: { test: { runs-on: ubuntu-latest, cache-mode: none, steps: [{ run: npm test }] } }
`;

/** A commit that a job makes is its own until it is pushed, and is gone if the job dies first. */
export function fakeRepository(world: World, job: JobFacts, edits: Map<string, Edit>): Instant<Repository> {
  const local = new Map<string, Commit>();
  const commitOf = (sha: string): Commit => {
    const commit = local.get(sha) ?? world.commits.get(sha);
    if (!commit) throw new HostError('refused', `git fetch failed: not our ref ${sha}`);
    return commit;
  };
  const pathsOf = (sha: string): string[] => (world.trunk.includes(commitOf(sha)) ? [] : commitOf(sha).paths);
  const keep = (commit: Commit): Commit => {
    local.set(commit.sha, commit);
    return commit;
  };

  return {
    tip: (branch) => world.branches.get(branch),
    branches: (prefix) =>
      [...world.branches].filter(([name]) => name.startsWith(prefix)).map(([name, sha]) => ({ name, sha })),
    readFile: (_commit, path) => (path.startsWith('.github/workflows/') ? SAFE_WORKFLOW : undefined),
    changes: (_base, head) => pathsOf(head).map((path) => ({ path, kind: 'modified', mode: 'file' })),
    readFiles: () => new Map(),
    listFiles: () => [],
    diff(_base, head) {
      const patch = `the diff of ${commitOf(head).sha}\n+${commitOf(head).sameAs ?? commitOf(head).sha}\n`;
      const files = pathsOf(head).map(
        (path): FileDiff => ({ path, lines: 1, patch, ...(path.endsWith('.bin') && { unreadable: 'binary' }) }),
      );
      return files.length > 0 ? files : [{ path: 'README.md', lines: 1, patch }];
    },
    keep(sha) {
      world.commits.set(sha, commitOf(sha));
      world.note({ type: 'kept', sha });
    },
    mergeBase: (_base, head) => world.trunk[commitOf(head).base]?.sha ?? head,
    revertCommit(tip, { merged }) {
      const [sha, { paths }] = [world.newSha(), commitOf(merged)];
      return world.conflicts(commitOf(merged))
        ? undefined
        : keep({ sha, tree: sha, paths, base: commitOf(tip).base, sound: true, isRevert: true, by: US }).sha;
    },
    readTree: (sha) => commitOf(sha).tree,
    recentCommits: (tip, limit) =>
      world.trunk
        .slice(0, commitOf(tip).base + 1)
        .slice(-limit)
        .reverse()
        .map(({ sha, tree, base }) => ({
          sha,
          tree,
          parents: [world.trunk[base - 1]?.sha ?? []].flat(),
          author: { name: US, email: '' },
          message: '',
        })),
    commitsBetween: () => [],
    release() {},

    importChange(folder, { start, merge }) {
      const edit = edits.get(folder);
      if (!edit) return undefined;
      const paths = [...new Set([...pathsOf(start), ...edit.paths])];
      const { sha, tree } = keep({ ...edit, paths, base: commitOf(merge ?? start).base, by: US });
      return { sha, tree, conflicted: [] };
    },

    mergeCommit(head, base) {
      if (world.conflicts(commitOf(head))) return undefined;
      const sha = world.newSha();
      const { sameAs = head, sound } = commitOf(head);
      // Two changes can pass alone and fail together.
      return keep({
        ...commitOf(head),
        sha,
        tree: sha,
        base: commitOf(base).base,
        by: US,
        sameAs,
        sound: sound && world.random.chance(0.9),
      }).sha;
    },

    push(branch, sha, expected) {
      const commit = commitOf(sha);
      if (world.branches.get(branch) === sha) return;
      if (world.branches.get(branch) !== expected)
        throw new HostError('refused', `Could not push to the branch ${branch}: someone else has changed it`);
      world.moveBranch(branch, commit);
      world.note({ type: 'pushed', branch, sha, job });
    },

    deleteBranch(branch, expected) {
      if (world.branches.get(branch) !== expected) return;
      world.branches.delete(branch);
      const topic = world.openPullOf(branch);
      if (topic) world.close(US, topic);
    },
  };
}

/** A snapshot fetches its files as they are read, so those reads can fail too. */
export function fakeLog(
  world: World,
  remote: (snapshot: Instant<LogSnapshot>) => Omit<LogSnapshot, 'head'>,
): Instant<LogStore> {
  const versions = new WeakMap<LogSnapshot, World['logFiles']>();
  const snapshot = (): LogSnapshot => {
    const files = world.logFiles;
    const reads = remote({
      readFile: (name) => files.get(name),
      readFolders: (folders) =>
        new Map([...files].filter(([path]) => folders.some((folder) => path.startsWith(`${folder}/`)))),
    });
    const taken = { ...reads, head: files.size > 0 ? files.size.toString(16).padStart(40, '0') : undefined };
    versions.set(taken, files);
    return taken;
  };

  return {
    snapshot,
    commit(parent, files) {
      if (versions.get(parent) !== world.logFiles) return undefined;
      world.logFiles = new Map([...world.logFiles, ...files]);
      for (const [path, text] of files) {
        if (path.includes('/decisions/')) world.note({ type: 'recorded', record: JSON.parse(text) as StoredRecord });
      }
      return snapshot();
    },
  };
}
