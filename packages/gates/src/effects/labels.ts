import { list, optional, type Policy } from '@open-autonomy/core';
import { hasLabel, isRestrainingLabel, LABEL, WAIVERS } from '../shared/labels.ts';
import type { Write } from '../writes/write.ts';
import { type Asked, type EffectKind, textUpTo, writeToItem } from './effect-kind.ts';

const name = textUpTo(50);

/** Accept three names for the labels' field, since models use all of them. */
const fields = optional({ labels: list(name, { maxItems: 20 }), label: name, name });

function namedLabels({ labels = [], label, name }: Asked<typeof fields>): string[] {
  return [...labels, label ?? [], name ?? []].flat();
}

function labelling(
  type: string,
  write: (item: number, labels: string[], policy: Policy) => Write[] | string,
): EffectKind<typeof fields> {
  return {
    capability: 'tasks:author',
    fields,
    needs: ['item'],
    fault: (asked) => (namedLabels(asked).length === 0 ? `The effect \`${type}\` needs \`labels\`.` : undefined),
    decide: (asked, facts) =>
      writeToItem(type, facts, 'pm-comment', ({ item, policy }) =>
        write(asked.item ?? item.number, namedLabels(asked), policy),
      ),
  };
}

export const labelEffect = labelling('label', (item, labels) => {
  if (hasLabel(labels, LABEL.repoPaused)) return 'Only a maintainer can pause the repository.';
  const waiver = WAIVERS.find((label) => hasLabel(labels, label));
  if (waiver) return `Only a maintainer can set the label \`${waiver}\`.`;
  return [{ type: 'add_labels', item, labels }];
});

export const unlabelEffect = labelling('unlabel', (item, labels, policy) => {
  const restraint = labels.find((label) => isRestrainingLabel(policy, label));
  if (restraint) return `Only a person can remove the label \`${restraint}\`.`;
  return labels.map((label) => ({ type: 'remove_label', item, label }));
});
