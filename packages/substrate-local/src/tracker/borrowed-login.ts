/**
 * On a maintainer's machine we write to GitHub with the maintainer's token. The gates must still tell a model's words
 * from a maintainer's: otherwise an agent could label an issue `ready`, or say `ok to merge`, with full authority.
 * So our texts are signed, our labels and edits are noted in a journal, and both read back as a bot's.
 */

import { readState, writeState } from '@open-autonomy/core';
import { type Actor, type Edit, hasLabel, type LabelEvent, type Review, sameActor } from '@open-autonomy/gates';
import type { CodeHost } from '@open-autonomy/runtime';
import { LOCAL_BOT } from './local-git-host.ts';

const SIGNATURE = '<!-- written by open-autonomy -->';
/** How long a write may take, with its retries. */
const WRITE_WINDOW_MS = 300_000;

interface Deed {
  /** `added:<label>`, `removed:<label>`, `edited` or `replied`. */
  what: string;
  from: string;
  /** Unset when the write was cut short. */
  until?: string;
}

function sign(body: string): string {
  return `${body}\n\n${SIGNATURE}`;
}

/**
 * A text without our signature, or undefined if it has none. A reply that quotes us has the signature behind a `>`, so
 * it stays the person's own.
 */
function unsigned(body: string): string | undefined {
  const text = body.trimEnd();
  const rest = text.slice(0, -SIGNATURE.length);
  return text.endsWith(SIGNATURE) && /(?:^|\n)$/.test(rest) ? rest.replace(/(?:\r?\n){1,2}$/, '') : undefined;
}

function covers({ from, until }: Deed, at: string): boolean {
  const end = until === undefined ? Date.parse(from) + WRITE_WINDOW_MS : Date.parse(until) + 2000;
  return Date.parse(at) >= Date.parse(from) - 2000 && Date.parse(at) <= end;
}

function nameDeed({ action, label }: Pick<LabelEvent, 'action' | 'label'>): string {
  return `${action}:${label.toLowerCase()}`;
}

/**
 * Wraps a host so that our writes read back as a bot's. `journalDir` has one file for each item that we labelled or
 * edited.
 */
export function underBorrowedLogin(host: CodeHost, journalDir: string): CodeHost {
  const lender = host.self;
  const deedsOn = (item: number): Deed[] =>
    readState<{ deeds: Deed[] }>('deeds', `${journalDir}/${item}.json`)?.deeds ?? [];
  const save = (item: number, deeds: Deed[]): void => writeState('deeds', `${journalDir}/${item}.json`, { deeds });

  /** Notes a write in the journal before making it, so that no write of ours can ever read as the maintainer's. */
  async function noted(item: number, whats: string[], write: () => Promise<void>): Promise<void> {
    const from = await host.now();
    save(item, [...deedsOn(item), ...whats.map((what) => ({ what, from }))]);
    await write();
    const until = await host.now();
    const settle = (deed: Deed): Deed => (deed.from === from && whats.includes(deed.what) ? { ...deed, until } : deed);
    save(item, deedsOn(item).map(settle));
  }

  function attributed<T extends { author: Actor; body: string }>(text: T): T {
    const body = sameActor(text.author, lender) ? unsigned(text.body) : undefined;
    return body === undefined ? text : { ...text, author: LOCAL_BOT, body };
  }

  async function attributedPull<T extends { number: number; author: Actor }>(pull: T): Promise<T> {
    const item = sameActor(pull.author, lender) ? await host.item(pull.number) : undefined;
    return item ? { ...pull, author: attributed(item).author } : pull;
  }

  async function addLabels(item: number, labels: string[]): Promise<void> {
    const present = (await host.item(item))?.labels ?? [];
    const fresh = labels.filter((label) => !hasLabel(present, label));
    const whats = fresh.map((label) => nameDeed({ action: 'added', label }));
    if (fresh.length > 0) await noted(item, whats, () => host.addLabels(item, fresh));
  }

  return {
    ...host,
    self: LOCAL_BOT,
    async item(number) {
      const item = await host.item(number);
      return item && attributed(item);
    },
    search: async (words, most) => (await host.search(words, most)).map(attributed),
    async items(filter) {
      const ours = filter.creator !== undefined && sameActor({ login: filter.creator }, LOCAL_BOT);
      const items = (await host.items(ours ? { ...filter, creator: lender.login } : filter)).map(attributed);
      return items.filter(({ author }) => filter.creator === undefined || sameActor(author, { login: filter.creator }));
    },
    async timeline(number) {
      const { comments, reviews, labelEvents, closers, ...rest } = await host.timeline(number);
      const unmatched = deedsOn(number);
      /** Each deed explains one event, so a second one at the same time is the maintainer's. */
      const takeDeed = (what: string, by: Actor, at: string): boolean => {
        const index = unmatched.findIndex((deed) => deed.what === what && covers(deed, at));
        return index >= 0 && sameActor(by, lender) && unmatched.splice(index, 1).length > 0;
      };
      const attribute = (event: LabelEvent): LabelEvent =>
        takeDeed(nameDeed(event), event.actor, event.at) ? { ...event, actor: LOCAL_BOT } : event;
      // GitHub wraps a reply in a review with no text, which cannot be signed.
      const attributeReview = (review: Review): Review =>
        review.state === 'commented' && !review.body && takeDeed('replied', review.author, review.at)
          ? { ...review, author: LOCAL_BOT }
          : attributed(review);
      return {
        ...rest,
        comments: comments.map(attributed),
        reviews: reviews.map(attributeReview),
        labelEvents: labelEvents.map(attribute),
        closers: closers && (await Promise.all(closers.map(attributedPull))),
      };
    },
    async edits(number) {
      const deeds = deedsOn(number).filter(({ what }) => what === 'edited');
      const isOurs = ({ by, at }: Edit): boolean => sameActor(by, lender) && deeds.some((deed) => covers(deed, at));
      return (await host.edits(number)).map((edit) => (isOurs(edit) ? { ...edit, by: LOCAL_BOT } : edit));
    },
    pull: async (number) => attributed(await host.pull(number)),
    lineComments: async (pull) => (await host.lineComments(pull)).map(attributed),
    commentsSince: async (time) => (await host.commentsSince(time)).map(attributed),

    comment: async (item, body) => attributed(await host.comment(item, sign(body))),
    editComment: (id, body) => host.editComment(id, sign(body)),
    reply: (pull, thread, body) => noted(pull, ['replied'], () => host.reply(pull, thread, sign(body))),
    addLabels,
    async removeLabel(item, label) {
      if (!hasLabel((await host.item(item))?.labels ?? [], label)) return;
      await noted(item, [nameDeed({ action: 'removed', label })], () => host.removeLabel(item, label));
    },
    async createIssue({ title, body, labels }) {
      // Add the labels afterwards, because the journal needs the issue's number.
      const number = await host.createIssue({ title, body: sign(body), labels: [] });
      if (labels.length > 0) await addLabels(number, labels);
      return number;
    },
    async editItem(number, { title, body }) {
      const item = await host.item(number);
      const ours = item !== undefined && attributed(item) !== item;
      const text = body !== undefined && ours ? sign(body) : body;
      await noted(number, ['edited'], () => host.editItem(number, { title, body: text }));
    },
    openPull: (pull) => host.openPull({ ...pull, body: sign(pull.body) }),
    postReview: (pull, { sha, body, comments }) =>
      host.postReview(pull, {
        sha,
        body: sign(body),
        comments: comments.map((comment) => ({ ...comment, body: sign(comment.body) })),
      }),
  };
}
