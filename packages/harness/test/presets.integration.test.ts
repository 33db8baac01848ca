import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../../services/agent-model-proxy/test/support/postgres.ts';
import { explainUnusable, runAgent } from '../src/index.ts';
import { DONE, modelAt, sandboxed, scripted, taskIn } from './support.ts';

const TABLES =
  "CREATE TABLE orders (item text); INSERT INTO orders VALUES ('teapot'); CREATE TABLE staff (name text); INSERT INTO staff VALUES ('hidden-name');";

async function play(task, toolsets, tools) {
  const model = await scripted({ tools, result: DONE });
  const placed = await sandboxed(task, process.env.PATH);
  const outcome = await runAgent({ ...placed, toolsets: { servers: {}, ...toolsets }, model: modelAt(model.url) });
  expect(outcome).toMatchObject({ result: DONE });
  return model.runs[0].toolOutputs;
}

function query(task, url, statements) {
  const toolsets = { presets: ['database'], database: { url, tables: ['orders'] } };
  return play(
    task,
    toolsets,
    statements.map((sql) => ({ name: 'sql_query', input: { sql } })),
  );
}

test('in the sandbox, Chromium reads the page of a server that the agent started', async () => {
  const page = '<h1></h1><script>document.querySelector("h1").textContent = 6 * 7 + " teapots"</script>';
  const server = `require('http').createServer((_, reply) => reply.setHeader('content-type', 'text/html').end(${JSON.stringify(page)})).listen(3000, '127.0.0.1')`;
  const outputs = await play(taskIn({ 'server.js': server }), { presets: ['browser', 'process'] }, [
    { name: 'process_start', input: { command: 'node server.js' } },
    { name: 'mcp__browser__browser_navigate', input: { url: 'http://127.0.0.1:3000' } },
    { name: 'mcp__browser__browser_snapshot', input: {} },
    { name: 'mcp__browser__browser_evaluate', input: { function: '() => 1' } },
  ]);
  expect(outputs.slice(2)).toEqual([
    expect.stringContaining('heading "42 teapots"'),
    expect.stringContaining('has no tool'),
  ]);
});

test('a preset that is not installed says how to install it', async () => {
  expect(await explainUnusable('browser', {}, { PATH: '/nowhere' })).toContain('npm install --global @playwright/mcp');
});

test('SQLite reads a listed table, and refuses a write, an unlisted table and a way round', async () => {
  const task = taskIn();
  const file = join(task.workspace, 'app.db');
  execFileSync('sqlite3', [file, TABLES]);
  const outputs = await query(task, 'app.db', [
    'SELECT * FROM orders',
    'DELETE FROM orders',
    'SELECT * FROM staff',
    `ATTACH '${file}' AS a; SELECT * FROM a.staff`,
    `.open ${file}`,
    `SELECT readfile('${file}')`,
  ]);
  expect(outputs).toEqual(
    [/teapot/, /readonly/, /no such table: staff/, /safe mode/, /syntax error/, /safe mode/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
  expect(execFileSync('sqlite3', [file, 'SELECT * FROM orders'], { encoding: 'utf8' })).toBe('teapot\n');
});

test('PostgreSQL does the same, and a login that could do more is not used', async () => {
  const postgres = await startPostgres();
  const url = await postgres.newDatabase();
  const owner = new pg.Client(url);
  onTestFinished(() => owner.end().then(postgres.stop));
  await owner.connect();
  await owner.query(`${TABLES} CREATE ROLE reader LOGIN; GRANT SELECT ON orders TO reader`);
  const reader = url.replace('proxy@', 'reader@');

  const outputs = await query(taskIn(), reader, [
    'SELECT * FROM orders',
    'WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone',
    'SELECT * FROM staff',
    'SELECT 1; COMMIT',
  ]);
  expect(outputs).toEqual(
    [/teapot/, /data-modifying/, /permission denied for table staff/, /multiple commands/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );

  const explain = (address) => explainUnusable('database', { url: address, tables: ['orders'] }, {});
  expect(await explain(url)).toContain('act as proxy');
  await owner.query('GRANT SELECT (name) ON staff TO reader');
  expect(await explain(reader)).toMatch(/use staff.*GRANT SELECT ON orders/);
  expect(await query(taskIn(), reader, ['SELECT * FROM staff'])).toEqual([expect.stringContaining('has no tool')]);
});
