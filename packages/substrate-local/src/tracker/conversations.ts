/** Tasks and what is said on them, for the local-git code host. */

import { printable } from '@open-autonomy/core';
import {
  type Actor,
  type Comment,
  type Edit,
  hasLabel,
  type Item,
  LINE_COMMENT,
  sameActor,
  sameLabel,
} from '@open-autonomy/gates';
import { type CodeHost, HostError } from '@open-autonomy/runtime';
import type { StoredItem, TrackerState, TrackerStore } from './store.ts';

const MAX_BODY_CHARS = 262_144;

export type Conversations = Pick<
  CodeHost,
  | 'item'
  | 'items'
  | 'search'
  | 'timeline'
  | 'lineComments'
  | 'edits'
  | 'commentsSince'
  | 'comment'
  | 'editComment'
  | 'addLabels'
  | 'removeLabel'
  | 'createIssue'
  | 'editItem'
  | 'closeItem'
  | 'postReview'
> & { reopenItem(item: number): Promise<void> };

export function itemIn({ items }: TrackerState, number: number): StoredItem {
  const item = items.get(number);
  if (!item) throw new HostError('refused', `There is no task or proposal #${number}.`);
  return item;
}

function listEdits({ earlierEdits = [], lastEdit }: StoredItem): Edit[] {
  return lastEdit ? [...earlierEdits, lastEdit] : earlierEdits;
}

/** Refuses a text that is too long, and removes what could steer a terminal, since tasks are kept in git for good. */
function bounded(body: string): string {
  if (body.length <= MAX_BODY_CHARS) return printable(body);
  throw new HostError('refused', `The text has ${body.length} characters, and ${MAX_BODY_CHARS} is the most.`);
}

function toSummary(stored: StoredItem): Item {
  const { number, kind, title, body, state, author, labels, createdAt, updatedAt, comments } = stored;
  return {
    number,
    kind,
    title,
    body,
    state,
    author,
    labels: [...labels],
    createdAt,
    updatedAt,
    commentCount: comments.length,
  };
}

function label(item: StoredItem, names: readonly string[], actor: Actor, at: string): void {
  for (const name of names.map(printable)) {
    if (hasLabel(item.labels, name)) continue;
    item.labels.push(name);
    item.labelEvents.push({ action: 'added', label: name, actor, at });
  }
}

/** Makes an item with the next number. Tasks and proposals share one sequence. */
export function newItem(
  { items }: TrackerState,
  author: Actor,
  { kind, title, body }: Pick<Item, 'kind' | 'title' | 'body'>,
): StoredItem {
  const number = [...items.keys()].reduce((highest, next) => Math.max(highest, next), 0) + 1;
  const at = new Date().toISOString();
  const history = { labels: [], comments: [], labelEvents: [], reviews: [], lineComments: [] };
  return {
    number,
    kind,
    title: bounded(title),
    body: bounded(body),
    state: 'open',
    author,
    createdAt: at,
    updatedAt: at,
    ...history,
  };
}

/** Edits a copy of the item, and stores it if that changed anything. */
export function changeItem<T>(
  store: TrackerStore,
  number: number,
  message: string,
  edit: (item: StoredItem, now: string) => T,
): Promise<T> {
  return store.write((state) => {
    const before = itemIn(state, number);
    const item = structuredClone(before);
    const now = new Date().toISOString();
    const result = edit(item, now);
    if (JSON.stringify(item) === JSON.stringify(before)) return { message, result };
    return { message: `${message} #${number}`, item: { ...item, updatedAt: now }, result };
  });
}

export function conversations(store: TrackerStore, actor: Actor): Conversations {
  const stored = async (number: number): Promise<StoredItem> => structuredClone(itemIn(await store.read(), number));
  const since = (time: string | undefined, { updatedAt }: { updatedAt: string }): boolean =>
    time === undefined || Date.parse(updatedAt) >= Date.parse(time);
  const remark = (item: number, id: string, body: string, now: string): Comment => ({
    id: `${item}-${id}`,
    item,
    author: actor,
    body: bounded(body),
    createdAt: now,
    updatedAt: now,
  });

  return {
    async item(number) {
      const item = (await store.read()).items.get(number);
      return item && toSummary(item);
    },
    async search(words, most) {
      const holdsAll = ({ title, body, comments }: StoredItem): boolean => {
        const text = [title, body, ...comments.map((comment) => comment.body)].join('\n').toLowerCase();
        return words.every((word) => text.includes(word.toLowerCase()));
      };
      return [...(await store.read()).items.values()].filter(holdsAll).slice(-most).map(toSummary);
    },
    async items(filter) {
      return [...(await store.read()).items.values()]
        .filter((item) => (filter.state === 'all' || item.state === 'open') && since(filter.since, item))
        .filter((item) => filter.label === undefined || hasLabel(item.labels, filter.label))
        .filter((item) => filter.creator === undefined || sameActor(item.author, { login: filter.creator }))
        .sort((one, other) => one.number - other.number)
        .map(toSummary);
    },
    async timeline(number) {
      const { comments, labelEvents, reviews } = await stored(number);
      return { comments, labelEvents, reviews };
    },
    lineComments: async (pull) => (await stored(pull)).lineComments,
    edits: async (number) => listEdits(await stored(number)),
    async commentsSince(time) {
      return [...(await store.read()).items.values()]
        .flatMap(({ comments }) => comments.filter((comment) => since(time, comment)))
        .sort((one, other) => one.createdAt.localeCompare(other.createdAt));
    },

    comment: (number, body) =>
      changeItem(store, number, 'Comment on', (item, now) => {
        const comment = remark(number, String(item.comments.length + 1), body, now);
        item.comments.push(comment);
        return comment;
      }),
    editComment: (id, body) =>
      changeItem(store, Number.parseInt(id, 10), 'Edit a comment on', (item, now) => {
        const comment = item.comments.find((other) => other.id === id);
        if (!comment) throw new HostError('refused', `There is no comment ${id}.`);
        if (comment.body !== body) Object.assign(comment, { body: bounded(body), updatedAt: now });
      }),
    addLabels: (number, names) => changeItem(store, number, 'Label', (item, now) => label(item, names, actor, now)),
    removeLabel: (number, name) =>
      changeItem(store, number, 'Unlabel', (item, now) => {
        const present = item.labels.find((other) => sameLabel(other, name));
        if (present === undefined) return;
        item.labels = item.labels.filter((other) => other !== present);
        item.labelEvents.push({ action: 'removed', label: present, actor, at: now });
      }),
    createIssue: ({ title, body, labels }) =>
      store.write((state) => {
        const item = newItem(state, actor, { kind: 'issue', title, body });
        label(item, labels, actor, item.createdAt);
        return { message: `Open #${item.number}`, item, result: item.number };
      }),
    editItem: (number, { title, body }) =>
      changeItem(store, number, 'Edit', (item, now) => {
        const text = { title: bounded(title ?? item.title), body: bounded(body ?? item.body) };
        if (text.title === item.title && text.body === item.body) return;
        Object.assign(item, text, { earlierEdits: listEdits(item), lastEdit: { by: actor, at: now } });
      }),
    closeItem: (number, reason) =>
      changeItem(store, number, 'Close', (item) => {
        if (item.state === 'open') Object.assign(item, { state: 'closed', closedAs: reason });
      }),
    reopenItem: (number) =>
      changeItem(store, number, 'Reopen', (item) => {
        if (item.proposal?.merged) throw new HostError('refused', `#${number} is merged, so it cannot be reopened.`);
        item.state = 'open';
        delete item.closedAs;
      }),
    postReview: (pull, { sha, body, comments }) =>
      changeItem(store, pull, 'Review', (item, now) => {
        item.reviews.push({ author: actor, state: 'commented', commit: sha, body: bounded(body), at: now });
        for (const { path, line, body: text } of comments) {
          item.lineComments.push({
            ...remark(pull, `${LINE_COMMENT}${item.lineComments.length + 1}`, text, now),
            path,
            line,
          });
        }
      }),
  };
}
