import { defineEffect, textUpTo, writeToItem } from './effect-kind.ts';

export const commentEffect = defineEffect({
  capability: 'tasks:converse',
  fields: { body: textUpTo(20_000) },
  needs: ['item'],
  decide: ({ item, body }, facts) =>
    writeToItem('comment', facts, 'audit-only', (situation) => [
      { type: 'comment', item: item ?? situation.item.number, body },
    ]),
});
