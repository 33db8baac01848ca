import { dollars, type Micros } from '../money.ts';
import { Refusal } from '../refusal.ts';
import type { Sql, Transaction } from '../store/store.ts';
import { type AccountRow, appendToJournal, type JournalEntry } from './rows.ts';

/** `fund` has only a `to`, `refund` only a `from`, and `grant` both. */
export interface Transfer {
  kind: 'fund' | 'grant' | 'refund';
  key: string;
  from?: string;
  to?: string;
  amount: Micros;
}

export const balanceOf = (account: AccountRow): Micros => account.funded - account.spent;

export function findAccount(sql: Sql, name: string): Promise<AccountRow | undefined> {
  return sql.get('SELECT * FROM accounts WHERE name = ?', name);
}

export async function getAccount(sql: Sql, name: string): Promise<AccountRow> {
  const account = await findAccount(sql, name);
  if (account) return account;
  throw new Refusal(
    404,
    'account_not_found',
    `There is no account ${name}. Its first run or its first funding creates it.`,
  );
}

export async function ensureAccount(sql: Sql, name: string): Promise<AccountRow> {
  await sql.run('INSERT INTO accounts (name) VALUES (?) ON CONFLICT DO NOTHING', name);
  return getAccount(sql, name);
}

/** Moves money once for each key, for ever. False if this transfer had been made before. */
export async function transfer(
  sql: Transaction,
  { kind, key, from, to, amount }: Transfer,
  at: number,
): Promise<boolean> {
  const request = JSON.stringify({ kind, from, to, amount });
  const earlier = await sql.get<{ request: string }>('SELECT request FROM transfers WHERE idempotency_key = ?', key);
  if (earlier?.request === request) return false;
  if (earlier)
    throw new Refusal(409, 'key_reused', 'That idempotency key was used for a different transfer. Choose a new key.');

  const entries: JournalEntry[] = [];
  async function change(account: string, funded: Micros): Promise<void> {
    await sql.run('UPDATE accounts SET funded = funded + ? WHERE name = ?', funded, account);
    entries.push({
      at,
      kind,
      account,
      reference: key,
      run_id: null,
      day: null,
      funded,
      spent: 0,
      held: 0,
      detail: null,
    });
  }
  if (from !== undefined) {
    const source = await getAccount(sql, from);
    const free = balanceOf(source) - source.held;
    if (amount > free) {
      const message = `${from} has ${dollars(Math.max(0, free))} that is neither spent nor reserved, so ${dollars(amount)} cannot be taken from it.`;
      throw new Refusal(409, 'insufficient_balance', message);
    }
    await change(from, -amount);
  }
  if (to !== undefined) {
    await ensureAccount(sql, to);
    await change(to, amount);
  }
  await sql.run('INSERT INTO transfers (idempotency_key, request) VALUES (?, ?)', key, request);
  await appendToJournal(sql, entries);
  return true;
}
