import type { Transaction } from '../store/store.ts';
import type { RunTotals } from './decide.ts';
import { type AccountRow, type DayRow, EVERYONE } from './rows.ts';

/** The rows whose totals one call changes. */
export interface Position {
  run: RunTotals;
  account: AccountRow;
  today: DayRow;
  everyone: DayRow;
}

/** The totals that one transaction touches. Each row is read once and written once, however many calls share it. */
export class Books {
  readonly #sql: Transaction;
  readonly #runs = new Map<string, RunTotals>();
  readonly #accounts = new Map<string, AccountRow>();
  readonly #days = new Map<string, DayRow>();

  constructor(sql: Transaction) {
    this.#sql = sql;
  }

  async position(runId: string, day: number): Promise<Position> {
    const run = this.#runs.get(runId) ?? (await this.#loadRun(runId));
    return {
      run,
      account: this.#accounts.get(run.account) ?? (await this.#loadAccount(run.account)),
      today: this.#days.get(`${day} ${run.account}`) ?? (await this.#loadDay(run.account, day)),
      everyone: this.#days.get(`${day} ${EVERYONE}`) ?? (await this.#loadDay(EVERYONE, day)),
    };
  }

  async save(): Promise<void> {
    for (const { id, spent, held, requests, exhausted } of this.#runs.values()) {
      const update = 'UPDATE runs SET spent = ?, held = ?, requests = ?, exhausted = ? WHERE id = ?';
      await this.#sql.run(update, spent, held, requests, exhausted, id);
    }
    for (const { name, spent, held } of this.#accounts.values()) {
      await this.#sql.run('UPDATE accounts SET spent = ?, held = ? WHERE name = ?', spent, held, name);
    }
    for (const { account, day, spent, held } of this.#days.values()) {
      const upsert = `INSERT INTO days (account, day, spent, held) VALUES (?, ?, ?, ?)
        ON CONFLICT (account, day) DO UPDATE SET spent = excluded.spent, held = excluded.held`;
      await this.#sql.run(upsert, account, day, spent, held);
    }
  }

  async #loadRun(id: string): Promise<RunTotals> {
    const columns = 'id, account, max_spend, max_requests, state, expires_at, spent, held, requests, exhausted';
    const run = await this.#sql.get<RunTotals>(`SELECT ${columns} FROM runs WHERE id = ?`, id);
    if (!run) throw new Error(`The ledger has no run ${id}`);
    this.#runs.set(id, run);
    return run;
  }

  async #loadAccount(name: string): Promise<AccountRow> {
    const account = await this.#sql.get<AccountRow>('SELECT * FROM accounts WHERE name = ?', name);
    if (!account) throw new Error(`The ledger has no account ${name}`);
    this.#accounts.set(name, account);
    return account;
  }

  async #loadDay(account: string, day: number): Promise<DayRow> {
    const stored = await this.#sql.get<DayRow>('SELECT * FROM days WHERE account = ? AND day = ?', account, day);
    const row = stored ?? { account, day, spent: 0, held: 0 };
    this.#days.set(`${day} ${account}`, row);
    return row;
  }
}
