import type { Check } from '../facts.ts';

export interface RunIdentity {
  id: string;
  attempt: number;
}

export const QUESTION_TYPES = ['approve', 'decide', 'answer', 'inform'] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

/** An agent's question to a person. `from` runs again once it is answered. */
export interface Question {
  type: QuestionType;
  text: string;
  from?: string | undefined;
}

export interface InlineComment {
  path: string;
  line: number;
  body: string;
}

/** A write that the host carries out as it is recorded. A new one is a line here, and its call in the host's table. */
export type PlainWrite =
  | { type: 'reopen'; item: number }
  /** Makes the item a sub-issue of `parent`. */
  | { type: 'link_part'; parent: number; item: number }
  | { type: 'react'; comment: string }
  | { type: 'request_review'; pull: number; logins: string[] }
  | { type: 'commit_status'; sha: string; name: string; state: Exclude<Check['state'], 'skipped'>; description: string }
  /** Turns auto-merge off, and takes the pull request out of a merge queue. */
  | { type: 'disarm'; pull: number }
  /** Resolves the threads that our own reviews began. */
  | { type: 'resolve_threads'; pull: number };

/**
 * A change to the outside world, which a record lists under `effects`. Each can be repeated without harm. Those that
 * are not plain have a performer in the runtime, which makes their text inert and finds an earlier try.
 */
export type Write =
  | PlainWrite
  | { type: 'comment'; item: number; body: string; mention?: string[] }
  /** The one comment of this name on the item, which is edited if it is there. */
  | { type: 'standing_comment'; item: number; name: string; body: string }
  | { type: 'reply'; pull: number; thread: string; body: string }
  | { type: 'status_comment'; item: number; body: string }
  | { type: 'add_labels'; item: number; labels: string[] }
  | { type: 'remove_label'; item: number; label: string }
  | { type: 'create_issue'; title: string; body: string; labels: string[]; marker?: string; question?: Question }
  | { type: 'edit_issue'; item: number; title?: string | undefined; body?: string | undefined; marker?: string }
  | { type: 'describe_pull'; pull: number; body: string; closes: number | null }
  | { type: 'close'; item: number; reason: 'completed' | 'not_planned' }
  | { type: 'launch'; agent: string; item: number | null }
  | { type: 'cancel_run'; run: RunIdentity; revoke: boolean }
  | { type: 'revoke_token'; run: RunIdentity }
  | { type: 'push'; branch: string; sha: string; expected: string | undefined }
  | {
      type: 'open_pull';
      branch: string;
      sha: string;
      title: string;
      body: string;
      closes: number | null;
      labels?: string[];
    }
  | { type: 'delete_branch'; branch: string; expected: string }
  | { type: 'start_checks'; item: number; sha: string }
  /** Starts a job that waits for the workflows on the default branch. */
  | { type: 'watch_branch' }
  /** Starts a job that waits for the host's limit on requests to lift, and then starts a sweep. */
  | { type: 'await_limit' }
  /** With `sha` it is a check of that commit. Without `branch`, it runs on the default branch. */
  | { type: 'run_workflow'; file: string; branch?: string; sha?: string }
  | { type: 'review'; pull: number; sha: string; body: string; comments: InlineComment[] }
  | { type: 'notify'; item: number; title: string; text: string };

/** `agent` is an agent's own admit or apply job. */
export type JobRole = 'agent' | 'report' | 'control';

/** Whether a job's token and secrets allow this write. The rest is left for the control job. */
export function mayPerform(role: JobRole, write: Write): boolean {
  if (write.type === 'commit_status') return role !== 'agent';
  if (write.type === 'notify') return role === 'control';
  return true;
}
