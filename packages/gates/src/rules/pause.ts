import type { Policy } from '@open-autonomy/core';
import { type LogIndex, pendingEffects } from '../log/log-index.ts';
import { allLabels, type Situation } from '../situation.ts';
import { hasLabel, LABEL } from './labels.ts';

/** The items that carry `label` once the recorded effects are done, so that a pause holds from its record on. */
export function carriersOf(label: string, index: LogIndex, present: readonly number[]): number[] {
  const carriers = new Set(present);
  for (const effect of pendingEffects(index)) {
    if (effect.type === 'add_labels' && hasLabel(effect.labels, label)) carriers.add(effect.item);
  }
  return [...carriers];
}

export function repoPauseOf(policy: Policy, index: LogIndex, labelled: readonly number[]): string | undefined {
  if (policy.autonomy.paused) {
    return 'The repository is paused by the variable `PUBLIC_AGENT_REPO_PAUSED` or by `autonomy.paused`. Set it to false to go on.';
  }
  const [carrier] = carriersOf(LABEL.repoPaused, index, labelled);
  if (carrier === undefined) return undefined;
  return `The repository is paused by the label \`${LABEL.repoPaused}\` on #${carrier}. Comment \`/agent resume repo\` to go on.`;
}

export function itemPauseOf(situation: Situation): string | undefined {
  const { number } = situation.item;
  const present = hasLabel(allLabels(situation), LABEL.paused) ? [number] : [];
  if (!carriersOf(LABEL.paused, situation.index, present).includes(number)) return undefined;
  return `#${number} is paused by the label \`${LABEL.paused}\`. Comment \`/agent resume\` to go on.`;
}

export function pauseOf(situation: Situation): string | undefined {
  return situation.repoPause ?? itemPauseOf(situation);
}
