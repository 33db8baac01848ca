/** Joins the chat services to one repository: who is who, whose turn it is, and where each message goes. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Policy } from '@open-autonomy/core';
import { DEFAULT_POLICY, describeError, UserError } from '@open-autonomy/core';
import { paragraphs, redact } from '@open-autonomy/gates';
import type { Listener } from '@open-autonomy/runtime';
import pLimit, { type LimitFunction } from 'p-limit';
import retry from 'p-retry';
import { Consents } from './consents.ts';
import { describeWaiting, Notices } from './notices.ts';
import type { Operations, Waiting } from './operations.ts';
import { asPlainError } from './plain-error.ts';
import { describeCost, explainRefusal, respond } from './respond.ts';
import type { Button, Surface } from './surface.ts';
import { splitForSurface } from './surface.ts';

const MAX_QUEUED_MESSAGES = 10;
const STALE = 'This button no longer works, so nothing was done.';
const RESEND_AFTER_MS = 60_000;
/** How often to resend an answer. It has been paid for, so the tries go on for about two minutes. */
const ANSWER_RETRIES = 10;
const LONGEST_PAUSE_MS = 15_000;

export interface HubSettings {
  operations: Operations;
  /** Values that must never be sent. */
  secrets: readonly string[];
  say(line: string): void;
  signal: AbortSignal;
}

export class Hub {
  readonly #settings: HubSettings;
  readonly #surfaces: Surface[] = [];
  readonly #consents = new Consents();
  readonly #notices: Notices;
  readonly #turns = new Map<string, LimitFunction>();
  readonly #tasks = new Set<Promise<unknown>>();
  /** When a notice last failed, by surface and person. */
  readonly #failedAt = new Map<string, number>();
  #chat: Policy['chat'] = DEFAULT_POLICY.chat;

  constructor(settings: HubSettings) {
    this.#settings = settings;
    this.#notices = new Notices(settings.operations.stateDir);
  }

  #report(where: string, error: unknown): void {
    this.#settings.say(redact(`${where}: ${describeError(error)}`, this.#settings.secrets));
  }

  #inBackground(where: string, task: Promise<unknown>): void {
    const settled = task
      .catch((error: unknown) => this.#report(where, error))
      .finally(() => this.#tasks.delete(settled));
    this.#tasks.add(settled);
  }

  async #send(
    surface: Surface,
    user: string,
    text: string,
    buttons: readonly Button[] = [],
    retries = 0,
  ): Promise<void> {
    const patience = { retries, maxTimeout: LONGEST_PAUSE_MS, shouldRetry: () => !this.#settings.signal.aborted };
    const pieces = splitForSurface(redact(text, this.#settings.secrets), surface);
    for (const [at, piece] of pieces.entries())
      await retry(
        () => surface.post(user, piece, at === pieces.length - 1 ? buttons : []).catch(asPlainError),
        patience,
      );
  }

  /**
   * The login of a sender who may write. A stranger costs no request, since the last policy that was read rules them
   * out.
   */
  async #identify({ name }: Surface, user: string): Promise<string | undefined> {
    const find = (): string | undefined =>
      Object.entries(this.#chat.people).find(([, ids]) => ids[name]?.toString() === user)?.[0];
    if (!find()) return undefined;
    const { operations } = this.#settings;
    this.#chat = (await operations.installation()).policy.chat;
    const login = find();
    return login && (await operations.mayWrite(login)) ? login : undefined;
  }

  async #hear(surface: Surface, user: string, text: string): Promise<void> {
    const { operations, signal } = this.#settings;
    const login = await this.#identify(surface, user);
    if (!login || text.trim() === '') return;
    const inTurn = this.#turns.get(login) ?? pLimit(1);
    this.#turns.set(login, inTurn);
    if (inTurn.pendingCount >= MAX_QUEUED_MESSAGES)
      return this.#send(surface, user, 'Too many of your messages are waiting. Send this one again later.');

    const seconds = this.#chat.confirm_seconds;
    const listener: Listener = {
      watch: (event) => {
        if (event.kind === 'delay') this.#inBackground(surface.name, this.#send(surface, user, event.text));
      },
      allows: (change) =>
        this.#consents.ask({ login, surface: surface.name }, seconds, (buttons) =>
          this.#send(surface, user, `${change}\n\nWithout an answer in ${seconds} seconds, this is denied.`, buttons),
        ),
    };
    const answer = await inTurn(() => respond(operations, { login, text, listener, signal }));
    await this.#send(surface, user, paragraphs(answer.text, describeCost(answer)), [], ANSWER_RETRIES);
  }

  async #press(surface: Surface, user: string, button: string): Promise<void> {
    const login = await this.#identify(surface, user);
    if (!login || this.#consents.press(login, button)) return;
    const [choice, id = ''] = button.split(':');
    const offer = this.#notices.take(login, id);
    if (!offer) return this.#send(surface, user, STALE);
    const words = choice === 'approve' ? `approve ${offer.sha}` : 'pause';
    await this.#send(
      surface,
      user,
      await this.#settings.operations.command(login, offer.item, words, offer.sha).catch(explainRefusal),
    );
  }

  async #tell(surface: Surface, login: string, user: string, waiting: readonly Waiting[]): Promise<void> {
    const key = `${surface.name} ${login}`;
    if (Date.now() - (this.#failedAt.get(key) ?? 0) < RESEND_AFTER_MS) return;
    try {
      for (const one of waiting)
        await this.#notices.sendOnce(one, login, surface.name, (buttons) =>
          this.#send(surface, user, describeWaiting(one), buttons),
        );
    } catch (error) {
      this.#failedAt.set(key, Date.now());
      this.#report(`A notice did not reach ${login} on ${surface.name}`, error);
    }
  }

  async #announce(): Promise<void> {
    const { operations } = this.#settings;
    this.#chat = (await operations.installation()).policy.chat;
    const waiting = await operations.listWaiting();
    this.#notices.keepOnly(waiting);
    const people = Object.entries(this.#chat.people).map(async ([login, ids]) => {
      if (waiting.length === 0 || !(await operations.mayWrite(login))) return;
      await Promise.all(
        this.#surfaces.map(
          (surface) => ids[surface.name] && this.#tell(surface, login, String(ids[surface.name]), waiting),
        ),
      );
    });
    await Promise.all(people);
  }

  async #attach(surface: Surface): Promise<void> {
    const { name } = surface;
    try {
      await surface.connect({
        message: (user, text) => this.#inBackground(name, this.#hear(surface, user, text)),
        press: (user, button) => this.#inBackground(name, this.#press(surface, user, button)),
        disconnected: () => this.#consents.denyAll(name),
        fault: (error) => this.#report(name, error),
      });
      this.#surfaces.push(surface);
      this.#settings.say(`Connected to ${name}.`);
    } catch (error) {
      this.#report(`Could not connect to ${name}`, error);
      // Try again later, since the network may be away for this surface alone while the others go on.
      sleep(RESEND_AFTER_MS, undefined, { signal: this.#settings.signal, ref: false }).then(
        () => this.#attach(surface),
        () => {},
      );
    }
  }

  /** Serves the surfaces until the signal fires. One that fails, or is slow to connect, stops no other. */
  async serve(surfaces: readonly Surface[]): Promise<void> {
    const { operations, signal } = this.#settings;
    this.#chat = (await operations.installation()).policy.chat;
    let tried = 0;
    for (const surface of surfaces) void this.#attach(surface).then(() => tried++);
    try {
      while (!signal.aborted) {
        if (tried === surfaces.length && this.#surfaces.length === 0)
          throw new UserError('No chat service could be connected. Check the tokens.');
        await this.#announce().catch((error: unknown) => this.#report(operations.name, error));
        await sleep(operations.pollMs, undefined, { signal }).catch(() => {});
      }
    } finally {
      for (const { name } of surfaces) this.#consents.denyAll(name);
      await Promise.all(this.#tasks);
      await Promise.allSettled(surfaces.map((surface) => surface.close()));
    }
  }
}
