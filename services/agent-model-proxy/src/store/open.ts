import { fileURLToPath } from 'node:url';
import { describeError, UserError } from '@open-autonomy/core/user-error';
import type { Log } from '../log.ts';
import { migrate } from './migrations.ts';
import type { Store } from './store.ts';

/** Loads only the driver that the URL needs, and brings the schema up to date. */
export async function openStore(url: string, log: Log): Promise<Store> {
  let store: Store | undefined;
  try {
    store = url.startsWith('file:')
      ? (await import('./sqlite.ts')).openSqlite(url.startsWith('file://') ? fileURLToPath(url) : url.slice(5))
      : (await import('./postgres.ts')).openPostgres(url, log);
    await migrate(store);
    return store;
  } catch (error) {
    await store?.close().catch(() => undefined);
    if (error instanceof UserError) throw error;
    const cause = describeError(error) || 'the connection was refused';
    throw new UserError(`Could not open the ledger: ${cause}. Check DATABASE_URL.`);
  }
}
