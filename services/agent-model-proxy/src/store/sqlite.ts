import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { inTurn, type Store, type Transaction, type Value } from './store.ts';

export function openSqlite(path: string): Store {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  database.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');

  const statements = new Map<string, Database.Statement<[Value[]]>>();
  function prepared(text: string): Database.Statement<[Value[]]> {
    const statement = statements.get(text) ?? database.prepare<[Value[]]>(text);
    statements.set(text, statement);
    return statement;
  }

  const sql: Transaction = {
    all: async <Row>(text: string, ...values: Value[]) => prepared(text).all(values) as Row[],
    get: async <Row>(text: string, ...values: Value[]) => prepared(text).get(values) as Row | undefined,
    run: async (text, ...values) => void prepared(text).run(values),
    script: async (text) => void database.exec(text),
    // Rows cross into the native library as one JSON text, which costs far less than a value at a time.
    async insert(table, columns, rows) {
      const picks = columns.map((_, index) => `value ->> ${index}`);
      await sql.run(`INSERT INTO ${table} (${columns}) SELECT ${picks} FROM json_each(?)`, JSON.stringify(rows));
    },
    async remove(table, ids) {
      const listed = `FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`;
      const list = JSON.stringify(ids);
      const found = await sql.get<{ ids: string }>(`SELECT json_group_array(id) AS ids ${listed}`, list);
      await sql.run(`DELETE ${listed}`, list);
      return JSON.parse(found?.ids ?? '[]');
    },
  };

  // There is one connection, so reads also wait their turn: they must not see half a transaction.
  const next = inTurn();
  return {
    dialect: 'sqlite',
    all: (text, ...values) => next(() => sql.all(text, ...values)),
    get: (text, ...values) => next(() => sql.get(text, ...values)),
    run: (text, ...values) => next(() => sql.run(text, ...values)),
    transaction: (work) =>
      next(async () => {
        await sql.run('BEGIN IMMEDIATE');
        try {
          const result = await work(sql);
          await sql.run('COMMIT');
          return result;
        } catch (error) {
          if (database.inTransaction) database.exec('ROLLBACK');
          throw error;
        }
      }),
    close: () =>
      next(async () => {
        database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
        statements.clear();
        database.close();
      }),
  };
}
