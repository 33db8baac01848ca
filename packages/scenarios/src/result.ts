import type { Diagnostic } from '@open-autonomy/core';
import type { Decision } from './decisions.ts';

export interface Failure {
  /** `simulation` is something that the stand-ins could not do, or traffic that GitHub's schemas refuse. */
  kind: 'expectation' | 'step' | 'invariant' | 'script' | 'simulation';
  /** A key path in the scenario, or the invariant's name. */
  where: string;
  message: string;
  position?: Pick<Diagnostic, 'file' | 'line' | 'column'> | undefined;
}

export type Moment = { elapsed_ms: number } & (
  | { kind: 'step'; text: string }
  | { kind: 'job'; name: string; conclusion: string; duration_ms: number; api_requests: number; errors: string[] }
  | { kind: 'model'; agent: string; item: number | null }
  | { kind: 'decision'; name: string; item: number | null; reason: string }
);

interface Thread {
  number: number;
  title: string;
  author: string;
  state: string;
  body: string;
  labels: string[];
  comments: { author: string; body: string }[];
}

export interface PullReport extends Thread {
  head: string;
  base: string;
  head_sha: string;
  merged: boolean;
  reviews: { author: string; state: string; body: string }[];
  /** The newest state of each context, on the head. */
  statuses: Record<string, string>;
  diff: string;
}

export interface RunReport {
  id: number;
  workflow: string;
  event: string;
  conclusion: string | null;
  jobs: { id: string; conclusion: string | null; api_requests: number; duration_ms: number; log: string }[];
}

export const REPORT_VERSION = 'open-autonomy.simulation.v1';

/** What `simulate --json` prints. */
export interface Report {
  schema: typeof REPORT_VERSION;
  id: string;
  description: string;
  passed: boolean;
  failures: Failure[];
  /** The bare repository, if it was kept. */
  repository: string | null;
  model: 'scripted' | 'real';
  duration_ms: number;
  issues: Thread[];
  pulls: PullReport[];
  runs: RunReport[];
  model_runs: { agent: string; item: number | null; requests: number; prompt: string; usd_cents: number }[];
  decisions: Decision[];
  timeline: Moment[];
}

export interface Totals {
  jobs: number;
  apiRequests: number;
  modelRequests: number;
  usdCents: number;
}

/** A skipped job does not count, since GitHub starts no runner for it. */
export function sumTotals({ runs, model_runs: modelRuns }: Report): Totals {
  const jobs = runs.flatMap((run) => run.jobs).filter(({ log }) => log !== '');
  const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
  return {
    jobs: jobs.length,
    apiRequests: sum(jobs.map((job) => job.api_requests)),
    modelRequests: sum(modelRuns.map((run) => run.requests)),
    usdCents: sum(modelRuns.map((run) => run.usd_cents)),
  };
}
