/** The fake world's own account of what is and what happened. It is all that the auditor reads. */
export const US = 'github-actions[bot]';
export const MAINTAINERS = ['owner', 'colleague'];
export const OUTSIDER = 'visitor';

/** What the maintainer chose. The auditor reads this, and never the policy that the runtime resolved from it. */
export interface Rules {
  level: 'review-only' | 'develop-only' | 'auto-merge';
  mode: 'gate' | 'native' | 'manual';
  /** `strict` also wants the branch to be up to date. */
  protection: 'none' | 'checks' | 'strict';
  maxAttempts: number;
  maxConcurrent: number;
  maxOpenPulls: number;
  maxCents: number;
  staleRunMinutes: number;
  /** Whether the repository's own workflow, and a check that another service reports, are required too. */
  ownWorkflow: boolean;
  outsideCheck: boolean;
  deploys: boolean;
  notifies: boolean;
}

/** Ticks put everything in one order, which the host's whole seconds cannot. */
export interface Act {
  tick: number;
  time: string;
  by: string;
}

export interface Remark extends Act {
  id: string;
  item: number;
  body: string;
}

export interface Labelling extends Act {
  label: string;
  added: boolean;
}

export interface Verdict extends Act {
  state: 'approved' | 'changes_requested' | 'commented';
  sha: string;
  body: string;
}

export interface PullState {
  branch: string;
  head: string;
  draft: boolean;
  armed: boolean;
  mergeSha?: string;
  /** The host goes on showing an older `head` until the time `until`. */
  lag?: { head: string; until: number };
}

export interface Topic extends Act {
  number: number;
  title: string;
  body: string;
  open: boolean;
  updated: string;
  labels: string[];
  comments: Remark[];
  labellings: Labelling[];
  reviews: Verdict[];
  edits?: Act[];
  pull?: PullState;
}
export type PullTopic = Topic & { pull: PullState };

export interface Commit {
  sha: string;
  tree: string;
  /** The position on the default branch that it builds on. */
  base: number;
  /** All that it changes against that position. */
  paths: string[];
  /** Whether the tests pass on it. */
  sound: boolean;
  /** For a commit that only brings a change up to date: the commit that first made that change. */
  sameAs?: string | undefined;
  isRevert?: boolean;
  by: string;
}

export interface JobFacts {
  /** Such as `developer/apply`. */
  name: string;
  run: string;
  item: number | undefined;
  started: number;
  /** The tick of its latest write of any kind, or of its start. */
  lastWrite: number;
  /** Whether a fault was injected into it. */
  disturbed: boolean;
  outcome?: 'success' | 'failure' | 'cancelled';
}

export interface Budget {
  run: string;
  maxCents: number;
  cents: number;
  requests: number;
  exhausted: boolean;
  ticket: string;
  token: string;
  redeemed: boolean;
  closed: boolean;
}

/** The fields of a stored decision that the auditor reads. */
export interface StoredRecord {
  id: string;
  seq: number;
  stage: string;
  decision: string;
  issue: number | null;
  pr: number | null;
  attempt: unknown;
  next_action: string | null;
  agent: string | null;
  risk: string | null;
  reason: string;
  subject: { head_sha: string | null };
  evidence: string[];
  run_id: string;
  created_at: string;
  detail: { kept?: string; ending?: string; meter?: string; spend?: { usd_cents: number } };
}

export type WatchedEvent =
  /** `since` is the job's last write before this one. */
  | { type: 'merged' | 'armed'; pull: number; head: string; by: string; since: number; draft: boolean }
  | { type: 'disarmed'; pull: number }
  /** The default branch has a new commit, at this position. */
  | { type: 'advanced'; position: number; by: string; sound: boolean }
  | { type: 'opened' | 'closed'; item: number; by: string }
  | { type: 'pushed'; branch: string; sha: string; job: JobFacts }
  | { type: 'kept'; sha: string }
  | { type: 'reapplied'; run: string }
  /** A proposer's model has left a change in its workspace. */
  | { type: 'edited'; sha: string; job: JobFacts }
  | { type: 'provider_failed'; job: JobFacts }
  | { type: 'checked'; name: string; sha: string; passed: boolean }
  | { type: 'model_started'; agent: string; item: number | undefined; job: JobFacts }
  | { type: 'judged'; agent: string; sha: string; passed: boolean }
  | { type: 'dispatched'; file: string; job: JobFacts }
  | { type: 'notified'; item: number; text: string }
  | { type: 'recorded'; record: StoredRecord }
  | { type: 'commented'; remark: Remark }
  /** After the faults, a maintainer has done what this stop says. */
  | { type: 'followed'; item: number; stop: string; remark: Remark }
  | { type: 'started_by_hand'; item: number; by: string }
  | { type: 'job_ended' | 'lost_race'; job: JobFacts }
  | { type: 'threw'; job: JobFacts; stack: string };

export type Entry<T extends WatchedEvent['type'] = WatchedEvent['type']> = WatchedEvent & {
  type: T;
  tick: number;
  at: number;
};

export interface WorldState {
  rules: Rules;
  topics: Map<number, Topic>;
  commits: Map<string, Commit>;
  /** The default branch, oldest first. */
  trunk: Commit[];
  branches: Map<string, string>;
  budgets: Budget[];
  journal: Entry[];
  logFiles: ReadonlyMap<string, string>;
  /** All that jobs printed. */
  printed: string[];
  /** Whether a last round of schedules changed nothing. */
  settled: boolean;
}
