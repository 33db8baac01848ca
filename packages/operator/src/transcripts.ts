import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '@open-autonomy/core';
import { oneLine } from '@open-autonomy/gates';
import { TRANSCRIPT_FILE } from '@open-autonomy/runtime';
import { jobStore } from '@open-autonomy/substrate-local';
import type { RepositoryConnection } from './connection.ts';
import { parseTranscript, type TranscriptEntry } from './transcript-entries.ts';
import { turnStore } from './turns.ts';

/** A run's folder on this machine. Undefined if its files are elsewhere, or gone. */
export function locateRun(connection: RepositoryConnection, run: string): string | undefined {
  return ((connection.local && jobStore(connection.stateDir).get(run)) ?? turnStore(connection).get(run))?.folder;
}

/** How far a run on this machine has got. */
export function measureTranscript(connection: RepositoryConnection, run: string): number {
  const folder = locateRun(connection, run);
  // Follow no link, since a run's own code may have put one in the transcript's place.
  const stats = folder === undefined ? undefined : lstatSync(join(folder, TRANSCRIPT_FILE), { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : 0;
}

export async function readTranscript(
  connection: RepositoryConnection,
  run: string,
  attempt = 1,
): Promise<TranscriptEntry[] | undefined> {
  const folder = locateRun(connection, run);
  if (folder !== undefined)
    return measureTranscript(connection, run) > 0
      ? parseTranscript(readFileSync(join(folder, TRANSCRIPT_FILE), 'utf8'))
      : [];
  const text = await connection.readArtifact?.({ id: run, attempt }, TRANSCRIPT_FILE);
  return text === undefined ? undefined : parseTranscript(text);
}

export async function describeRun(connection: RepositoryConnection, run: string): Promise<string> {
  if (!/^\d+$/.test(run)) throw new UserError('Give the number of a run, as in /inspect 1798231200000.');
  const entries = (await readTranscript(connection, run))?.filter(({ kind }) => kind !== 'prompt');
  const url = !connection.local && connection.urlOf(`actions/runs/${run}`);
  if (!entries)
    return url ? `Run ${run} has left no transcript. If it is still at work, see ${url}` : `There is no run ${run}.`;
  return [`Run ${run}`, ...entries.slice(-40).map(({ heading, text }) => `${heading}: ${oneLine(text, 200)}`)].join(
    '\n',
  );
}
