import type { Check } from '../facts.ts';
import type { Effect, Question, RunIdentity } from './effect.ts';

export const RECORD_SCHEMA = 'volter.agent.decision.v1';

export const STOP_STATES = [
  'needs-info',
  'human-required',
  'ci-repeated-failure',
  'review-repeated-failure',
  'risky-change',
  'merge-conflict',
  'budget-exhausted',
  'policy-blocked',
  'cancelled',
] as const;
export type StopState = (typeof STOP_STATES)[number];

export const TRIAGE_OUTCOMES = [
  'develop',
  'review',
  'needs_info',
  'human_required',
  'duplicate',
  'spam',
  'wont_fix',
  'wait',
] as const;
export type TriageOutcome = (typeof TRIAGE_OUTCOMES)[number];

export const VERDICTS = ['pass', 'develop_retry', 'human_required'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

export const DECISIONS = {
  pm_triage: TRIAGE_OUTCOMES,
  dispatch: ['requested', 'queued', 'admitted', 'refused', 'released'],
  develop: ['completed', 'failed', 'discarded'],
  run: ['completed', 'failed', 'discarded', 'effects', 'effect_failed'],
  publish: ['accepted', 'opened', 'rejected', 'adopted', 'updated', 'reopening'],
  ci: ['requested', 'started', 'commands_passed', 'commands_failed', 'passed', 'failed'],
  review: VERDICTS,
  merge_gate: ['approved', 'armed', 'disarmed', 'merged', 'blocked', 'human_required', 'refused'],
  close: ['closed', 'abandoned'],
  escalation: STOP_STATES,
  notice: ['reminded', 'informed', 'delivered', 'reported', 'kept', 'faulted'],
  control: ['paused', 'resumed', 'approved', 'answered', 'cancelled', 'cleared', 'accepted', 'refused', 'reset'],
  plan: ['created', 'updated', 'deduplicated', 'refused', 'met'],
} as const;
export type Stage = keyof typeof DECISIONS;

/** A stage and one of its decisions, such as `ci/passed`. */
export type Kind = { [S in Stage]: `${S}/${(typeof DECISIONS)[S][number]}` }[Stage];

export interface Finding {
  rule: string;
  message: string;
  path?: string;
  line?: number;
}

/** Why an agent is to run. */
export type Cause = 'person' | 'public' | 'trigger' | 'agent' | 'ci' | 'review' | 'failure' | 'flow';

export interface LaunchRequest {
  cause: Cause;
  /** The login or agent that asked. */
  by: string;
  /** When the item's text was vouched for. */
  at: string;
  note?: string | undefined;
  params?: Record<string, string> | undefined;
  /** How many agents launched one another to get here. */
  depth?: number | undefined;
}

/** What `admit` binds a run to. Nothing that the run produces can change it. */
export interface Assignment {
  run: RunIdentity;
  request: LaunchRequest;
  /** Whether it has a budget at the proxy. */
  metered: boolean;
  /** The default branch's tip. */
  base: string;
  /** A proposer's branch, the commit that it starts from, whether `base` is to be merged in, and the work that it takes up. */
  proposal?: { branch: string; start: string; merge: boolean; fresh: boolean; kept?: string | undefined } | undefined;
  /** The digest of the item's title and body. */
  text?: string | undefined;
  topics?: string[] | undefined;
  /** The issues that a triager is shown, with a digest of what people had said on each. */
  backlog?: { item: number; input: string }[] | undefined;
}

/** Optional particulars. Each is set only by the stages that need it. */
export interface Detail {
  request?: LaunchRequest;
  assignment?: Assignment;
  /** The id of the admission whose run this record ends. */
  ends?: string;
  ending?: string;
  spend?: { usd_cents: number; requests: number } | undefined;
  sources?: string[];
  plan?: string | undefined;
  data?: unknown;
  branch?: string;
  tree?: string;
  previous?: string | undefined;
  checks?: Check[];
  workflow?: { file: string; run: string };
  findings?: Finding[];
  /** What maintainers wrote that the agent was not shown whole. */
  unseen?: string[] | undefined;
  /** Paths that the agent changed, and that git cannot put in its commit. */
  omitted?: string[] | undefined;
  /** The commit that holds work which was not published. */
  kept?: string | undefined;
  /** The run failed through no fault of the agent's. */
  blameless?: boolean | undefined;
  /** One login from each list must approve. */
  owners?: string[][] | undefined;
  acceptance?: string[] | undefined;
  /** The digest of what people had said when an issue was triaged. */
  input?: string;
  /** The issue goes back to the triager, though nothing new was said. */
  retriage?: boolean;
  question?: Question | undefined;
  /** The agent that carries on once a person lifts this stop. */
  resume?: string | undefined;
  awaits?: 'approval' | 'adoption' | undefined;
  merge_sha?: string | undefined;
  roadmap_item?: string | undefined;
  /** The marker of the goal that an issue was filed for. */
  goal?: string | undefined;
}

export interface Attempt {
  kind: 'develop';
  index: number;
  max: number;
}

/** A decision before it has its place in the log. */
export interface Draft {
  kind: Kind;
  /** The thread: an issue, also for its pull request; a pull request that has no issue; or null for the repository. */
  issue: number | null;
  reason: string;
  pr?: number | null | undefined;
  head?: string | null | undefined;
  agent?: string | null | undefined;
  /** The person whose decision this is. */
  actor?: string | undefined;
  risk?: Risk | undefined;
  attempt?: Attempt | null | undefined;
  signature?: string | undefined;
  supersedes?: string[];
  evidence?: string[];
  next?: string;
  detail?: Detail;
  effects?: Effect[];
}

export interface DecisionRecord {
  schema: typeof RECORD_SCHEMA;
  id: string;
  /** Its position in the whole log, from 1. */
  seq: number;
  stage: Stage;
  decision: string;
  issue: number | null;
  pr: number | null;
  run_id: string;
  actor: string;
  agent: string | null;
  risk: Risk | null;
  subject: { type: 'issue' | 'pull_request' | 'repo'; number: number | null; head_sha: string | null };
  attempt: Attempt | null;
  reason: string;
  failure_signature: string | null;
  supersedes: string[];
  evidence: string[];
  next_action: string | null;
  created_at: string;
  version: string;
  profile: string;
  detail: Detail;
  effects: Effect[];
}

export function is(record: DecisionRecord, ...kinds: (Kind | Stage)[]): boolean {
  return kinds.some((kind) => kind === record.stage || kind === `${record.stage}/${record.decision}`);
}
