/** Polling stands in for webhooks, in the same way on both code hosts. */

import { readState, writeState } from '@open-autonomy/core';
import type { Actor, Comment, Item } from '@open-autonomy/gates';
import type { HostReader } from '@open-autonomy/runtime';
import type { ItemAction } from './events.ts';

/** A host's listings can lag behind its clock, so each look goes back a little before the last. */
const OVERLAP_MS = 60_000;

export type WatchedEvent =
  | { kind: 'comment'; item: Item; comment: Comment }
  | { kind: 'item'; item: Item; action: ItemAction; actor: Actor; label?: string }
  | { kind: 'review'; item: Item; actor: Actor }
  /** Anything about the item is different. */
  | { kind: 'change'; item: Item };

interface Cursor {
  since: string;
  /** What has been dealt with since then, with its time. */
  seen: Record<string, string>;
}

type Keyed = { key: string; at: string; watched: WatchedEvent };

function toChange(item: Item): Keyed {
  const { number, updatedAt, state, commentCount, labels } = item;
  const key = `${number} ${updatedAt} ${state} ${commentCount} ${labels}`;
  return { key, at: updatedAt, watched: { kind: 'change', item } };
}

async function listEvents(host: HostReader, item: Item): Promise<Keyed[]> {
  const { comments, labelEvents, reviews } = await host.timeline(item.number);
  const opened: WatchedEvent = { kind: 'item', item, action: 'opened', actor: item.author };
  return [
    { key: `${item.number} opened`, at: item.createdAt, watched: opened },
    ...labelEvents.map(({ action, actor, label, at }, index): Keyed => {
      const watched: WatchedEvent = {
        kind: 'item',
        item,
        action: action === 'added' ? 'labeled' : 'unlabeled',
        actor,
        label,
      };
      return { key: `${item.number} label ${index}`, at, watched };
    }),
    ...reviews.map(
      ({ author: actor, state, at }, index): Keyed => ({
        key: `${item.number} review ${index} ${state}`,
        at,
        watched: { kind: 'review', item, actor },
      }),
    ),
    ...comments.map(
      (comment): Keyed => ({
        key: `comment ${comment.id}`,
        at: comment.createdAt,
        watched: { kind: 'comment', item, comment },
      }),
    ),
  ];
}

/** Sets the point from which happenings count, unless there is one. */
export async function beginWatching(host: HostReader, file: string): Promise<Cursor> {
  const known = readState<Cursor>('cursor', file);
  const cursor = known ?? { since: await host.now(), seen: {} };
  if (!known) writeState('cursor', file, cursor);
  return cursor;
}

/** Hands over what happened since the last look, oldest first. After a crash the last one may come again. */
export async function look(
  host: HostReader,
  file: string,
  handle: (watched: WatchedEvent) => Promise<void>,
): Promise<number> {
  const { since, seen } = await beginWatching(host, file);
  const now = await host.now();
  const isNew = ({ key, at }: Keyed): boolean => Date.parse(at) >= Date.parse(since) && !(key in seen);
  const changes = (await host.items({ state: 'all', since })).map(toChange).filter(isNew);
  if (changes.length === 0) return 0;

  const events: Keyed[] = [];
  for (const { watched } of changes) events.push(...(await listEvents(host, watched.item)).filter(isNew));
  events.sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
  for (const { key, at, watched } of [...events, ...changes]) {
    await handle(watched);
    seen[key] = at;
    writeState('cursor', file, { since, seen });
  }

  const next = Math.max(Date.parse(since), Date.parse(now) - OVERLAP_MS);
  const recent = Object.entries(seen).filter(([, at]) => Date.parse(at) >= next);
  writeState('cursor', file, { since: new Date(next).toISOString(), seen: Object.fromEntries(recent) });
  return changes.length;
}
