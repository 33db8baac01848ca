/** Tasks and proposals, as JSON files on a branch of the maintainer's repository. */

import { setTimeout as sleep } from 'node:timers/promises';
import { decodeState, encodeState } from '@open-autonomy/core';
import type { Check, Comment, Edit, Item, Timeline } from '@open-autonomy/gates';
import { branchTip, git, readInPlace, tryGit } from '@open-autonomy/git';
import { HostError } from '@open-autonomy/runtime';

export const TASKS_BRANCH = 'agent-tasks';
const MAX_TRIES = 40;

export interface StoredProposal {
  branch: string;
  base: string;
  /** The head as last seen. While the proposal is open, the branch has the truth. */
  headSha: string;
  /** The squash commit. It is noted before the base moves, so a merge cut short is still recognised. */
  squash?: string;
  merged?: boolean;
}

export interface StoredItem extends Omit<Item, 'commentCount'>, Timeline {
  closedAs?: 'completed' | 'not_planned';
  lastEdit?: Edit;
  earlierEdits?: Edit[];
  lineComments: (Comment & { path: string; line: number | undefined })[];
  proposal?: StoredProposal;
}

export interface TrackerState {
  items: ReadonlyMap<number, StoredItem>;
  /** By commit. */
  checks: ReadonlyMap<string, Check[]>;
}

export interface TrackerChange<T> {
  message: string;
  item?: StoredItem;
  checks?: { sha: string; checks: Check[] };
  result: T;
}

export interface TrackerStore {
  read(): Promise<TrackerState>;
  /** `plan` is called again when another process wrote first. */
  write<T>(plan: (state: TrackerState) => TrackerChange<T>): Promise<T>;
}

interface Snapshot extends TrackerState {
  head: string | undefined;
}

/**
 * The files that a change writes. Folders keep each tree small, so that a write costs the same however many tasks there
 * are.
 */
function listFilesIn({ item, checks }: TrackerChange<unknown>): [string, string][] {
  const files: [string, string][] = [];
  if (item) files.push([`tasks/${Math.floor(item.number / 100)}/${item.number}.json`, encodeState('task', item, 2)]);
  if (checks) files.push([`checks/${checks.sha.slice(0, 2)}/${checks.sha}.json`, encodeState('checks', checks, 2)]);
  return files;
}

async function readBlobs(gitDir: string, ids: string[]): Promise<string[]> {
  return (await readInPlace(gitDir, ids)).map((blob, at) => {
    if (!blob) throw new HostError('unavailable', `${TASKS_BRANCH} lacks ${ids[at]}.`);
    return blob.content.toString();
  });
}

async function advance(gitDir: string, known: Snapshot, head: string): Promise<Snapshot> {
  const from = known.head ?? (await git(gitDir, ['hash-object', '-t', 'tree', '--stdin']));
  const listing = await git(gitDir, ['diff-tree', '-r', from, head, '--', 'tasks', 'checks']);
  const entries = [...listing.matchAll(/ (\w+) (\w)\t((tasks|checks)\/\w+\/(\w+)\.json)$/gm)];
  const items = new Map(known.items);
  const checks = new Map(known.checks);
  for (const [, , , , folder, name = ''] of entries.filter(([, , status]) => status === 'D')) {
    if (folder === 'tasks') items.delete(Number(name));
    else checks.delete(name);
  }
  const present = entries.filter(([, , status]) => status !== 'D');
  const texts = await readBlobs(
    gitDir,
    present.map(([, id = '']) => id),
  );
  for (const [index, [, , , path, folder, name = '']] of present.entries()) {
    const [text = '', place] = [texts[index], `${TASKS_BRANCH}:${path}`];
    if (folder === 'tasks') items.set(Number(name), decodeState('task', text, place));
    else checks.set(name, decodeState<{ checks: Check[] }>('checks', text, place).checks);
  }
  return { head, items, checks };
}

/**
 * A change as input for fast-import. That moves a branch only forwards, so naming the parent makes the commit a
 * compare-and-swap.
 */
function importStream(parent: string | undefined, change: TrackerChange<unknown>): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  return [
    `commit refs/heads/${TASKS_BRANCH}`,
    `committer open-autonomy <open-autonomy@localhost> ${Math.floor(Date.now() / 1000)} +0000`,
    data(change.message),
    ...(parent ? [`from ${parent}`] : []),
    ...listFilesIn(change).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    'done\n',
  ].join('\n');
}

export function trackerStore(gitDir: string): TrackerStore {
  const empty: Snapshot = { head: undefined, items: new Map(), checks: new Map() };
  let known = empty;

  async function read(): Promise<Snapshot> {
    const head = await branchTip(gitDir, TASKS_BRANCH);
    const snapshot = head === known.head ? known : head === undefined ? empty : await advance(gitDir, known, head);
    known = snapshot;
    return snapshot;
  }

  async function write<T>(plan: (state: TrackerState) => TrackerChange<T>): Promise<T> {
    for (let tries = 1; ; tries += 1) {
      const state = await read();
      const change = plan(state);
      if (!change.item && !change.checks) return change.result;
      const input = importStream(state.head, change);
      const { code, errors } = await tryGit(gitDir, ['fast-import', '--quiet', '--done'], { input });
      if (code === 0) return change.result;
      if (tries === MAX_TRIES) throw new HostError('unavailable', `${TASKS_BRANCH} could not be written: ${errors}`);
      await sleep(Math.random() * 10 * tries);
    }
  }

  return { read, write };
}
