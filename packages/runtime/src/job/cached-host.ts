import type { CodeComment, Comment, Edit, Item, Pull, Timeline } from '@open-autonomy/gates';
import type { CodeHost } from '../ports/code-host.ts';

export interface CachedHost extends CodeHost {
  /** Makes the next reads fresh ones. */
  forget(): void;
}

function remembering<K, V>(cache: Map<K, Promise<V>>, key: K, read: () => Promise<V>): Promise<V> {
  const known = cache.get(key) ?? read();
  cache.set(key, known);
  return known;
}

/** Reads each fact once, and keeps it in step with the job's own writes. A repository has 1,000 requests an hour. */
export function cachedHost(host: CodeHost): CachedHost {
  const items = new Map<number, Promise<Item | undefined>>();
  const timelines = new Map<number, Promise<Timeline>>();
  const pulls = new Map<number, Promise<Pull>>();
  const edits = new Map<number, Promise<Edit[]>>();
  const lineComments = new Map<number, Promise<CodeComment[]>>();
  const listings = new Map<string, Promise<Item[]>>();
  const permissions = new Map<string, ReturnType<CodeHost['access']>>();

  /** A write that failed may still have been carried out, so what it touches is dropped either way. */
  const changing = <T>(number: number, write: Promise<T>): Promise<T> =>
    write.finally(() => {
      for (const cache of [items, timelines, pulls, edits]) cache.delete(number);
    });
  const relisting = <T>(write: Promise<T>): Promise<T> => write.finally(() => listings.clear());
  const knownComments = async (): Promise<Comment[]> =>
    (await Promise.allSettled(timelines.values())).flatMap((read) =>
      read.status === 'fulfilled' ? read.value.comments : [],
    );

  return {
    ...host,
    forget() {
      for (const cache of [items, timelines, pulls, edits, lineComments, listings]) cache.clear();
    },

    item: (number) => remembering(items, number, () => host.item(number)),
    timeline: (number) => remembering(timelines, number, () => host.timeline(number)),
    pull: (number) => remembering(pulls, number, () => host.pull(number)),
    edits: (number) => remembering(edits, number, () => host.edits(number)),
    lineComments: (pull) => remembering(lineComments, pull, () => host.lineComments(pull)),
    access: (login) => remembering(permissions, login.toLowerCase(), () => host.access(login)),
    items: (filter) =>
      remembering(listings, JSON.stringify(filter), async () => {
        const listed = await host.items(filter);
        for (const item of listed) if (!items.has(item.number)) items.set(item.number, Promise.resolve(item));
        return listed;
      }),

    async comment(item, body) {
      const known = timelines.get(item);
      timelines.delete(item);
      const comment = await host.comment(item, body);
      const timeline = await known?.catch(() => undefined);
      if (timeline) timelines.set(item, Promise.resolve({ ...timeline, comments: [...timeline.comments, comment] }));
      return comment;
    },
    async editComment(id, body) {
      await host.editComment(id, body);
      for (const comment of await knownComments()) if (comment.id === id) comment.body = body;
    },
    addLabels: (item, labels) => relisting(changing(item, host.addLabels(item, labels))),
    removeLabel: (item, label) => relisting(changing(item, host.removeLabel(item, label))),
    editItem: (item, change) => changing(item, host.editItem(item, change)),
    closeItem: (item, reason) => relisting(changing(item, host.closeItem(item, reason))),
    write(write) {
      const touched = 'item' in write ? write.item : 'pull' in write ? write.pull : undefined;
      return touched === undefined ? host.write(write) : changing(touched, host.write(write));
    },
    armAutoMerge: (pull, commit) => changing(pull, host.armAutoMerge(pull, commit)),
    enqueue: (pull, sha) => changing(pull, host.enqueue(pull, sha)),

    async merge(number, commit) {
      const before = await pulls.get(number);
      const merged = await changing(number, host.merge(number, commit));
      // The host may go on showing it as open for a moment.
      if (before && merged.outcome === 'merged')
        pulls.set(number, Promise.resolve({ ...before, state: 'merged', mergeSha: merged.sha }));
      return merged;
    },
  };
}
