import type { Store } from '../store/store.ts';
import { MINUTE } from '../time.ts';
import type { CallLedger } from './calls.ts';
import type { Hold } from './rows.ts';

/** An instance that has not reported for this long has died. */
const SILENCE = MINUTE;

/**
 * Reports this instance alive, and books each lost call at its reservation, since its usage will never be known.
 * Until then the reservation counts against every cap, so nothing depends on how soon this runs.
 */
export async function bookLostCalls(store: Store, calls: CallLedger, now: number): Promise<number> {
  const lost = await store.transaction(async (sql) => {
    const report =
      'INSERT INTO instances (id, seen_at) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at';
    await sql.run(report, calls.instance, now);
    await sql.run('DELETE FROM instances WHERE seen_at < ?', now - SILENCE);
    return sql.all<Hold>('SELECT * FROM holds WHERE deadline < ? OR instance NOT IN (SELECT id FROM instances)', now);
  });
  const settled = await Promise.all(lost.map((hold) => calls.settle({ hold, cost: hold.amount, detail: 'lost' })));
  return settled.filter(Boolean).length;
}

/** A SQLite file serves one instance, so whoever used it before has ended. */
export async function forgetEarlierInstances(store: Store): Promise<void> {
  if (store.dialect === 'sqlite') await store.run('DELETE FROM instances');
}
