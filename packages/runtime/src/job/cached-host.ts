import { type CodeComment, type Comment, type Item, LABEL } from '@open-autonomy/gates';
import type { CodeHost, ItemFacts } from '../ports/code-host.ts';

export interface CachedHost extends CodeHost {
  /** Makes the next reads fresh ones, but for what is to be `kept`. */
  forget(kept?: { items: number[]; pauses: boolean }): void;
}

type Facts = { [Fact in keyof ItemFacts]: Map<number, Promise<ItemFacts[Fact] | undefined>> };

export const PAUSE_CARRIERS = { state: 'all', label: LABEL.repoPaused } as const;
const PAUSES_KEY = JSON.stringify(PAUSE_CARRIERS);

function remembering<K, V>(cache: Map<K, Promise<V>>, key: K, read: () => Promise<V>): Promise<V> {
  const known = cache.get(key) ?? read();
  cache.set(key, known);
  return known;
}

/**
 * Reads each fact once, and keeps it in step with the job's own writes. A repository has 1,000 requests an hour, so the
 * first question about an item fetches its whole thread, whose numbers `listThread` gives.
 */
export function cachedHost(host: CodeHost, listThread: (number: number) => number[] = (one) => [one]): CachedHost {
  const facts: Facts = { item: new Map(), timeline: new Map(), pull: new Map(), edits: new Map() };
  const glances = new Map<number, Promise<void>>();
  const lineComments = new Map<number, Promise<CodeComment[]>>();
  const byNumber: Map<number, unknown>[] = [...Object.values(facts), glances, lineComments];
  const listings = new Map<string, Promise<Item[]>>();
  const permissions = new Map<string, ReturnType<CodeHost['access']>>();

  function learn<Fact extends keyof ItemFacts>(fact: Fact, number: number, value: ItemFacts[Fact] | undefined): void {
    if (value && !facts[fact].has(number)) facts[fact].set(number, Promise.resolve(value));
  }

  async function glanceAt(numbers: number[]): Promise<void> {
    const seen = await host.glance?.(numbers, PAUSE_CARRIERS.label);
    for (const [number, found] of seen?.items ?? [])
      for (const fact of Object.keys(facts) as (keyof ItemFacts)[]) learn(fact, number, found[fact]);
    if (seen?.isLabelUnused && !listings.has(PAUSES_KEY)) listings.set(PAUSES_KEY, Promise.resolve([]));
  }

  function reader<Fact extends keyof ItemFacts>(fact: Fact): CodeHost[Fact] {
    const read = async (number: number): Promise<unknown> => {
      if (!facts[fact].has(number)) {
        const unseen = glances.has(number) ? [] : listThread(number).filter((one) => !glances.has(one));
        const glance = glances.get(number) ?? glanceAt(unseen);
        for (const one of unseen) glances.set(one, glance);
        await glance;
      }
      return remembering<number, unknown>(facts[fact], number, () => host[fact](number));
    };
    return read as CodeHost[Fact];
  }

  /** Drops the cached facts of an item after a write, even a failed one, which may still have been carried out. */
  const changing = <T>(number: number, write: Promise<T>): Promise<T> =>
    write.finally(() => {
      for (const cache of [...Object.values(facts), glances]) cache.delete(number);
    });
  const relisting = <T>(write: Promise<T>): Promise<T> => write.finally(() => listings.clear());
  const knownComments = async (): Promise<Comment[]> =>
    (await Promise.allSettled(facts.timeline.values())).flatMap((read) =>
      read.status === 'fulfilled' ? (read.value?.comments ?? []) : [],
    );

  return {
    ...host,
    forget(kept) {
      for (const cache of byNumber)
        for (const number of cache.keys()) if (!kept?.items.includes(number)) cache.delete(number);
      for (const key of listings.keys()) if (!kept?.pauses || key !== PAUSES_KEY) listings.delete(key);
    },

    item: reader('item'),
    timeline: reader('timeline'),
    pull: reader('pull'),
    edits: reader('edits'),
    lineComments: (pull) => remembering(lineComments, pull, () => host.lineComments(pull)),
    access: (login) => remembering(permissions, login.toLowerCase(), () => host.access(login)),
    items: (filter) =>
      remembering(listings, JSON.stringify(filter), async () => {
        const listed = await host.items(filter);
        for (const item of listed) learn('item', item.number, item);
        return listed;
      }),

    async comment(item, body) {
      const known = facts.timeline.get(item);
      facts.timeline.delete(item);
      const comment = await host.comment(item, body);
      const timeline = await known?.catch(() => undefined);
      learn('timeline', item, timeline && { ...timeline, comments: [...timeline.comments, comment] });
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
      const before = await facts.pull.get(number);
      const merged = await changing(number, host.merge(number, commit));
      // Cache the pull request as merged, since the host may go on showing it as open for a moment.
      if (before && merged.outcome === 'merged')
        learn('pull', number, { ...before, state: 'merged', mergeSha: merged.sha });
      return merged;
    },
  };
}
