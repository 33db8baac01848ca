/** The run's own facts, as GitHub's runner gives them to every job. */

import { readFileSync } from 'node:fs';
import { UserError } from '@open-autonomy/core';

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
  /** Of a `status` event. */
  sha?: string;
  check_run?: { head_sha: string };
  before?: string;
  after?: string;
}

export function environment(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new UserError(`${name} is not set. This action runs only in a job of GitHub Actions.`);
}

export function readEvent(): Payload {
  return JSON.parse(readFileSync(environment('GITHUB_EVENT_PATH'), 'utf8'));
}

export function repositoryUrl(): string {
  return `${environment('GITHUB_SERVER_URL')}/${environment('GITHUB_REPOSITORY')}`;
}
