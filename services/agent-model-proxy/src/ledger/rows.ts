import type { Micros } from '../money.ts';
import type { Transaction } from '../store/store.ts';

export interface Totals {
  spent: Micros;
  /** Reserved for calls that are not settled yet. */
  held: Micros;
}

export interface AccountRow extends Totals {
  name: string;
  owner_id: string | null;
  is_public: number;
  funded: Micros;
}

export interface RunRow extends Totals {
  id: string;
  account: string;
  agent: string | null;
  item: number | null;
  is_public: number;
  github_run_id: string | null;
  github_run_attempt: number | null;
  /** A JSON list. */
  models: string;
  max_spend: Micros;
  max_requests: number;
  lifetime: number;
  token_digest: string | null;
  state: 'open' | 'closed' | 'revoked';
  created_at: number;
  expires_at: number;
  requests: number;
  exhausted: number;
}

export interface DayRow extends Totals {
  account: string;
  day: number;
}

/** The account under which `days` keeps the total of all accounts. */
export const EVERYONE = '*';

export interface Hold {
  id: string;
  run_id: string;
  account: string;
  /** The day of the reservation. The call counts towards it even if it ends after midnight. */
  day: number;
  amount: Micros;
}

/** Each entry holds changes, so every total in the other tables is a sum over the journal. */
export interface JournalEntry extends Totals {
  at: number;
  kind: 'fund' | 'grant' | 'refund' | 'reserve' | 'settle';
  account: string;
  /** The call's id, or the transfer's idempotency key. */
  reference: string;
  run_id: string | null;
  day: number | null;
  funded: Micros;
  detail: string | null;
}

const COLUMNS = ['at', 'kind', 'account', 'reference', 'run_id', 'day', 'funded', 'spent', 'held', 'detail'] as const;

export function appendToJournal(sql: Transaction, entries: JournalEntry[]): Promise<void> {
  return sql.insert(
    'journal',
    COLUMNS,
    entries.map((entry) => COLUMNS.map((column) => entry[column])),
  );
}

export type RunState = RunRow['state'] | 'expired';

export function describeState(run: Pick<RunRow, 'state' | 'expires_at'>, now: number): RunState {
  return run.state === 'open' && now >= run.expires_at ? 'expired' : run.state;
}
