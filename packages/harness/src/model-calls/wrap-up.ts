import { parseJson, valueAt } from '@open-autonomy/core';
import type { Run } from '../run.ts';

/** Asks the model to finish before its money or its time does. */

const WRAP_UP_AT = 0.85;
const HISTORY_FIELDS = ['messages', 'input'];

export class WrapUp {
  readonly #run: Run;
  readonly #began = performance.now();
  #budgetUsed = 0;
  #note: string | undefined;
  /**
   * The note's place in each conversation, by that conversation's first message. The place stays fixed, since providers
   * refuse a history that changes.
   */
  readonly #places = new Map<string, number>();

  constructor(run: Run) {
    this.#run = run;
  }

  see(headers: Headers): void {
    this.#budgetUsed = Number(headers.get('x-open-autonomy-budget-used') ?? this.#budgetUsed);
  }

  /** The request's body, with the note once that is due. */
  addTo(body: string): string {
    this.#note ??= this.#findNote();
    const json = this.#note === undefined ? undefined : parseJson(body);
    const history = HISTORY_FIELDS.map((field) => valueAt(json, [field])).find(Array.isArray);
    if (!history) return body;
    const conversation = JSON.stringify(history[0], (key, value) => (key === 'cache_control' ? undefined : value));
    // Put the note before any closing system messages, since Anthropic refuses a user's message straight after one.
    const end = history.findLastIndex((message) => valueAt(message, ['role']) !== 'system') + 1;
    const place = Math.min(this.#places.get(conversation) ?? end, history.length);
    this.#places.set(conversation, place);
    history.splice(place, 0, { role: 'user', content: this.#note });
    return JSON.stringify(json);
  }

  #findNote(): string | undefined {
    const timeUsed = (performance.now() - this.#began) / this.#run.timeoutMs;
    if (Math.max(timeUsed, this.#budgetUsed) < WRAP_UP_AT) return undefined;
    const text = `This run is close to the end of its ${timeUsed > this.#budgetUsed ? 'time' : 'budget'}. Wrap up now: start nothing new, leave your work in a usable state, and give your result, saying what is left to do.`;
    this.#run.journal('note', { text });
    return text;
  }
}
