/** How the roadmap's items and their issues belong together. */

import { plannedAs } from '../admit/intake.ts';
import type { Item } from '../facts.ts';
import type { Draft } from '../log/record.ts';
import { hasLabel, sameLabel } from '../shared/labels.ts';
import type { World } from '../situation.ts';
import { bullets, codeSpan, paragraphs } from '../text/format.ts';
import type { Write } from '../writes/write.ts';
import { PRIORITIES, type Roadmap, type RoadmapItem } from './roadmap.ts';

export interface Plans {
  roadmap: Roadmap | undefined;
  /** Open and closed. */
  issues: readonly Item[];
}

const FACTS_HEADING = '### From the roadmap';

export function titleKey(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function issueFor(
  world: Pick<World, 'self'>,
  issues: readonly Item[],
  { id, title }: RoadmapItem,
): Item | undefined {
  const key = titleKey(title);
  return (
    issues.find((issue) => plannedAs(world.self, issue)?.id === id) ??
    issues.find((issue) => hasLabel(issue.labels, `roadmap:${id}`) || titleKey(issue.title) === key)
  );
}

/** The items that are agreed, and have no issue yet. */
export function unfiledItems(world: Pick<World, 'self'>, { roadmap, issues }: Plans): RoadmapItem[] {
  return (roadmap?.items ?? []).filter((item) => item.status === 'planned' && !issueFor(world, issues, item));
}

export function roadmapFacts(item: RoadmapItem): string {
  const facts = [
    `Roadmap item: ${codeSpan(item.id)}`,
    `Phase: ${item.phase ?? 'none'}`,
    `Priority: ${item.priority}`,
    'Origin: roadmap-planner',
    `Depends on: ${item.dependsOn.map(codeSpan).join(', ') || 'nothing'}`,
    `Proof gate: ${item.proofGate ? codeSpan(item.proofGate) : 'none'}`,
  ];
  return paragraphs(
    FACTS_HEADING,
    bullets(facts),
    item.acceptance.length > 0 && paragraphs('### Acceptance criteria', bullets(item.acceptance)),
  );
}

export function roadmapLabels({ policy: { planner } }: World, { phase, priority }: RoadmapItem): string[] {
  const phased = phase === undefined ? [] : [`${planner.phase_label_prefix}${phase}`];
  return [`${planner.issue_origin_label_prefix}roadmap-planner`, planner.priority_labels[priority], ...phased];
}

export function roadmapMarker({ id, priority }: RoadmapItem): string {
  return `roadmap:${id}:${priority}`;
}

/** Brings the open planned issues in line with a priority that a maintainer edited in the roadmap. */
export function syncPriorities(world: World, agent: string, { roadmap, issues }: Plans): Draft[] {
  const toLabel = world.policy.planner.priority_labels;
  return issues.flatMap((issue): Draft[] => {
    const planned = issue.state === 'open' ? plannedAs(world.self, issue) : undefined;
    const item = roadmap?.items.find(({ id }) => id === planned?.id);
    if (!item || item.priority === planned?.priority) return [];
    const { number } = issue;
    const stale = PRIORITIES.map((priority) => toLabel[priority]).filter(
      (label) => hasLabel(issue.labels, label) && !sameLabel(label, toLabel[item.priority]),
    );
    const [prose = ''] = issue.body.replace(/^.*\n/, '').split(FACTS_HEADING);
    const effects: Write[] = [
      ...stale.map((label): Write => ({ type: 'remove_label', item: number, label })),
      { type: 'add_labels', item: number, labels: [toLabel[item.priority]] },
      {
        type: 'edit_issue',
        item: number,
        body: paragraphs(prose.trim(), roadmapFacts(item)),
        marker: roadmapMarker(item),
      },
    ];
    const reason = `The roadmap changed the priority of ${codeSpan(item.id)} from ${planned?.priority} to ${item.priority}.`;
    return [{ kind: 'plan/updated', issue: number, agent, reason, detail: { roadmap_item: item.id }, effects }];
  });
}
