import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { having, type McpServer, type PresetName, type Toolsets, text } from '@open-autonomy/core';
import { describeError, type Tool } from '../run.ts';
import type { QueryLimits } from './query-limits.ts';
import { querySqlite } from './sqlite.ts';

/** The tools that `open-autonomy tools enable` switches on. */

type Database = Toolsets['database'];
type Environment = Readonly<Record<string, string | undefined>>;

const QUERY_LIMITS: QueryLimits = { ms: 30_000, rows: 500 };
export const BROWSER_PACKAGE = '@playwright/mcp@0.0.86';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
/** The browser's tools that are offered. Those that run code or move files are left out. */
const BROWSER_TOOLS = [
  'navigate',
  'navigate_back',
  'snapshot',
  'click',
  'type',
  'select_option',
  'press_key',
  'wait_for',
  'resize',
  'console_messages',
];

function findProgram(names: readonly string[], { PATH = '' }: Environment): string | undefined {
  const places = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return places.find((file) => isAbsolute(file) && existsSync(file));
}

function isPostgres(url: string): boolean {
  return /^postgres(?:ql)?:\/\//.test(url);
}

async function explainNoDatabase({ url, tables }: Database, env: Environment): Promise<string | undefined> {
  if (!url || tables.length === 0) return 'The policy must name `tools.database.url` and `tools.database.tables`.';
  if (!isPostgres(url))
    return findProgram(['sqlite3'], env) ? undefined : 'sqlite3 is not installed. Run `sudo apt-get install sqlite3`.';
  const { withReader } = await import('./postgres.ts');
  return withReader({ url, tables, password: env.PGPASSWORD }, QUERY_LIMITS.ms, async () => undefined).catch(
    describeError,
  );
}

/** Why a preset cannot be offered on this machine, with the fix. */
export async function explainUnusable(
  name: PresetName,
  database: Database,
  env: Environment,
): Promise<string | undefined> {
  if (name === 'database') return explainNoDatabase(database, env);
  if (name === 'process') return undefined;
  if (!findProgram(['playwright-mcp'], env))
    return `Playwright's MCP server is not installed. Run \`npm install --global ${BROWSER_PACKAGE}\`.`;
  return findProgram(BROWSERS, env) ? undefined : 'Chromium is not installed. Run `sudo apt-get install chromium`.';
}

export function browserServer(env: Environment, outputFolder: string): McpServer {
  // `--no-sandbox` is needed because Chromium's own sandbox cannot start inside ours.
  const args = [
    '--headless',
    '--isolated',
    '--no-sandbox',
    '--output-dir',
    outputFolder,
    '--executable-path',
    findProgram(BROWSERS, env) ?? '',
  ];
  return { command: 'playwright-mcp', args, tools: BROWSER_TOOLS.map((name) => `browser_${name}`) };
}

export function databaseTool({ url = '', tables }: Database): Tool {
  return {
    name: 'sql_query',
    description: `Run one SELECT on ${isPostgres(url) ? 'PostgreSQL' : 'SQLite'}. It can read these tables: ${tables.join(', ')}.`,
    parameters: having({ sql: text }),
    async use({ sql }: { sql: string }, run) {
      if (!isPostgres(url)) return querySqlite(run, url, tables, sql, QUERY_LIMITS);
      return (await import('./postgres.ts')).queryPostgres(
        { url, tables, password: run.env.PGPASSWORD },
        sql,
        QUERY_LIMITS,
      );
    },
  };
}
