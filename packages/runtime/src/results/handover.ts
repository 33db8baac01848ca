/** The files by which an untrusted job tells the next one what happened. Nothing in them is believed unchecked. */

import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  anyText,
  conforms,
  flag,
  having,
  isMapping,
  list,
  natural,
  oneOf,
  optional,
  parseJson,
  shaped,
  valueAt,
} from '@open-autonomy/core';
import {
  type BranchReport,
  type CommandsReport,
  clip,
  clipMiddle,
  PROOF,
  type ReviewFacts,
} from '@open-autonomy/gates';
import type { Spend } from '../ports/budgets.ts';
import { ENDINGS, type Ending } from '../ports/harness.ts';
import type { Capture } from '../ports/repository.ts';

export interface WorkOutcome extends Partial<Capture> {
  /**
   * How the run ended. The agent was not started if this is `declined`, for something that happened after its
   * admission, or `unprepared`.
   */
  ending: Ending | (typeof NOT_STARTED)[number];
  detail: string;
  result?: unknown;
  /** What the agent's prompt was made of. */
  sources: string[];
  /** What maintainers wrote that the prompt did not hold whole. */
  unseen?: string[] | undefined;
  /** Of a review: what came of its counter-example, and which of the tests that it names are in the change's files. */
  tried?: ReviewFacts['tried'];
  foundTests?: string[] | undefined;
  /** The job failed the agent, and not the other way round. */
  blameless?: boolean | undefined;
  blockedHosts?: string[] | undefined;
  /** What the job's own guard counted. */
  spend?: Spend | undefined;
}

export const NOT_STARTED = ['declined', 'unprepared'] as const;

/** What the job's own guard has counted so far. It outlives a job that is killed. */
export const SPEND_FILE = 'spend.json';
export const OUTCOME_FILE = 'outcome.json';
export const FAILURE_FILE = 'failure.txt';
export const CHECKS_FILE = 'checks.json';
export const TRANSCRIPT_FILE = 'transcript.jsonl';

const MAX_FILE_BYTES = 2_000_000;
const MAX_NAMES = 100;

export function handOver(folder: string, name: string, text: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
}

/**
 * Reads a file that the untrusted job left, but only a plain file of a sane size. A link could lead to this job's own
 * secrets.
 */
export function handedOver(folder: string, name: string): string | undefined {
  const file = join(folder, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file, 'utf8') : undefined;
}

function names(list: unknown): string[] | undefined {
  const texts = (Array.isArray(list) ? list : []).filter((name) => typeof name === 'string');
  return texts.length > 0 ? texts.slice(0, MAX_NAMES).map((name) => clip(name, 300)) : undefined;
}

export const TRIED = having({ fails: flag, log: anyText });

export const SPEND = having({ usdCents: natural, requests: natural, exhausted: flag });

/** Keeps only plain host names, since they are shown as a line to paste into the policy. */
function hostNames(list: unknown): string[] | undefined {
  return names(list)?.filter((name) => /^[a-z0-9][a-z0-9.-]{0,252}(?::\d{1,5})?$/.test(name));
}

export const CHECKS_OUTCOME = having(
  optional({
    jobs: list(having({ name: anyText, state: oneOf('passed', 'failed', 'skipped') })),
    flaky: anyText,
    cutShort: oneOf('timeout', 'killed'),
    proof: PROOF,
    base: having({ sha: shaped('^[0-9a-f]{40}$', 'A commit.'), failure: anyText, ...optional({ inSetup: flag }) }),
    branch: having({
      state: oneOf('passed', 'flaky', 'failed', 'unchecked'),
      ...optional({ log: anyText, culprit: anyText, inSetup: flag }),
    }),
  }),
);

/** What `verify` has to say, whether or not the checks passed. */
export interface ChecksOutcome extends Omit<CommandsReport, 'passed' | 'failure'> {
  blockedHosts?: string[] | undefined;
  branch?: BranchReport | undefined;
}

export function readChecksOutcome(folder: string): ChecksOutcome {
  const data = parseJson(handedOver(folder, CHECKS_FILE));
  const { jobs, flaky, cutShort, proof, base, branch } = conforms(CHECKS_OUTCOME, data) ? data : {};
  return { jobs, flaky, cutShort, proof, base, branch, blockedHosts: hostNames(valueAt(data, ['blockedHosts'])) };
}

export function readOutcome(folder: string): WorkOutcome {
  const data = parseJson(handedOver(folder, OUTCOME_FILE));
  const counted = [valueAt(data, ['spend']), parseJson(handedOver(folder, SPEND_FILE))];
  const spend = counted.find((one): one is Spend => conforms(SPEND, one));
  const ending = isMapping(data) && [...ENDINGS, ...NOT_STARTED].find((known) => known === data.ending);
  if (!isMapping(data) || !ending)
    return {
      ending: 'crashed',
      detail: 'Its job left no readable result. See the log of that job.',
      sources: [],
      blameless: true,
      spend,
    };
  return {
    ending,
    detail: typeof data.detail === 'string' ? clipMiddle(data.detail, 8000) : '',
    result: data.result,
    sources: names(data.sources) ?? [],
    unseen: names(data.unseen),
    tried: conforms(TRIED, data.tried) ? { fails: data.tried.fails, log: clip(data.tried.log, 8000) } : undefined,
    foundTests: names(data.foundTests),
    credentials: names(data.credentials),
    omitted: names(data.omitted),
    blameless: data.blameless === true,
    blockedHosts: hostNames(data.blockedHosts),
    spend,
  };
}

export const PATCH_FILE = 'change.patch';
