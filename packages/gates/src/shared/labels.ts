import type { Level, Policy } from '@open-autonomy/core';
import type { LabelEvent, Timeline } from '../facts.ts';
import type { Write } from '../writes/write.ts';
import { topicsIn } from './topics.ts';

export const LABEL = {
  paused: 'agent-paused',
  repoPaused: 'agent-repo-paused',
  blocked: 'agent-blocked',
  humanRequired: 'human-required',
  needsInfo: 'needs-info',
  ready: 'ready',
  duplicate: 'duplicate',
  spam: 'spam',
  wontFix: 'wontfix',
  refactor: 'agent-refactor',
  mayChangeTests: 'agent-may-change-tests',
  manualTest: 'manual-operator-test',
} as const;

export const LEVEL_LABELS: Record<string, Level> = {
  'agent-audit-only': 'audit-only',
  'agent-review-only': 'review-only',
  'agent-develop-only': 'develop-only',
};

export function sameLabel(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function hasLabel(labels: readonly string[], name: string): boolean {
  return labels.some((label) => sameLabel(label, name));
}

/** What people commonly call a hold. */
const USUAL_HOLDS = [
  'do not merge',
  'dont merge',
  'no merge',
  'dnm',
  'hold',
  'on hold',
  'blocked',
  'wip',
  'work in progress',
];

function wordsIn(label: string): string[] {
  return (
    label
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [label]
  );
}

/** `DO NOT MERGE`, `DoNotMerge` and `do-not-merge/hold` all spell `do-not-merge`. */
function spells(label: string, name: string): boolean {
  const [words, wanted] = [wordsIn(label), wordsIn(name)];
  return ` ${words.join(' ')} `.includes(` ${wanted.join(' ')} `) || words.join('') === wanted.join('');
}

export function isHoldLabel({ merge }: Policy, label: string): boolean {
  // These two show that a person is needed, so no policy can exempt them.
  if (hasLabel([LABEL.humanRequired, LABEL.blocked], label)) return true;
  const names = [...merge.maintainer_block_labels, ...USUAL_HOLDS].filter(
    (name) => !hasLabel(merge.exempt_labels, name),
  );
  return !hasLabel(merge.exempt_labels, label) && names.some((name) => spells(label, name));
}

/** Whether the label keeps agents from starting work on an issue. */
export function isParkingLabel(policy: Policy, label: string): boolean {
  const parking = [LABEL.paused, LABEL.manualTest, LABEL.duplicate, LABEL.spam, LABEL.wontFix];
  return hasLabel(parking, label) || isHoldLabel(policy, label);
}

/** Whether the label restrains agents, so that no agent may remove it. */
export function isRestrainingLabel(policy: Policy, label: string): boolean {
  const levels = [...Object.keys(LEVEL_LABELS), ...Object.keys(policy.autonomy.levels.labels)];
  const named = hasLabel([...levels, LABEL.repoPaused, LABEL.needsInfo], label);
  return named || isParkingLabel(policy, label) || topicsIn(policy, [label]).length > 0;
}

/** The labels that waive a rule of the proof. */
export const WAIVERS = [LABEL.refactor, LABEL.mayChangeTests];

export function lastLabelEvent(timeline: Timeline, label: string): LabelEvent | undefined {
  return timeline.labelEvents.findLast((event) => sameLabel(event.label, label));
}

export function writesRepoPause(write: Write): boolean {
  const labels = 'labels' in write ? (write.labels ?? []) : 'label' in write ? [write.label] : [];
  return hasLabel(labels, LABEL.repoPaused);
}
