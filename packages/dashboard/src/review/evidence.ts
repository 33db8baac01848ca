/** What shows a change to be right: the proof, the checks and the review. */

import { plural } from '@open-autonomy/core';
import {
  type Check,
  codeSpan,
  type DecisionRecord,
  describeFinding,
  findChange,
  findHead,
  findProof,
  type HunkEvidence,
  listHunks,
  logExcerpt,
  needsNoProof,
  oneLine,
  type Proof,
  type ProofVerdict,
  proofVerdict,
  type ThreadState,
} from '@open-autonomy/gates';
import type { CodeHost } from '@open-autonomy/runtime';
import type { Tone } from '../tone.ts';

/** One line with its sign. */
export interface Point {
  tone: Tone;
  /** Markdown. */
  text: string;
  output?: string | undefined;
}

const VERDICTS: Record<ProofVerdict, Point> = {
  proven: { tone: 'good', text: 'Proven by the tests' },
  untested: { tone: 'wait', text: 'Not every part is tested' },
  unproven: { tone: 'wait', text: 'No test shows the change' },
  weakened: { tone: 'bad', text: 'It weakens the tests' },
  'changed-expectations': { tone: 'bad', text: 'It changes what old tests expect' },
};
const TONES: Record<Check['state'], Tone> = { passed: 'good', failed: 'bad', pending: 'wait', skipped: 'plain' };
const REVIEWS = { pass: 'passes it', develop_retry: 'asks for changes', human_required: 'leaves it to you' };
const FAILURES_SHOWN = 3;

function describeParts(proof: Proof): Point[] {
  const count = (word: string, ...states: HunkEvidence['state'][]): string[] => {
    const { length } = listHunks(proof, ...states);
    return length > 0 ? [`${length} ${word}`] : [];
  };
  const gaps = [...count('untested', 'untested'), ...count('not tried', 'not-tried')];
  const all = [
    ...gaps,
    ...count('needed', 'needed', 'declares'),
    ...count('guarded', 'guarded'),
    ...count('deleted', 'unmissed'),
  ];
  const text = `${gaps.length > 0 ? 'The tests do not notice every part' : 'The tests notice each part'}: ${all.join(', ')}`;
  return all.length > 0 ? [{ tone: gaps.length > 0 ? 'bad' : 'good', text }] : [];
}

export function describeProof(proof: Proof): Point[] {
  const { oldTests, newTests, weakened = [], failing = [], ran, touchesCode, isByBreaking, log } = proof;
  const how = isByBreaking ? 'Fails when the new code is broken' : 'Fails without the change';
  const counted = ran?.before === undefined ? '' : ` (${ran.before} ran before, and ${ran.after} after)`;
  const old: Record<Proof['oldTests'], Point[]> = {
    pass: weakened.length > 0 ? [] : [{ tone: 'good', text: `The old tests hold${counted}` }],
    fail: [{ tone: 'bad', text: 'The old tests fail on the new code', output: log }],
    unknown: [{ tone: 'wait', text: 'The old tests could not be run on the new code', output: log }],
  };
  const more = failing.length > FAILURES_SHOWN ? `, and ${failing.length - FAILURES_SHOWN} more` : '';
  const names = failing.slice(0, FAILURES_SHOWN).map(({ name }) => codeSpan(oneLine(name, 200)));
  const telling: Point =
    newTests === 'fail'
      ? { tone: 'good', text: `${how}: ${names.join(', ') || 'the tests'}${more}` }
      : { tone: 'bad', text: 'No test is known to fail without the change' };
  return [
    ...(touchesCode ? [telling] : []),
    ...describeParts(proof),
    ...old[oldTests],
    ...weakened.map((text): Point => ({ tone: 'bad', text })),
    ...(!ran && touchesCode
      ? [{ tone: 'info' as const, text: 'The checks give only an exit code, so this is weaker' }]
      : []),
  ];
}

async function describeCheck(host: CodeHost, { name, state, detail, logId, jobs = [] }: Check): Promise<Point[]> {
  const log = state === 'failed' && logId ? await host.checkLog(logId).then(logExcerpt, () => undefined) : undefined;
  const output = state === 'failed' ? (log ?? detail) : undefined;
  const named = jobs.length > 0 && jobs.some((job) => job.state === state) ? jobs : [{ name, state }];
  const last = named.findLast((job) => job.state === 'failed');
  return named.map((job) => ({
    tone: TONES[job.state],
    text: `${codeSpan(job.name)} ${job.state === 'pending' ? 'is running' : job.state}`,
    output: job === last ? output : undefined,
  }));
}

function describeReview({ decision, risk, reason, detail }: DecisionRecord<'review'>): object {
  const criteria = (detail.criteria ?? []).map(({ criterion, test, state }): Point => {
    const shown = state === 'ran' || state === 'exists';
    return {
      tone: shown ? 'good' : 'wait',
      text: `${criterion}: ${shown && test ? codeSpan(test) : 'no test shows it'}`,
    };
  });
  const example = detail.counterExample;
  return {
    tone: decision === 'pass' && risk === 'low' ? 'good' : decision === 'develop_retry' ? 'bad' : 'wait',
    text: `The reviewer ${REVIEWS[decision]}${risk ? `, at ${risk} risk` : ''}`,
    summary: reason,
    points: [
      ...criteria,
      ...detail.findings.map((finding): Point => ({ tone: 'wait', text: describeFinding(finding) })),
      ...(example ? [{ tone: 'bad', text: `Its own test ${codeSpan(example.path)} fails`, output: example.log }] : []),
    ],
  };
}

export function describeVerdict(proof: Proof): Point {
  if (!needsNoProof(proof)) return VERDICTS[proofVerdict(proof)];
  const isWhole = listHunks(proof, 'not-tried').length === 0;
  return isWhole ? { tone: 'good', text: 'It changes no code, so it needs no test' } : VERDICTS.untested;
}

function findHeadline(proof: Proof | undefined, checks: Point[]): Point {
  const failed = checks.filter(({ tone }) => tone === 'bad').length;
  if (failed > 0) return { tone: 'bad', text: `${plural(failed, 'check')} failed` };
  if (!proof) return { tone: 'plain', text: checks.length > 0 ? 'Checked, with no proof' : 'Not checked yet' };
  return describeVerdict(proof);
}

/** What the template `evidence` shows. */
export async function readEvidence(host: CodeHost, state: ThreadState, head: string): Promise<object> {
  const [{ checks: verdict, review }, { round, flaky }] = [findChange(state, head), findHead(state, head)];
  const proof = findProof(state, head);
  const known = (round?.verdict ?? round?.commands ?? verdict)?.detail.checks ?? [];
  const checks = (await Promise.all(known.map((check) => describeCheck(host, check)))).flat();
  return {
    headline: findHeadline(proof, checks),
    points: [...(proof ? describeProof(proof) : []), ...checks, ...(flaky ? [{ tone: 'wait', text: flaky }] : [])],
    review: review && describeReview(review),
  };
}
