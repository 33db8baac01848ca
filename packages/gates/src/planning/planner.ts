/** Turns an agent's wish for a new issue into one, with the roadmap's facts filled in by code, and never twice. */
import type { Item } from '../facts.ts';
import type { Effect } from '../log/effect.ts';
import type { Draft } from '../log/record.ts';
import type { Asked } from '../results/result.ts';
import { plannedAs } from '../rules/intake.ts';
import { hasLabel, LABEL, sameLabel } from '../rules/labels.ts';
import type { World } from '../situation.ts';
import { bullets, codeSpan, paragraphs } from '../text/format.ts';
import { PRIORITIES, type Roadmap, type RoadmapItem } from './roadmap.ts';

export interface Plans {
  roadmap: Roadmap | undefined;
  /** Open and closed. */
  issues: readonly Item[];
}

const FACTS_HEADING = '### From the roadmap';

function titleKey(title: string): string {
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

function roadmapFacts(item: RoadmapItem): string {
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

function roadmapLabels({ policy: { planner } }: World, { phase, priority }: RoadmapItem): string[] {
  const phased = phase === undefined ? [] : [`${planner.phase_label_prefix}${phase}`];
  return [`${planner.issue_origin_label_prefix}roadmap-planner`, planner.priority_labels[priority], ...phased];
}

function markerFor({ id, priority }: RoadmapItem): string {
  return `roadmap:${id}:${priority}`;
}

function itemMeant(asked: Asked<'create_issue'>, items: readonly RoadmapItem[]): RoadmapItem | undefined {
  if (asked.roadmap_item !== undefined) return items.find(({ id }) => id === asked.roadmap_item);
  const names = ({ id, title }: RoadmapItem): boolean =>
    titleKey(title) === titleKey(asked.title) ||
    hasLabel(asked.labels ?? [], `roadmap:${id}`) ||
    asked.title.split(/[\s:[\]()`]+/).includes(id);
  return items.find(names);
}

/** `origin` is for issues that no roadmap item stands behind, such as `pm-followup`. */
export function decideFiling(
  world: World,
  agent: string,
  origin: string,
  wishes: readonly Asked<'create_issue'>[],
  { roadmap, issues }: Plans,
): Draft[] {
  const filed = new Set<string>();
  return wishes.map((asked): Draft => {
    const item = itemMeant(asked, roadmap?.items ?? []);
    const about = { agent, detail: { roadmap_item: item?.id } };
    const name = item ? `The roadmap item ${codeSpan(item.id)}` : codeSpan(asked.title);
    if (asked.roadmap_item !== undefined && !item) {
      return {
        kind: 'plan/refused',
        issue: null,
        agent,
        reason: `The roadmap has no item ${codeSpan(asked.roadmap_item)}.`,
      };
    }
    const key = titleKey(asked.title);
    const existing = (item && issueFor(world, issues, item)) ?? issues.find(({ title }) => titleKey(title) === key);
    if (existing) {
      const reason = `${name} already has the ${existing.state} issue #${existing.number}.`;
      return { kind: 'plan/deduplicated', issue: existing.number, ...about, reason };
    }
    if (filed.has(item?.id ?? key))
      return { kind: 'plan/deduplicated', issue: null, ...about, reason: `${name} was asked for twice.` };
    if (item && item.status !== 'planned')
      return { kind: 'plan/refused', issue: null, ...about, reason: `${name} is ${item.status}, so it gets no issue.` };
    filed.add(item?.id ?? key);

    const { planner } = world.policy;
    // The roadmap, not the model, sets the priority of its items.
    const reserved = [LABEL.repoPaused, ...(item ? Object.values(planner.priority_labels) : [])];
    const own = (asked.labels ?? []).filter(
      (label) => !hasLabel(reserved, label) && !label.startsWith(planner.issue_origin_label_prefix),
    );
    const labels = [
      ...new Set([...own, ...(item ? roadmapLabels(world, item) : [`${planner.issue_origin_label_prefix}${origin}`])]),
    ];
    const body = paragraphs(asked.body, item && roadmapFacts(item));
    const effect: Effect = {
      type: 'create_issue',
      title: asked.title,
      body,
      labels,
      ...(item && { marker: markerFor(item) }),
    };
    return { kind: 'run/effects', issue: null, ...about, reason: `${name} gets an issue.`, effects: [effect] };
  });
}

/** Brings the open planned issues in line with a priority that a maintainer edited in the roadmap. */
export function syncPriorities(world: World, agent: string, { roadmap, issues }: Plans): Draft[] {
  const labelOf = world.policy.planner.priority_labels;
  return issues.flatMap((issue): Draft[] => {
    const planned = issue.state === 'open' ? plannedAs(world.self, issue) : undefined;
    const item = roadmap?.items.find(({ id }) => id === planned?.id);
    if (!item || item.priority === planned?.priority) return [];
    const { number } = issue;
    const stale = PRIORITIES.map((priority) => labelOf[priority]).filter(
      (label) => hasLabel(issue.labels, label) && !sameLabel(label, labelOf[item.priority]),
    );
    const [prose = ''] = issue.body.replace(/^.*\n/, '').split(FACTS_HEADING);
    const effects: Effect[] = [
      ...stale.map((label): Effect => ({ type: 'remove_label', item: number, label })),
      { type: 'add_labels', item: number, labels: [labelOf[item.priority]] },
      { type: 'edit_issue', item: number, body: paragraphs(prose.trim(), roadmapFacts(item)), marker: markerFor(item) },
    ];
    const reason = `The roadmap changed the priority of ${codeSpan(item.id)} from ${planned?.priority} to ${item.priority}.`;
    return [{ kind: 'plan/updated', issue: number, agent, reason, detail: { roadmap_item: item.id }, effects }];
  });
}
