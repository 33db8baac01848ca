export type Scope =
  | 'actions'
  | 'checks'
  | 'contents'
  | 'id-token'
  | 'issues'
  | 'pull-requests'
  | 'security-events'
  | 'statuses'
  | 'vulnerability-alerts';
export type Permissions = Partial<Record<Scope, 'read' | 'write'>>;

/** Our steps call actions and hold no shell. */
export interface Step {
  name: string;
  id?: string;
  if?: string;
  uses: string;
  'continue-on-error'?: boolean;
  with: Record<string, string | number | boolean>;
  env?: Record<string, string> | undefined;
}

/** A step from `gh-actions.setup_steps`, as the maintainer wrote it. */
export type SetupStep = Record<string, unknown>;

export interface Job {
  needs?: string | string[];
  if: string;
  'runs-on': string | string[];
  'timeout-minutes': number;
  environment?: string | undefined;
  concurrency?: string;
  permissions: Permissions;
  /** Why the job has its scopes. This becomes a comment above them. */
  why: string;
  'cache-mode'?: 'none' | 'read';
  services?: Record<string, { image: string }>;
  outputs?: Record<string, string>;
  steps: (Step | SetupStep)[];
}

export interface Input {
  description: string;
  required?: boolean;
}

export interface Workflow {
  name: string;
  'run-name'?: string;
  on: Record<string, unknown>;
  /** The names of the repository's variables that its jobs read. */
  variables?: string[];
  jobs: Record<string, Job>;
}

export function expression(source: string): string {
  return `\${{ ${source} }}`;
}
