import pg from 'pg';
import type { Log } from '../log.ts';
import { inTurn, type Sql, type Store, type Transaction, type Value } from './store.ts';

// Every call counts towards one overall daily total, so finer locks would still queue on that row.
const BEGIN = 'BEGIN; SELECT pg_advisory_xact_lock(7301946628)';

function sqlOn(client: pg.Pool | pg.PoolClient): Sql {
  async function all<Row>(text: string, ...values: Value[]): Promise<Row[]> {
    let position = 0;
    const numbered = text.replaceAll('?', () => `$${++position}`);
    return (await client.query(numbered, values)).rows;
  }
  return {
    all,
    get: async <Row>(text: string, ...values: Value[]) => (await all<Row>(text, ...values))[0],
    run: async (text, ...values) => void (await all(text, ...values)),
  };
}

function transactionOn(client: pg.PoolClient): Transaction {
  const sql = sqlOn(client);
  return {
    ...sql,
    script: async (text) => void (await client.query(text)),
    insert(table, columns, rows) {
      const tuple = `(${columns.map(() => '?')})`;
      return sql.run(`INSERT INTO ${table} (${columns}) VALUES ${rows.map(() => tuple)}`, ...rows.flat());
    },
    async remove(table, ids) {
      const removed = await client.query(`DELETE FROM ${table} WHERE id = ANY($1) RETURNING id`, [ids]);
      return removed.rows.map((row) => row.id);
    },
  };
}

export function openPostgres(url: string, log: Log): Store {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 5,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    // An instance that freezes inside a transaction must not stop the others.
    idle_in_transaction_session_timeout: 10_000,
  });
  const lost = (error: Error): void => log({ level: 'warn', event: 'database_connection_lost', error: error.message });
  pool.on('connect', (client) => client.on('error', lost));
  pool.on('error', () => undefined);

  const next = inTurn();
  return {
    ...sqlOn(pool),
    dialect: 'postgres',
    transaction: (work) =>
      next(async () => {
        const client = await pool.connect();
        let broken = false;
        try {
          await client.query(BEGIN);
          const result = await work(transactionOn(client));
          await client.query('COMMIT');
          return result;
        } catch (error) {
          await client.query('ROLLBACK').catch(() => {
            broken = true;
          });
          throw error;
        } finally {
          client.release(broken);
        }
      }),
    close: () => next(() => pool.end()),
  };
}
