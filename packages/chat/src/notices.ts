import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { readState, writeState } from '@open-autonomy/core';
import { clip, paragraphs, shortSha } from '@open-autonomy/gates';
import type { Waiting } from './operations.ts';
import type { Button } from './surface.ts';

/** What each person has been told, and the buttons that came with it. Both survive a restart. */

interface Told {
  /** The `key` of the `Waiting` that the notice was about. */
  key: string;
  login: string;
  /** The surfaces that the notice has reached. */
  reached: string[];
  /** The notice's offer, kept until one of its buttons is pressed. */
  offer?: Offer | undefined;
}

export interface Offer {
  id: string;
  item: number;
  sha: string;
}

export function describeWaiting({ item, title, reason, next, url, change }: Waiting): string {
  if (!change) return paragraphs(`#${item} ${title}`, reason, `Next: ${next}`, url);
  const { pull, sha, summary, proof, review } = change;
  return paragraphs(
    `#${item} ${title}`,
    reason,
    `The change: ${clip(summary, 1500)}`,
    clip(proof, 1500),
    `The review: ${clip(review, 1500)}`,
    `Commit ${sha} of #${pull}`,
    url,
  );
}

function offerButtons(offer: Offer | undefined): Button[] {
  return offer
    ? [
        { id: `approve:${offer.id}`, label: `Approve ${shortSha(offer.sha)}` },
        { id: `hold:${offer.id}`, label: 'Hold' },
      ]
    : [];
}

export class Notices {
  readonly #file: string;
  #told: Told[];

  constructor(stateDir: string) {
    this.#file = join(stateDir, 'notices.json');
    this.#told = readState<{ told: Told[] }>('chat-notices', this.#file)?.told ?? [];
  }

  #save(): void {
    writeState('chat-notices', this.#file, { told: this.#told });
  }

  /** Forgets the notices about anything that no longer waits, so their buttons stop working. */
  keepOnly(waiting: readonly Waiting[]): void {
    const kept = this.#told.filter((told) => waiting.some(({ key }) => key === told.key));
    if (kept.length === this.#told.length) return;
    this.#told = kept;
    this.#save();
  }

  /** Sends a notice unless it has reached the person there. One that fails is sent at a later look. */
  async sendOnce(
    { key, item, change }: Waiting,
    login: string,
    surface: string,
    send: (buttons: Button[]) => Promise<void>,
  ): Promise<void> {
    const known = this.#told.find((told) => told.key === key && told.login === login);
    const told = known ?? { key, login, reached: [], offer: change && { id: randomUUID(), item, sha: change.sha } };
    if (told.reached.includes(surface)) return;
    if (!known) this.#told.push(told);
    await send(offerButtons(told.offer));
    told.reached.push(surface);
    this.#save();
  }

  /** Each offer is given out once, and only to the person whom it was made to. */
  take(login: string, id: string): Offer | undefined {
    const told = this.#told.find((one) => one.login === login && one.offer?.id === id);
    const offer = told?.offer;
    if (!told) return undefined;
    told.offer = undefined;
    this.#save();
    return offer;
  }
}
