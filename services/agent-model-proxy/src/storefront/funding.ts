import { balanceOf, findAccount } from '../ledger/accounts.ts';
import type { DayRow, RunRow } from '../ledger/rows.ts';
import type { Micros } from '../money.ts';
import type { Sql } from '../store/store.ts';
import { dayOf } from '../time.ts';

const CHART_DAYS = 30;
export const BURN_DAYS = 14;
const RECENT_RUNS = 12;
const MOST_SPONSORS = 100;

/** What anyone may know of a public account's money. */
export interface Funding {
  name: string;
  funded: Micros;
  spent: Micros;
  /** Undefined where the operator pays and keeps no balance. */
  balance: Micros | undefined;
  /** Oldest first, ending today. */
  days: { day: number; spent: Micros }[];
  /** The average of a day. */
  burn: Micros;
  /** In whole days. Undefined without a balance or without spending. */
  runway: number | undefined;
}

export interface Activity {
  runs: RunRow[];
  sponsors: string[];
}

/** Undefined alike for a private account and for none, so that a visitor cannot tell them apart. */
export async function readFunding(
  sql: Sql,
  name: string,
  enforced: boolean,
  now: number,
): Promise<Funding | undefined> {
  const account = await findAccount(sql, name);
  if (!account?.is_public) return undefined;
  const first = dayOf(now) - CHART_DAYS + 1;
  const rows = await sql.all<DayRow>('SELECT * FROM days WHERE account = ? AND day >= ?', name, first);
  const days = Array.from({ length: CHART_DAYS }, (_, index) => first + index).map((day) => ({
    day,
    spent: rows.find((row) => row.day === day)?.spent ?? 0,
  }));

  // The days before a new account's first spending would flatter its runway.
  const isNew = days.reduce((sum, day) => sum + day.spent, 0) === account.spent;
  const since = isNew ? days.findIndex((day) => day.spent > 0) : 0;
  const recent = days.slice(Math.max(since, CHART_DAYS - BURN_DAYS));
  const burn = Math.ceil(recent.reduce((sum, day) => sum + day.spent, 0) / recent.length);
  const balance = enforced || account.funded > 0 ? Math.max(0, balanceOf(account)) : undefined;
  const runway = balance === undefined || burn === 0 ? undefined : Math.floor(balance / burn);
  return { name, funded: account.funded, spent: account.spent, balance, days, burn, runway };
}

export async function readActivity(sql: Sql, name: string): Promise<Activity> {
  const runs = await sql.all<RunRow>(
    'SELECT * FROM runs WHERE account = ? AND is_public = 1 ORDER BY id DESC LIMIT ?',
    name,
    RECENT_RUNS,
  );
  const sponsors = await sql.all<{ public_login: string }>(
    `SELECT public_login FROM sponsorships WHERE account = ? AND public_login IS NOT NULL
     GROUP BY public_login ORDER BY MAX(started_at) DESC, public_login LIMIT ?`,
    name,
    MOST_SPONSORS,
  );
  return { runs, sponsors: sponsors.map((row) => row.public_login) };
}

export type Health = 'good' | 'low' | 'empty' | 'unmetered';

export function judgeHealth({ balance, runway = Infinity }: Funding): Health {
  if (balance === undefined) return 'unmetered';
  return balance === 0 ? 'empty' : runway < 7 ? 'low' : 'good';
}

export function describeRunway(days: number): string {
  if (days > 365) return 'over a year';
  return days === 0 ? 'under a day' : days === 1 ? '1 day' : `${days} days`;
}
