import { optional } from '@open-autonomy/core';
import type { ActiveRun } from '../log/log-index.ts';
import { type Situation, sameActor } from '../situation.ts';
import { readMarker } from '../text/marker.ts';
import type { Write } from '../writes/write.ts';
import { defineEffect, textUpTo, writeToItem } from './effect-kind.ts';

function refuseEdit({ item, self }: Situation, run: ActiveRun, named = item.number): string | undefined {
  if (item.kind !== 'issue' || named !== item.number) return `#${named} is a pull request.`;
  if (sameActor(item.author, self)) return undefined;
  if (run.request.cause !== 'person')
    return "An agent changes or closes a person's issue only when a maintainer ran it there.";
  return run.item === null ? "An agent changes or closes a person's issue only in a run on that issue." : undefined;
}

export const updateIssueEffect = defineEffect({
  capability: 'tasks:author',
  fields: optional({ title: textUpTo(250), body: textUpTo(20_000) }),
  needs: ['item'],
  decide: ({ item: named, title, body }, facts) =>
    writeToItem('update_issue', facts, 'pm-comment', (situation) => {
      const { item, self } = situation;
      const marker = sameActor(item.author, self) ? readMarker(item.body) : undefined;
      const edit: Write = { type: 'edit_issue', item: item.number, title, body, ...(marker && { marker }) };
      return refuseEdit(situation, facts.run, named) ?? [edit];
    }),
});

export const closeIssueEffect = defineEffect({
  capability: 'tasks:author',
  fields: optional({ reason: textUpTo(4000) }),
  needs: ['item'],
  decide: ({ item: named, reason }, facts) =>
    writeToItem('close_issue', facts, 'pm-comment', (situation) => {
      const item = situation.item.number;
      const why: Write[] = reason ? [{ type: 'comment', item, body: reason }] : [];
      return refuseEdit(situation, facts.run, named) ?? [...why, { type: 'close', item, reason: 'not_planned' }];
    }),
});
