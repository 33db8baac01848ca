/** PostgreSQL's own privileges are the limit, so a login that has more than the policy lists is not used. */

import pg from 'pg';
import type { QueryLimits } from './query-limits.ts';

/** All that the login, or a role that it can become, may do beyond reading the tables in $1. */
const EXCESS = `
  WITH mine AS (SELECT * FROM pg_roles WHERE pg_has_role(oid, 'MEMBER'))
  SELECT 'act as ' || rolname AS what FROM mine WHERE rolsuper OR rolcreaterole OR rolname ~ '^pg_.*_server_'
  UNION
  SELECT 'use ' || c.oid::regclass FROM mine, pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'v', 'm', 'f', 'p') AND n.nspname NOT IN ('pg_catalog', 'information_schema') AND (
    has_table_privilege(mine.oid, c.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(mine.oid, c.oid, 'INSERT, UPDATE')
    OR (has_any_column_privilege(mine.oid, c.oid, 'SELECT') AND NOT EXISTS (SELECT FROM unnest($1::text[]) name WHERE to_regclass(name) = c.oid)))
  ORDER BY 1 LIMIT 5`;

interface Login {
  url: string;
  tables: readonly string[];
  password: string | undefined;
}

/** Throws unless the login can do no more than read the tables. */
export async function withReader<T>(
  { url, tables, password }: Login,
  ms: number,
  use: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const address = Object.assign(new URL(url), { password: encodeURIComponent(password ?? '') });
  const client = new pg.Client({
    connectionString: address.href,
    connectionTimeoutMillis: ms,
    statement_timeout: ms,
    query_timeout: ms,
  });
  client.on('error', () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ what: string }>(EXCESS, [tables]);
    if (rows.length > 0) {
      const fix = `CREATE ROLE agent_reader LOGIN; GRANT SELECT ON ${tables.join(', ')} TO agent_reader;`;
      throw new Error(
        `Its login can also ${rows.map(({ what }) => what).join(', ')}. Give it one that only reads the listed tables: ${fix}`,
      );
    }
    return await use(client);
  } finally {
    await client.end();
  }
}

export function queryPostgres(login: Login, sql: string, limits: QueryLimits): Promise<string> {
  return withReader(login, limits.ms, async (client) => {
    await client.query('BEGIN READ ONLY');
    // The extended protocol takes one statement, so none can end the transaction. A cursor takes only a query.
    await client.query({ text: `DECLARE answer NO SCROLL CURSOR FOR ${sql}`, queryMode: 'extended' } as pg.QueryConfig);
    const { rows } = await client.query(`FETCH ${limits.rows + 1} FROM answer`);
    const lines = rows.slice(0, limits.rows).map((row) => JSON.stringify(row));
    return [...lines, ...(rows.length > limits.rows ? ['[There are more rows.]'] : [])].join('\n');
  });
}
