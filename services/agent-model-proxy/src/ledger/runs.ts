import { randomBytes } from 'node:crypto';
import type { Micros } from '../money.ts';
import { Refusal } from '../refusal.ts';
import { digest, newSecret, TICKET_PREFIX, TOKEN_PREFIX } from '../secrets.ts';
import type { Caps } from '../settings.ts';
import type { Sql, Store } from '../store/store.ts';
import { type Clock, dayOf } from '../time.ts';
import { ensureAccount } from './accounts.ts';
import { exhaustion, leftIn, requireOpen, sharedAllowances, tightest } from './allowance.ts';
import { type AccountRow, EVERYONE, type RunRow, type Totals } from './rows.ts';

export interface RunTerms {
  account: string;
  agent?: string | undefined;
  item?: number | undefined;
  models: string[];
  maxSpend: Micros;
  maxRequests: number;
  /** In milliseconds, counted from when the token is given out. */
  lifetime: number;
}

export interface WorkflowRun {
  repositoryId: string;
  runId: string;
  attempt: number;
}

export interface WorkflowOrigin extends WorkflowRun {
  ownerId: string;
  isPublic: boolean;
}

/** Why an account cannot spend anything more today, if it cannot. */
export async function fundingRefusal(
  sql: Sql,
  caps: Caps,
  account: AccountRow,
  now: number,
): Promise<Refusal | undefined> {
  const sumTotals = async (name: string): Promise<Totals> =>
    (await sql.get<Totals>('SELECT * FROM days WHERE account = ? AND day = ?', name, dayOf(now))) ?? {
      spent: 0,
      held: 0,
    };
  const limit = tightest(sharedAllowances(caps, account, await sumTotals(account.name), await sumTotals(EVERYONE)));
  return limit && leftIn(limit) <= 0 ? exhaustion(limit) : undefined;
}

/** The life of a budget: opened, redeemed, and closed, revoked or left to expire. */
export class Runs {
  readonly #store: Store;
  readonly #caps: Caps;
  readonly #now: Clock;

  constructor(store: Store, caps: Caps, now: Clock) {
    this.#store = store;
    this.#caps = caps;
    this.#now = now;
  }

  /** For the operator, who gets the token at once. */
  mint(terms: RunTerms): Promise<{ run: RunRow; token: string }> {
    return this.#store.transaction(async (sql) => {
      const id = await this.#insert(sql, terms, await ensureAccount(sql, terms.account));
      return this.#issueToken(sql, id);
    });
  }

  /** For a workflow, which gets a ticket to hand to the job that runs the model. */
  open(terms: RunTerms, origin: WorkflowOrigin): Promise<{ run: RunRow; ticket: string }> {
    return this.#store.transaction(async (sql) => {
      if (await this.ofWorkflow(origin, sql)) {
        const message = `Attempt ${origin.attempt} of run ${origin.runId} has had its budget. Re-run all jobs to get another.`;
        throw new Refusal(409, 'run_exists', message);
      }
      const account = await ensureAccount(sql, terms.account);
      if (account.owner_id !== null && account.owner_id !== origin.ownerId) {
        const message = `The account ${account.name} belongs to an earlier owner of that name (id ${account.owner_id}). Rename the repository to get a new account.`;
        throw new Refusal(403, 'account_taken', message);
      }
      account.is_public = Number(origin.isPublic);
      await sql.run(
        'UPDATE accounts SET owner_id = ?, is_public = ? WHERE name = ?',
        origin.ownerId,
        account.is_public,
        account.name,
      );
      const unfunded = await fundingRefusal(sql, this.#caps, account, this.#now());
      if (unfunded) throw unfunded;

      const id = await this.#insert(sql, terms, account);
      const ticket = newSecret(TICKET_PREFIX);
      await sql.run(
        'UPDATE runs SET ticket_digest = ?, repository_id = ?, github_run_id = ?, github_run_attempt = ? WHERE id = ?',
        digest(ticket),
        origin.repositoryId,
        origin.runId,
        origin.attempt,
        id,
      );
      return { run: await this.get(id, sql), ticket };
    });
  }

  redeem(ticket: string): Promise<{ run: RunRow; token: string }> {
    return this.#store.transaction(async (sql) => {
      const run = await sql.get<RunRow>('SELECT * FROM runs WHERE ticket_digest = ?', digest(ticket));
      if (!run)
        throw new Refusal(401, 'ticket_unknown', 'This proxy did not issue that ticket. Check MODEL_PROXY_URL.');
      if (run.token_digest !== null) {
        throw new Refusal(409, 'ticket_used', 'This ticket has been used. Re-run all jobs to get another.');
      }
      requireOpen(run, this.#now());
      return this.#issueToken(sql, run.id);
    });
  }

  /** Ending a run again changes nothing. */
  end(id: string, state: 'closed' | 'revoked'): Promise<RunRow> {
    return this.#store.transaction(async (sql) => {
      await sql.run("UPDATE runs SET state = ? WHERE id = ? AND state = 'open'", state, id);
      return this.get(id, sql);
    });
  }

  async get(id: string, sql: Sql = this.#store): Promise<RunRow> {
    const run = await sql.get<RunRow>('SELECT * FROM runs WHERE id = ?', id);
    if (!run)
      throw new Refusal(404, 'run_not_found', 'There is no run with that id. List them with: open-autonomy proxy runs');
    return run;
  }

  ofToken(token: string): Promise<RunRow | undefined> {
    return this.#store.get('SELECT * FROM runs WHERE token_digest = ?', digest(token));
  }

  ofWorkflow({ repositoryId, runId, attempt }: WorkflowRun, sql: Sql = this.#store): Promise<RunRow | undefined> {
    const query = 'SELECT * FROM runs WHERE repository_id = ? AND github_run_id = ? AND github_run_attempt = ?';
    return sql.get(query, repositoryId, runId, attempt);
  }

  /** Newest first. */
  list({
    account,
    before,
    limit,
  }: {
    account?: string | undefined;
    before?: string | undefined;
    limit: number;
  }): Promise<RunRow[]> {
    const conditions = ['1 = 1', account && 'account = ?', before && 'id < ?'].filter(Boolean).join(' AND ');
    const values = [account, before].filter((value): value is string => Boolean(value));
    return this.#store.all(`SELECT * FROM runs WHERE ${conditions} ORDER BY id DESC LIMIT ?`, ...values, limit);
  }

  async #insert(sql: Sql, terms: RunTerms, account: AccountRow): Promise<string> {
    const now = this.#now();
    await this.#requireRoom(sql, account.name, now);
    // Ids sort by age, which is what lists are paged by.
    const id = `run_${now.toString(16).padStart(12, '0')}${randomBytes(6).toString('hex')}`;
    await sql.run(
      `INSERT INTO runs (id, account, agent, item, is_public, models, max_spend, max_requests, lifetime, state, created_at, expires_at)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'open', ?, ?)`,
      id,
      account.name,
      terms.agent ?? null,
      terms.item ?? null,
      account.is_public,
      JSON.stringify(terms.models),
      terms.maxSpend,
      terms.maxRequests,
      terms.lifetime,
      now,
      now + this.#caps.ticketLifetime,
    );
    return id;
  }

  async #requireRoom(sql: Sql, account: string, now: number): Promise<void> {
    const { activeRuns, repositoryActiveRuns } = this.#caps;
    if (activeRuns === undefined && repositoryActiveRuns === undefined) return;
    const active = await sql.all<{ account: string }>(
      "SELECT account FROM runs WHERE state = 'open' AND expires_at > ?",
      now,
    );
    const full = (who: string, cap: number, setting: string): Refusal =>
      new Refusal(
        429,
        'too_many_runs',
        `${who} already has ${cap} active runs. Wait for one to end, or raise ${setting}.`,
      );
    if (activeRuns !== undefined && active.length >= activeRuns) throw full('The proxy', activeRuns, 'MAX_ACTIVE_RUNS');
    const own = active.filter((run) => run.account === account).length;
    if (repositoryActiveRuns !== undefined && own >= repositoryActiveRuns) {
      throw full(account, repositoryActiveRuns, 'MAX_REPOSITORY_ACTIVE_RUNS');
    }
  }

  async #issueToken(sql: Sql, id: string): Promise<{ run: RunRow; token: string }> {
    const token = newSecret(TOKEN_PREFIX);
    await sql.run(
      'UPDATE runs SET token_digest = ?, expires_at = lifetime + ? WHERE id = ?',
      digest(token),
      this.#now(),
      id,
    );
    return { run: await this.get(id, sql), token };
  }
}
