/** A merge queue that builds one entry at a time. */
import { ApiError } from '../model/errors.ts';
import type { MergeRequest } from '../model/items.ts';
import type { Pull } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { unmetCheck } from './checks.ts';
import { type Act, record } from './items.ts';
import { baseTip, obstacleTo } from './mergeability.ts';
import { buildMerge, mergePull, settleAutoMerges, stayOpen } from './merging.ts';
import { bindingRules, protectionsOn } from './rules.ts';

export async function enqueue(act: Act, pull: Pull, expectedHead?: string): Promise<void> {
  const { world, repository, by } = act;
  const rule = bindingRules(repository, pull.base).find(({ type }) => type === 'merge_queue');
  const obstacle = await obstacleTo(world, repository, pull);
  if (!rule || obstacle) throw new ApiError(422, obstacle?.message ?? 'The base branch has no merge queue');
  if ((expectedHead ?? pull.headSha) !== pull.headSha)
    throw new ApiError(422, 'Expected head oid does not match the current head oid');
  const method = String(rule.parameters?.merge_method ?? 'merge').toLowerCase() as MergeRequest['method'];
  pull.queued = { by, method, place: world.nextId(), head: pull.headSha };
  record(act, pull.item, 'added_to_merge_queue');
}

export function dequeue(act: Act, pull: Pull): void {
  if (!pull.queued) return;
  pull.queued = undefined;
  record(act, pull.item, 'removed_from_merge_queue');
}

/** Merges a queued pull request, or drops it from the queue if it fails. False while it waits for its checks. */
async function advance(act: Act, pull: Pull, entry: NonNullable<Pull['queued']>): Promise<boolean> {
  const { world, repository } = act;
  const base = baseTip(repository, pull);
  if (entry.head === pull.headSha && entry.base !== base) {
    const sha = await buildMerge(act, pull, entry).catch(stayOpen);
    const ref = `refs/heads/gh-readonly-queue/${pull.base}/pr-${pull.item.number}-${base}`;
    Object.assign(entry, { base, sha });
    const payload = (): object => ({
      merge_group: { head_sha: sha, head_ref: ref, base_sha: base, base_ref: `refs/heads/${pull.base}` },
    });
    const about = { event: 'merge_group', action: 'checks_requested', text: `queued #${pull.item.number}`, payload };
    if (sha) await world.announce({ repository, by: entry.by, ...about, commit: { ref, sha } });
  }
  const required = protectionsOn(repository, pull.base).flatMap(({ requiredChecks }) => requiredChecks);
  const unmet =
    entry.sha && entry.head === pull.headSha ? unmetCheck(repository, entry.sha, required) : 'It is failing.';
  if (unmet && !unmet.endsWith('failing.')) return false;
  if (!unmet) await mergePull(act, pull, entry).catch(stayOpen);
  dequeue(act, pull);
  return true;
}

/** Merges all that GitHub would merge by itself. */
export async function settleMerges(world: World): Promise<void> {
  await settleAutoMerges(world);
  for (const repository of world.repositories.values()) {
    const queue = repository.openPulls().flatMap((pull) => (pull.queued ? [{ pull, entry: pull.queued }] : []));
    for (const { pull, entry } of queue.sort((a, b) => a.entry.place - b.entry.place)) {
      if (!(await advance({ world, repository, by: entry.by }, pull, entry))) break;
    }
  }
}
