/** Which version of a change a page shows, and what it is compared with. */

import { join } from 'node:path';
import { readState, writeState } from '@open-autonomy/core';
import { findChange, type Situation, sameHeads } from '@open-autonomy/gates';
import type { RepositoryConnection } from '@open-autonomy/operator/connection';
import { baseTip } from '@open-autonomy/runtime';

export interface Version {
  /** The commit that the checks and an approval are for. */
  head: string;
  /** The commit with the same change whose lines the evidence names. */
  sha: string;
  summary: string | undefined;
}

const REMEMBERED_ITEMS = 1000;

function toVersion({ state }: Situation, head: string): Version {
  const heads = sameHeads(state, head);
  const accepted = state.branch.accepted.findLast(({ subject }) => heads.includes(subject.head_sha ?? ''));
  return { head, sha: findChange(state, head).proved?.subject.head_sha ?? head, summary: accepted?.detail.summary };
}

/** Oldest first. A revert counts only while it is the proposal. */
export function listVersions(situation: Situation): Version[] {
  const { state, pull } = situation;
  const published = state.branch.accepted.filter(({ detail }) => !detail.reverts);
  const heads = [...published, ...state.branch.merges.map(({ record }) => record)]
    .sort((one, other) => one.seq - other.seq)
    .flatMap(({ subject }) => subject.head_sha ?? []);
  const all = [...new Set([...heads, ...(pull ? [pull.headSha] : [])])];
  const replaced = new Set(all.flatMap((head) => sameHeads(state, head).slice(1)));
  return all.filter((head) => !replaced.has(head)).map((head) => toVersion(situation, head));
}

/** The commit that a version was made on. Once it has merged, the branch's tip no longer tells. */
export async function findBase(connection: RepositoryConnection, situation: Situation, sha: string): Promise<string> {
  const { repository, host } = connection;
  const seq = findChange(situation.state, sha).first?.seq ?? Infinity;
  const merge = situation.state.branch.merges.find(({ record }) => record.seq > seq);
  const landed = merge ? merge.record.detail.merge_sha : situation.pull?.state === 'merged' && situation.pull.mergeSha;
  if (!landed) return repository.mergeBase(await baseTip({ repository, host, installation: situation }), sha);
  const before =
    landed === merge?.record.subject.head_sha ? merge.base : (await repository.recentCommits(landed, 1))[0]?.parents[0];
  return repository.mergeBase(before ?? landed, sha);
}

/** Notes that a version is being looked at, and gives the one that was looked at before it. */
export function noteLook({ stateDir }: RepositoryConnection, item: number, sha: string): string | undefined {
  const file = join(stateDir, 'looked-at.json');
  const { items = {} } = readState<{ items: Record<number, string[]> }>('looked-at', file) ?? {};
  const [last, earlier] = items[item] ?? [];
  if (last === sha) return earlier;
  const kept = Object.entries(items).slice(-REMEMBERED_ITEMS);
  writeState('looked-at', file, { items: { ...Object.fromEntries(kept), [item]: last ? [sha, last] : [sha] } });
  return last;
}
