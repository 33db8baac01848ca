import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { makeScratch, removeScratch } from '@open-autonomy/core';
import type { Access } from '@open-autonomy/runtime';
import { confine } from '../builtin/workspace.ts';
import { deadlineIn } from '../process/deadline.ts';
import { runConfined } from '../process/run-confined.ts';
import type { Run } from '../run.ts';
import type { QueryLimits } from './query-limits.ts';

/** Queries run on a read-only copy that holds the listed tables alone, so SQLite itself refuses all else. */

function quoteName(name: string): string {
  return `"${name.replace(/^main\./, '')}"`;
}

export async function querySqlite(
  run: Run,
  file: string,
  tables: readonly string[],
  sql: string,
  limits: QueryLimits,
): Promise<string> {
  // Confine a relative path to the workspace, since the model may have made it a link to another database.
  const source = isAbsolute(file) ? file : confine(run.workspace, file);
  const folder = makeScratch();
  const sqlite = async (args: string[], access: Partial<Access>): Promise<string> => {
    const deadline = deadlineIn(limits.ms);
    const options = { cwd: folder, env: run.env, signal: AbortSignal.any([run.signal, deadline]) };
    const { exitCode, output } = await runConfined(run, 'sqlite3', ['-init', devNull, '-bail', ...args], options, {
      online: false,
      ...access,
    });
    if (exitCode !== 0) throw new Error(deadline.aborted ? 'The query took too long.' : output);
    return output;
  };
  try {
    const attach = `ATTACH '${pathToFileURL(source).href.replaceAll("'", '%27')}?mode=ro' AS source`;
    const copies = tables.map(quoteName).map((name) => `CREATE TABLE ${name} AS SELECT * FROM source.${name}`);
    await sqlite(['copy.db', [attach, ...copies].join(';')], {
      writes: [folder],
      reads: [source, `${source}-wal`, `${source}-shm`].filter(existsSync),
    });
    // The query opens with an SQL comment, so that it is never read as an option or as one of sqlite3's own commands.
    return await sqlite(['-safe', '-readonly', '-json', 'copy.db', `/**/ ${sql}`], { reads: [folder] });
  } finally {
    removeScratch(folder);
  }
}
