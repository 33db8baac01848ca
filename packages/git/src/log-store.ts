import { randomUUID } from 'node:crypto';
import { isAbsolute, join, posix } from 'node:path';
import { LOG_BRANCH } from '@open-autonomy/core';
import { type AuditableLog, HostError, type LogSnapshot, retrying } from '@open-autonomy/runtime';
import pLimit from 'p-limit';
import { gitFailure, gitIn } from './git.ts';
import { logObjects } from './log-objects.ts';
import { fastImport, importData } from './objects.ts';
import { bareRepository, fetchFrom, type GitRemote, partialConfig, pushTo, remoteConfig } from './remote.ts';
import { wholeLog } from './whole-log.ts';

export interface GitLogOptions {
  remote: GitRemote;
  /** A cache for one process at a time. */
  folder: string;
  branch?: string;
  author?: { name: string; email: string };
}

/** A `vercel.json` that keeps Vercel from deploying the log's branch. Other builders obey `[skip ci]`. */
const NO_DEPLOYMENT = '{ "git": { "deploymentEnabled": false } }\n';

const DEFAULT_AUTHOR = { name: 'open-autonomy', email: 'open-autonomy@users.noreply.github.com' };

function commitCommands(
  parent: string | undefined,
  files: Map<string, string>,
  message: string,
  who: string,
): (string | Buffer)[] {
  return [
    `commit refs/pending\nmark :1\ncommitter ${who} ${Math.floor(Date.now() / 1000)} +0000\n`,
    // Add a random id. Otherwise two writers of the same files in the same second would make the same commit, and both
    // would win.
    importData(`${message}\n\nWrite-Id: ${randomUUID()}\n`),
    parent ? `from ${parent}\n` : '',
    ...(parent ? [] : ['M 100644 inline vercel.json\n', importData(NO_DEPLOYMENT)]),
    ...[...files].flatMap(([path, text]) => [`M 100644 inline ${JSON.stringify(path)}\n`, importData(text)]),
    '\nget-mark :1\nreset refs/pending\n',
  ];
}

/** Fetches only the head commit and the folders that are read or written, never the log's history. */
export function gitLogStore({
  remote,
  folder,
  branch = LOG_BRANCH,
  author = DEFAULT_AUTHOR,
}: GitLogOptions): AuditableLog {
  /** A log on this machine is read and written where it lies. */
  const inPlace = isAbsolute(remote.url) ? gitIn(remote.url) : undefined;
  const git = inPlace ?? bareRepository(join(folder, 'head'));
  const historyGit = bareRepository(join(folder, 'history'));
  const objects = logObjects(git, remote);
  const oneAtATime = pLimit(1);
  const ref = `refs/heads/${branch}`;
  const who = `${author.name.replace(/[<>\n]/g, '')} <${author.email.replace(/[<>\n]/g, '')}>`;

  const snapshotAt = (head: string | undefined): LogSnapshot => ({
    head,
    readFile: (name) => oneAtATime(async () => (head ? objects.rootFile(head, name) : undefined)),
    readFolders: (folders) =>
      oneAtATime(async () => objects.filesUnder(head ? await objects.locate(head, folders, 'files') : [])),
  });

  /** The only operation that grows with the log: it fetches every commit, though none of their files. */
  const history = async (): Promise<Set<string>> => {
    const exists =
      inPlace || (await fetchFrom(historyGit, partialConfig(remote), [`+${ref}:${ref}`], ['--filter=tree:0']));
    return new Set(
      exists ? (await (inPlace ?? historyGit)(['rev-list', '--ignore-missing', ref])).text.trim().split('\n') : [],
    );
  };

  const swapInPlace = (parent: string | undefined, sha: string): Promise<boolean> =>
    retrying(async () => {
      const { code, errors } = await git(['update-ref', ref, sha, parent ?? ''], { allow: [128] });
      if (code !== 0 && (await objects.fetchTip(branch)) === parent) throw gitFailure('update-ref', errors);
      return code === 0;
    });

  const swap = async (parent: string | undefined, sha: string): Promise<boolean> => {
    let sends = 0;
    const result = await retrying((count) => {
      sends = count;
      return pushTo(git, remote, `${sha}:${ref}`);
    });
    if (result.outcome === 'pushed') return true;
    // After a repeated send, look for the commit in the history. An earlier send may have arrived without its answer,
    // and been built on since.
    if (result.outcome === 'moved') return sends > 1 && (await history()).has(sha);
    if ((await objects.fetchTip(branch)) !== parent) return false;
    throw new HostError(
      'refused',
      `Could not write to the branch ${branch}. Let workflows push to it, in any rule that covers it: ${result.reason}`,
    );
  };

  return {
    snapshot: () => oneAtATime(async () => snapshotAt(await objects.fetchTip(branch))),

    commit: ({ head }, files, message) =>
      oneAtATime(async () => {
        const folders = [...files.keys()].filter((path) => path.includes('/')).map((path) => posix.dirname(path));
        if (head) await objects.locate(head, [...new Set(folders)], 'listings');
        const [sha = ''] = await fastImport(git, commitCommands(head, files, message, who), !inPlace);
        return (await (inPlace ? swapInPlace : swap)(head, sha)) ? snapshotAt(sha) : undefined;
      }),

    async openWhole(head) {
      const whole = inPlace ?? bareRepository(join(folder, 'whole'));
      if (!inPlace) await oneAtATime(() => fetchFrom(whole, remoteConfig(remote), [`+${head}:${ref}`], ['--depth=1']));
      return wholeLog(whole, head);
    },

    async absent(commits) {
      const present = await oneAtATime(history);
      return commits.filter((commit) => !present.has(commit));
    },
  };
}
