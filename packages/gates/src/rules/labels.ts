import type { Level, Policy } from '@open-autonomy/core';
import type { LabelEvent, Timeline } from '../facts.ts';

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

/** A policy can add hold labels, but these two always hold, because they show that a person is needed. */
export function holdLabels(policy: Policy): string[] {
  return [...policy.merge.maintainer_block_labels, LABEL.humanRequired, LABEL.blocked];
}

/** Labels that keep agents from starting work on an issue. */
export function parkingLabels(policy: Policy): string[] {
  return [...holdLabels(policy), LABEL.paused, LABEL.manualTest, LABEL.duplicate, LABEL.spam, LABEL.wontFix];
}

/** Labels that restrain agents, so that no agent may remove them. */
export function restrainingLabels(policy: Policy): string[] {
  const levels = [...Object.keys(LEVEL_LABELS), ...Object.keys(policy.autonomy.levels.labels)];
  return [...parkingLabels(policy), ...levels, ...policy.risk.human_required_topics, LABEL.repoPaused];
}

export function lastLabelEvent(timeline: Timeline, label: string): LabelEvent | undefined {
  return timeline.labelEvents.findLast((event) => sameLabel(event.label, label));
}
