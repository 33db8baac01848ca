import { type LogIndex, pendingWrites } from '../log/log-index.ts';
import { allLabels, type Situation, type World } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import { hasLabel, LABEL } from './labels.ts';

/** The items that carry `label` once the recorded writes are done, so that a pause holds from its record on. */
export function findCarriers(label: string, index: LogIndex, present: readonly number[]): number[] {
  const carriers = new Set(present);
  for (const write of pendingWrites(index)) {
    if (write.type === 'add_labels' && hasLabel(write.labels, label)) carriers.add(write.item);
  }
  return [...carriers];
}

export function findRepoPause(
  { policy, index, wording }: Pick<World, 'policy' | 'index' | 'wording'>,
  labelled: readonly number[],
): string | undefined {
  if (policy.autonomy.paused) {
    return 'The repository is paused by the variable `PUBLIC_AGENT_REPO_PAUSED` or by `autonomy.paused`. Set it to false to go on.';
  }
  const [carrier] = findCarriers(LABEL.repoPaused, index, labelled);
  if (carrier === undefined) return undefined;
  return `The repository is paused by the label \`${LABEL.repoPaused}\` on #${carrier}. ${instruct({ wording, item: { number: carrier } }, 'resume repo')} to go on.`;
}

/** Why a part must wait for its split issue. Whatever halts that issue halts its parts. */
function findParentHalt(parent: Situation): string | undefined {
  const { item, state } = parent;
  const { stop } = state.stint;
  if (item.state === 'closed') return `It is a part of #${item.number}, which is closed.`;
  const halt = findItemPause(parent) ?? (stop && `${stop.reason} ${stop.next_action}`);
  return halt && `It is a part of #${item.number}, and goes on with that. There: ${halt}`;
}

export function findItemPause(situation: Situation): string | undefined {
  const inherited = situation.parent && findParentHalt(situation.parent);
  if (inherited) return inherited;
  const { number } = situation.item;
  const present = hasLabel(allLabels(situation), LABEL.paused) ? [number] : [];
  if (!findCarriers(LABEL.paused, situation.index, present).includes(number)) return undefined;
  return `#${number} is paused by the label \`${LABEL.paused}\`. ${instruct(situation, 'resume')} to go on.`;
}

export function findPause(situation: Situation): string | undefined {
  return situation.repoPause ?? findItemPause(situation);
}
