import type * as core from '@actions/core';
import type { context } from '@actions/github';
import { UserError } from '@open-autonomy/core';

/** All that the action takes from its runner, and tells it. `main.ts` fills it from GitHub's own packages. */
export interface Toolkit
  extends Pick<typeof core, 'getInput' | 'setOutput' | 'setFailed' | 'setSecret' | 'getIDToken' | 'info'> {
  context: Pick<
    typeof context,
    'eventName' | 'payload' | 'ref' | 'actor' | 'repo' | 'runId' | 'runAttempt' | 'serverUrl' | 'apiUrl'
  >;
  env: Readonly<Record<string, string | undefined>>;
  writeSummary(markdown: string): Promise<unknown>;
  /** From this call on, a cancelled job aborts the signal and winds down by itself. */
  awaitCancellation(): AbortSignal;
}

export interface Account {
  login?: string;
  type?: string;
}

/** The parts of an event that are read. */
interface Payload {
  action?: string;
  sender?: Account;
  repository?: { default_branch?: string };
  inputs?: Record<string, unknown> | null;
  issue?: { number: number; body?: string | null; labels?: { name: string }[] };
  comment?: { id: number; user: Account | null; body?: string | null; created_at: string; updated_at: string };
  label?: { name: string };
  /** The commit of a `status` event. */
  sha?: string;
  check_run?: { head_sha: string };
  before?: string;
  after?: string;
}

export function environment({ env }: Toolkit, name: string): string {
  const value = env[name];
  if (value) return value;
  throw new UserError(`${name} is not set. This action runs only in a job of GitHub Actions.`);
}

export function readEvent({ context }: Toolkit): Payload {
  return context.payload as Payload;
}

export function repositoryUrl({ context: { serverUrl, repo } }: Toolkit): string {
  return `${serverUrl}/${repo.owner}/${repo.repo}`;
}
