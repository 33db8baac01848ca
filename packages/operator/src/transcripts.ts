import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCall } from '@open-autonomy/chat';
import { isMapping, type Mapping, parseJson, UserError } from '@open-autonomy/core';
import { clipMiddle, oneLine } from '@open-autonomy/gates';
import { TRANSCRIPT_FILE } from '@open-autonomy/runtime';
import { jobStore } from '@open-autonomy/substrate-local';
import type { RepositoryConnection } from './connection.ts';
import { turnStore } from './turns.ts';

export interface TranscriptEntry {
  heading: string;
  text: string;
  /** A tool's arguments. */
  input?: string;
}

const SHOWN_ENTRIES = 300;
const SHOWN_CHARS = 4000;

function toEntry(event: Mapping): TranscriptEntry[] {
  const { type, name, input, ok, output, text, ending, detail, prompt } = event;
  if (type === 'tool')
    return [
      {
        heading: describeCall({ kind: 'tool', name: String(name), input, ok: ok === true }),
        text: String(output),
        input: clipMiddle(JSON.stringify(input ?? {}, null, 2), SHOWN_CHARS),
      },
    ];
  if (type === 'start') return [{ heading: 'prompt', text: String(prompt) }];
  if (type === 'end') return [{ heading: `end: ${ending}`, text: String(detail) }];
  if (type === 'event') return [{ heading: 'event', text: JSON.stringify(event.event) }];
  return typeof text === 'string' && text.trim() ? [{ heading: String(type), text }] : [];
}

/** The end of what a run on this machine has done so far. Undefined for a run whose files are elsewhere, or gone. */
export function readTranscript(connection: RepositoryConnection, run: string): TranscriptEntry[] | undefined {
  const [job, turn] = [connection.local && jobStore(connection.stateDir).get(run), turnStore(connection).get(run)];
  const folder = (job ?? turn)?.folder;
  if (folder === undefined) return undefined;
  // A run's own code may have put a link there.
  const file = join(folder, TRANSCRIPT_FILE);
  const lines = lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8').split('\n') : [];
  return lines
    .slice(-SHOWN_ENTRIES)
    .map(parseJson)
    .filter(isMapping)
    .flatMap(toEntry)
    .map((entry) => ({ ...entry, text: clipMiddle(entry.text, SHOWN_CHARS) }));
}

export function describeRun(connection: RepositoryConnection, run: string): string {
  if (!/^\d+$/.test(run)) throw new UserError('Give the number of a run, as in /inspect 1798231200000.');
  const entries = readTranscript(connection, run)?.filter(({ heading }) => heading !== 'prompt');
  const url = !connection.local && connection.urlOf(`actions/runs/${run}`);
  if (!entries)
    return url
      ? `This machine has no run ${run}. If it ran on GitHub, its transcript is at ${url}`
      : `There is no run ${run}.`;
  return [`Run ${run}`, ...entries.slice(-40).map(({ heading, text }) => `${heading}: ${oneLine(text, 200)}`)].join(
    '\n',
  );
}
