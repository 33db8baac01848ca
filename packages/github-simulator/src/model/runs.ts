import type { JobDefinition } from '../actions/workflow.ts';
import type { Permissions } from './access.ts';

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
  /** The job has met a rate limit or a lasting fault, which has not been lifted since. */
  wasBlocked?: boolean;
  /** The job's last request was for the rate limit. */
  hasJustAsked?: boolean;
  createdAt: string;
  startedAt: string | null;
  completedAt: string | null;
  /** Wall time. */
  durationMs: number;
  cancellation: AbortController;
  /** Follows a cancellation, and ends even the steps that say `always()`. */
  termination: AbortController;
  /** The job failed, and `continue-on-error` lets the run go on. */
  excused?: boolean;
}

/** `.github/workflows/developer.yml` is `developer`. */
export function workflowKey(path: string): string {
  return path.replace(/^.*\//, '').replace(/\.ya?ml$/, '');
}
