/** The files by which an untrusted job tells the next one what happened. Nothing in them is believed unchecked. */
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMapping } from '@open-autonomy/core';
import { clip } from '@open-autonomy/gates';
import { ENDINGS, type Ending } from '../ports/index.ts';

export interface WorkOutcome {
  /** `declined`: the agent was not started, because of something that happened after its admission. */
  ending: Ending | 'declined';
  detail: string;
  result?: unknown;
  /** What the agent's prompt was made of. */
  sources: string[];
}

export const OUTCOME_FILE = 'outcome.json';
export const FAILURE_FILE = 'failure.txt';
export const TRANSCRIPT_FILE = 'transcript.jsonl';

const MAX_FILE_BYTES = 2_000_000;
const MAX_SOURCES = 100;

export function handOver(folder: string, name: string, text: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
}

/** Undefined unless it is a plain file of a sane size. A link could lead to this job's own secrets. */
export function handedOver(folder: string, name: string): string | undefined {
  const file = join(folder, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file, 'utf8') : undefined;
}

function parsed(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

export function readOutcome(folder: string): WorkOutcome {
  const data = parsed(handedOver(folder, OUTCOME_FILE));
  const ending = isMapping(data) && [...ENDINGS, 'declined' as const].find((known) => known === data.ending);
  if (!isMapping(data) || !ending)
    return { ending: 'crashed', detail: 'Its job left no readable result. See the log of that job.', sources: [] };
  const sources = (Array.isArray(data.sources) ? data.sources : []).filter((source) => typeof source === 'string');
  const detail = typeof data.detail === 'string' ? clip(data.detail, 4000) : '';
  return {
    ending,
    detail,
    result: data.result,
    sources: sources.slice(0, MAX_SOURCES).map((source) => clip(source, 200)),
  };
}
