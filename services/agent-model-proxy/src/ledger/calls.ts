import { randomBytes } from 'node:crypto';
import type { Micros } from '../money.ts';
import type { Caps } from '../settings.ts';
import type { Store, Transaction } from '../store/store.ts';
import { type Clock, dayOf } from '../time.ts';
import { sharedAllowances } from './allowance.ts';
import { Books, type Position } from './books.ts';
import type { Reservation, ReserveRequest } from './decide.ts';
import { decideReservation } from './decide.ts';
import { appendToJournal, type Hold, type JournalEntry } from './rows.ts';

export interface Settlement {
  hold: Hold;
  cost: Micros;
  /** How the cost is known, for the journal. */
  detail: string;
}

interface Waiting<Request, Result> {
  request: Request;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

const MAX_BATCH = 500;
const HOLD_COLUMNS = ['id', 'run_id', 'account', 'day', 'amount', 'instance', 'deadline'];

/**
 * Reserves and settles calls. Those that arrive together share one transaction, and none is answered before it
 * has committed.
 */
export class CallLedger {
  readonly instance = randomBytes(6).toString('hex');
  readonly #store: Store;
  readonly #caps: Caps;
  readonly #now: Clock;
  readonly #reserves: Waiting<ReserveRequest, Reservation>[] = [];
  readonly #settles: Waiting<Settlement, boolean>[] = [];
  #calls = 0;
  #busy = false;

  constructor(store: Store, caps: Caps, now: Clock) {
    this.#store = store;
    this.#caps = caps;
    this.#now = now;
  }

  reserve(request: ReserveRequest): Promise<Reservation> {
    return this.#enqueue(this.#reserves, request);
  }

  /** False if the call was settled already, in which case nothing changes. */
  settle(settlement: Settlement): Promise<boolean> {
    return this.#enqueue(this.#settles, settlement);
  }

  #enqueue<Request, Result>(queue: Waiting<Request, Result>[], request: Request): Promise<Result> {
    return new Promise((resolve, reject) => {
      queue.push({ request, resolve, reject });
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#busy || this.#reserves.length + this.#settles.length === 0) return;
    this.#busy = true;
    setImmediate(() => this.#commitBatch());
  }

  async #commitBatch(): Promise<void> {
    const settles = this.#settles.splice(0, MAX_BATCH);
    const reserves = this.#reserves.splice(0, MAX_BATCH);
    try {
      const answers = await this.#store.transaction((sql) => this.#book(sql, settles, reserves));
      for (const answer of answers) answer();
    } catch (error) {
      for (const waiting of [...settles, ...reserves]) waiting.reject(error);
    }
    this.#busy = false;
    this.#schedule();
  }

  async #book(
    sql: Transaction,
    settles: Waiting<Settlement, boolean>[],
    reserves: Waiting<ReserveRequest, Reservation>[],
  ): Promise<(() => void)[]> {
    const at = this.#now();
    const books = new Books(sql);
    const entries: JournalEntry[] = [];
    const answers: (() => void)[] = [];
    function post(
      position: Position,
      kind: 'reserve' | 'settle',
      hold: Hold,
      spent: Micros,
      detail: string | null,
    ): void {
      const held = kind === 'reserve' ? hold.amount : -hold.amount;
      for (const totals of [position.run, position.account, position.today, position.everyone]) {
        totals.spent += spent;
        totals.held += held;
      }
      const { id: reference, account, run_id, day } = hold;
      entries.push({ at, kind, account, reference, run_id, day, funded: 0, spent, held, detail });
    }

    // Whoever deletes the hold settles the call: that is what makes it happen once.
    const ids = settles.map(({ request }) => request.hold.id);
    const unsettled = new Set(ids.length > 0 ? await sql.remove('holds', ids) : []);
    for (const { request, resolve } of settles) {
      const { hold, cost, detail } = request;
      const isFirst = unsettled.delete(hold.id);
      if (isFirst) post(await books.position(hold.run_id, hold.day), 'settle', hold, cost, detail);
      answers.push(() => resolve(isFirst));
    }

    const holds: (string | number)[][] = [];
    for (const { request, resolve } of reserves) {
      const position = await books.position(request.runId, dayOf(at));
      const shared = sharedAllowances(this.#caps, position.account, position.today, position.everyone);
      const id = `${this.instance}-${(++this.#calls).toString(36)}`;
      const reservation = decideReservation(request, position.run, shared, { id, now: at });
      if (reservation.outcome === 'reserved') {
        const { hold } = reservation;
        position.run.requests += 1;
        post(position, 'reserve', hold, 0, null);
        holds.push([hold.id, hold.run_id, hold.account, hold.day, hold.amount, this.instance, request.deadline]);
      }
      if (reservation.outcome === 'refused' && reservation.refusal.status === 402) position.run.exhausted = 1;
      answers.push(() => resolve(reservation));
    }

    if (holds.length > 0) await sql.insert('holds', HOLD_COLUMNS, holds);
    if (entries.length > 0) await appendToJournal(sql, entries);
    await books.save();
    return answers;
  }
}
