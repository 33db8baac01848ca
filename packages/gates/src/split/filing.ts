/** Turns the wish to split an issue into its parts. */

import { findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { allLabels, type Situation } from '../situation.ts';
import { paragraphs } from '../text/format.ts';
import type { Write } from '../writes/write.ts';

export interface PartText {
  title: string;
  body: string;
}

/** Why the issue cannot be split at all. */
export function splitObstacle(situation: Situation): string | undefined {
  const { item, parent, policy, index } = situation;
  if (parent) return `It is a part of #${parent.item.number}, and a part cannot be split again.`;
  if (item.kind === 'pull' || findProposal(index, item.number)) return 'It already has a pull request.';
  if (policy.autonomy.max_parts < 2) return '`autonomy.max_parts` lets no issue be split.';
  const level = resolveLevel(policy, allLabels(situation));
  return reaches(level, 'pm-comment') ? undefined : `Here ${describeLevel(level)}.`;
}

export function splitRefusal(situation: Situation, { length }: readonly PartText[]): string | undefined {
  const { max_parts: most } = situation.policy.autonomy;
  return (
    splitObstacle(situation) ?? (length > most ? `That is more than the ${most} of \`autonomy.max_parts\`.` : undefined)
  );
}

/**
 * Files an issue for each part. Its marker holds the place in the log, which keeps a second split apart from the first.
 */
export function filingWrites({ item, index }: Situation, parts: readonly PartText[]): Write[] {
  return parts.map(({ title, body }, at) => ({
    type: 'create_issue',
    title,
    body: paragraphs(`Part ${at + 1} of ${parts.length} of #${item.number}.`, body),
    labels: [],
    marker: `part:${item.number}:${at + 1}:${index.seq}`,
  }));
}

/** The record that ties a new issue to its parent, if it is a part. */
export function filedPartDraft(marker: string | undefined, item: number, agent: string | null): Draft | undefined {
  const [, parent, position] = /^part:(\d+):(\d+):/.exec(marker ?? '')?.map(Number) ?? [];
  if (!parent || !position) return undefined;
  return {
    kind: 'split/filed',
    issue: item,
    agent,
    reason: `#${item} is part ${position} of #${parent}.`,
    detail: { parent, position },
    effects: [{ type: 'link_part', parent, item }],
  };
}
