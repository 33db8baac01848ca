import type { AuditReport } from '../api.ts';
import type { Sql } from '../store/store.ts';
import { EVERYONE } from './rows.ts';

/** Finds each `subject` whose stored totals differ from the journal's, by adding one to the negation of the other. */
function mismatches(journal: string, stored: string): string {
  return `SELECT subject FROM (${journal} UNION ALL ${stored}) AS sides
    GROUP BY subject HAVING SUM(funded) <> 0 OR SUM(spent) <> 0 OR SUM(held) <> 0`;
}

// Each check is one statement, so it sees one moment of a ledger that is in use.
const CHECKS: Record<string, string> = {
  "An account's totals differ from the journal": mismatches(
    'SELECT account AS subject, funded, spent, held FROM journal',
    'SELECT name, -funded, -spent, -held FROM accounts',
  ),
  "A run's totals differ from the journal": mismatches(
    `SELECT run_id AS subject, CASE kind WHEN 'reserve' THEN 1 ELSE 0 END AS funded, spent, held
       FROM journal WHERE run_id IS NOT NULL`,
    'SELECT id, -requests, -spent, -held FROM runs',
  ),
  "A day's totals differ from the journal": mismatches(
    `SELECT account || ' on day ' || day AS subject, funded, spent, held FROM journal WHERE day IS NOT NULL
       UNION ALL SELECT '${EVERYONE} on day ' || day, funded, spent, held FROM journal WHERE day IS NOT NULL`,
    "SELECT account || ' on day ' || day, 0, -spent, -held FROM days",
  ),
  'A call is not reserved once and then either held or settled once': `
    SELECT subject FROM (
      SELECT reference AS subject, kind, held FROM journal WHERE run_id IS NOT NULL
      UNION ALL SELECT id, 'hold', -amount FROM holds) AS steps
    GROUP BY subject HAVING COUNT(*) <> 2 OR SUM(CASE kind WHEN 'reserve' THEN 1 ELSE 0 END) <> 1 OR SUM(held) <> 0`,
  'A grant does not add up to nothing':
    "SELECT reference AS subject FROM journal WHERE kind = 'grant' GROUP BY reference HAVING SUM(funded) <> 0",
};

/** Recomputes every total from the journal. */
export async function audit(sql: Sql): Promise<AuditReport> {
  const problems: string[] = [];
  for (const [problem, query] of Object.entries(CHECKS)) {
    const found = await sql.all<{ subject: string }>(`${query} LIMIT 20`);
    problems.push(...found.map(({ subject }) => `${problem}: ${subject}`));
  }
  const [totals] = await sql.all<{ entries: number; spent: number; held: number }>(
    'SELECT COUNT(*) AS entries, COALESCE(SUM(spent), 0) AS spent, COALESCE(SUM(held), 0) AS held FROM journal',
  );
  const { entries = 0, spent = 0, held = 0 } = totals ?? {};
  return { balanced: problems.length === 0, problems, entries, consumed_usd_micros: spent, reserved_usd_micros: held };
}
