import { plannedAs } from '../admit/intake.ts';
import type { Item } from '../facts.ts';
import { PRIORITIES, type Roadmap } from '../planning/roadmap.ts';
import { hasLabel, LABEL } from '../shared/labels.ts';
import type { World } from '../situation.ts';

/**
 * Ranks an issue by its priority. A planned issue follows the roadmap as it is now, unless a person has given it
 * another label.
 */
function priorityRank({ policy, self }: World, roadmap: Roadmap | undefined, item: Item): number {
  const labelled = PRIORITIES.find((priority) => hasLabel(item.labels, policy.planner.priority_labels[priority]));
  const planned = plannedAs(self, item);
  const current =
    planned && (labelled ?? planned.priority) === planned.priority
      ? roadmap?.items.find(({ id }) => id === planned.id)?.priority
      : undefined;
  return { high: 0, medium: 1, none: 2, low: 3 }[current ?? labelled ?? 'none'];
}

/** By priority; then issues marked ready, longest waiting first; then the newest; then those waiting for an answer. */
export function orderBacklog(world: World, roadmap: Roadmap | undefined, issues: readonly Item[]): Item[] {
  const toKey = (item: Item): number[] => {
    const rank = priorityRank(world, roadmap, item);
    if (hasLabel(item.labels, LABEL.needsInfo)) return [rank, 2, item.number];
    // The planner files in the roadmap's order, so its issues go oldest first too.
    return hasLabel(item.labels, LABEL.ready) || plannedAs(world.self, item)
      ? [rank, 0, item.number]
      : [rank, 1, -item.number];
  };
  return issues
    .map((item) => ({ item, key: toKey(item) }))
    .sort((a, b) => a.key.reduce((order, part, at) => order || part - (b.key[at] ?? 0), 0))
    .map(({ item }) => item);
}
