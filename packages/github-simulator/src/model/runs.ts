import type { JobDefinition, Workflow } from '../actions/workflow.ts';
import type { Permissions, User } from './access.ts';
import type { Repository } from './repository.ts';

export type Outcome = 'success' | 'failure' | 'cancelled' | 'skipped';

export interface Step {
  number: number;
  name: string;
  status: 'in_progress' | 'completed';
  conclusion: Outcome | null;
}

export interface Job {
  /** Its key under `jobs:`. */
  id: string;
  /** Its id in the API, which is also its check run's. */
  number: number;
  name: string;
  definition: JobDefinition;
  matrix: Record<string, unknown> | undefined;
  /** `waiting` for its `needs`, `pending` for its concurrency group, `queued` for a runner. */
  status: 'waiting' | 'pending' | 'queued' | 'in_progress' | 'completed';
  conclusion: Outcome | null;
  labels: string[];
  permissions: Permissions;
  outputs: Record<string, string>;
  steps: Step[];
  log: string[];
  logDeleted?: boolean;
  environment?: string | undefined;
  summary: string;
  apiRequests: number;
  /** It has met a rate limit or a lasting fault, which has not been lifted since. */
  wasBlocked?: boolean;
  createdAt: string;
  startedAt: string | null;
  completedAt: string | null;
  /** Wall time. */
  durationMs: number;
  cancellation: AbortController;
  /** Follows a cancellation, and ends even the steps that say `always()`. */
  termination: AbortController;
  /** It failed, and `continue-on-error` lets the run go on. */
  excused?: boolean;
}

export interface Run {
  id: number;
  number: number;
  repository: Repository;
  path: string;
  /** Missing when the file is not a valid workflow. */
  workflow: Workflow | undefined;
  title: string;
  event: string;
  payload: Record<string, unknown>;
  actor: User;
  triggeringActor: User;
  /** Started with a GITHUB_TOKEN, so that its end starts no `workflow_run`. */
  byToken: boolean;
  /** How many `workflow_run` links lead here. */
  depth: number;
  ref: string;
  /** The commit that supplies the workflow. */
  sha: string;
  /** The commit and branch that its checks show on. */
  headSha: string;
  headBranch: string;
  fromFork: boolean;
  pull: number | undefined;
  inputs: Record<string, unknown>;
  /** As they stood when this attempt was queued. */
  variables: Record<string, string>;
  attempt: number;
  status: 'pending' | 'queued' | 'in_progress' | 'completed';
  conclusion: Outcome | 'action_required' | 'startup_failure' | null;
  /** Why it could not start. */
  error?: string;
  cancelled: boolean;
  jobs: Job[];
  earlierAttempts: { attempt: number; conclusion: Run['conclusion']; jobs: Job[] }[];
  createdAt: string;
  startedAt: string;
  updatedAt: string;
}

export interface Artifact {
  id: number;
  run: Run;
  attempt: number;
  name: string;
  folder: string;
  files: string[];
  size: number;
  createdAt: string;
  expiresAt: string;
}

/** `.github/workflows/developer.yml` is `developer`. */
export function workflowKey(path: string): string {
  return path.replace(/^.*\//, '').replace(/\.ya?ml$/, '');
}

export function jobKey(run: Run, job: Job): string {
  return `${workflowKey(run.path)}/${job.id}`;
}
