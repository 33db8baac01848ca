import type { Micros } from '../money.ts';
import type { Store, Transaction } from '../store/store.ts';
import { monthsAfter } from '../time.ts';
import { transfer } from './accounts.ts';

export interface SponsorshipEvent {
  action: string;
  id: string;
  account: string;
  /** Null for a private sponsor, whose name is never stored. */
  publicLogin: string | null;
  amount: Micros;
  isOneTime: boolean;
  startedAt: number;
}

interface SponsorshipRow {
  id: string;
  account: string;
  monthly: Micros;
  started_at: number;
  /** How many months have begun, which is also the number of the next payment. */
  payments: number;
}

async function pay(sql: Transaction, key: string, to: string, amount: Micros, now: number): Promise<void> {
  if (amount > 0) await transfer(sql, { kind: 'fund', key: `sponsor:${key}`, to, amount }, now);
}

/** Events can come twice and out of order. None pays twice, and none revives a sponsorship that has ended. */
export async function recordSponsorship(sql: Transaction, event: SponsorshipEvent, now: number): Promise<void> {
  const { action, id, account, publicLogin, amount, startedAt } = event;
  const monthly = event.isOneTime ? 0 : amount;
  // A sponsorship that is older than the webhook is credited from its next month on.
  let payments = 1;
  while (monthsAfter(startedAt, payments) <= now) payments++;
  await sql.run(
    `INSERT INTO sponsorships (id, account, public_login, monthly, started_at, payments, due_at)
     VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
    ...[id, account, publicLogin, monthly, startedAt, payments],
    event.isOneTime ? null : monthsAfter(startedAt, payments),
  );
  const update = (change: string, ...values: (string | number | null)[]): Promise<void> =>
    sql.run(`UPDATE sponsorships SET ${change} WHERE id = ?`, ...values, id);

  if (action === 'created') await pay(sql, `${id}:first:${amount}`, account, amount, now);
  if (action === 'tier_changed') await update('monthly = ?', monthly);
  if (action === 'cancelled' || action === 'pending_cancellation') await update('due_at = NULL');
  if (action === 'edited' || publicLogin === null) await update('public_login = ?', publicLogin);
}

/** GitHub sends no event for a renewal, so each monthly sponsorship is credited on its day until it is cancelled. */
export async function renewSponsorships(store: Store, now: number): Promise<void> {
  const nextDue = 'SELECT * FROM sponsorships WHERE due_at <= ? LIMIT 1';
  while (await store.get(nextDue, now)) {
    await store.transaction(async (sql) => {
      const due = await sql.get<SponsorshipRow>(nextDue, now);
      if (!due) return;
      await pay(sql, `${due.id}:${due.payments}`, due.account, due.monthly, now);
      const next = monthsAfter(due.started_at, due.payments + 1);
      await sql.run('UPDATE sponsorships SET payments = payments + 1, due_at = ? WHERE id = ?', next, due.id);
    });
  }
}
