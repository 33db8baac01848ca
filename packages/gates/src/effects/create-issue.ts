/** Turns an agent's wish for a new issue into one, with the roadmap's facts filled in by code, and never twice. */

import { list, optional } from '@open-autonomy/core';
import { ofKind } from '../log/history.ts';
import type { Draft } from '../log/record.ts';
import { issueFor, roadmapFacts, roadmapLabels, roadmapMarker, titleKey } from '../planning/planner.ts';
import type { RoadmapItem } from '../planning/roadmap.ts';
import { hasLabel, LABEL, WAIVERS } from '../shared/labels.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { codeSpan, paragraphs } from '../text/format.ts';
import type { Write } from '../writes/write.ts';
import { type Asked, defineEffect, type EffectFacts, refuseEffect, textUpTo } from './effect-kind.ts';

const fields = {
  title: textUpTo(250),
  ...optional({ body: textUpTo(20_000), labels: list(textUpTo(50), { maxItems: 20 }), roadmap_item: textUpTo(100) }),
};
type Wish = Asked<typeof fields>;

function findMeantItem(asked: Wish, items: readonly RoadmapItem[]): RoadmapItem | undefined {
  if (asked.roadmap_item !== undefined) return items.find(({ id }) => id === asked.roadmap_item);
  const names = ({ id, title }: RoadmapItem): boolean =>
    titleKey(title) === titleKey(asked.title) ||
    hasLabel(asked.labels ?? [], `roadmap:${id}`) ||
    asked.title.split(/[\s:[\]()`]+/).includes(id);
  return items.find(names);
}

function buildIssue(asked: Wish, { world, agent }: EffectFacts, item: RoadmapItem | undefined): Write {
  const { priority_labels: priorities, issue_origin_label_prefix: origin } = world.policy.planner;
  // The roadmap, not the model, sets the priority of its items.
  const reserved = [LABEL.repoPaused, ...WAIVERS, ...(item ? Object.values(priorities) : [])];
  const own = (asked.labels ?? []).filter((label) => !hasLabel(reserved, label) && !label.startsWith(origin));
  const labels = [...new Set([...own, ...(item ? roadmapLabels(world, item) : [`${origin}${agent.name}-followup`])])];
  const body = paragraphs(asked.body, item && roadmapFacts(item));
  return { type: 'create_issue', title: asked.title, body, labels, ...(item && { marker: roadmapMarker(item) }) };
}

function decideFiling(asked: Wish, facts: EffectFacts): Draft {
  const { world, agent, run, earlier, plans: { roadmap, issues = [] } = {} } = facts;
  const level = resolveLevel(world.policy, []);
  if (!reaches(level, 'pm-comment'))
    return refuseEffect(run.item, agent, 'create_issue', `Here ${describeLevel(level)}.`);
  const item = findMeantItem(asked, roadmap?.items ?? []);
  const about = { issue: null, agent: agent.name, detail: { roadmap_item: item?.id } };
  if (asked.roadmap_item !== undefined && !item)
    return { kind: 'plan/refused', ...about, reason: `The roadmap has no item ${codeSpan(asked.roadmap_item)}.` };

  const name = item ? `The roadmap item ${codeSpan(item.id)}` : codeSpan(asked.title);
  const hasTitle = ({ title }: { title: string }): boolean => titleKey(title) === titleKey(asked.title);
  const existing = (item && issueFor(world, issues, item)) ?? issues.find(hasTitle);
  if (existing) {
    const reason = `${name} already has the ${existing.state} issue #${existing.number}.`;
    return { kind: 'plan/deduplicated', ...about, issue: existing.number, reason };
  }
  const isRepeat = ofKind(earlier, 'run/effects').some(({ detail, effects }) =>
    item
      ? detail.roadmap_item === item.id
      : effects.some((effect) => effect.type === 'create_issue' && hasTitle(effect)),
  );
  if (isRepeat) return { kind: 'plan/deduplicated', ...about, reason: `${name} was asked for twice.` };
  if (item && item.status !== 'planned')
    return { kind: 'plan/refused', ...about, reason: `${name} is ${item.status}, so it gets no issue.` };
  return { kind: 'run/effects', ...about, reason: `${name} gets an issue.`, effects: [buildIssue(asked, facts, item)] };
}

export const createIssueEffect = defineEffect({
  capability: 'tasks:author',
  fields,
  needs: ['plans'],
  decide: (asked, facts) => [decideFiling(asked, facts)],
});
