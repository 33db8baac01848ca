import type { Caller, User } from './access.ts';

export interface Label {
  id: number;
  name: string;
  color: string;
  description: string | null;
}

export interface Edit {
  by: User;
  at: string;
}

export interface Comment {
  id: number;
  author: User;
  body: string;
  createdAt: string;
  updatedAt: string;
  edits?: Edit[];
  reactions?: { id: number; by: User; content: string; at: string }[];
}

export interface ItemEvent {
  id: number;
  event: string;
  actor: User;
  at: string;
  commit?: string;
  label?: Pick<Label, 'name' | 'color'>;
  rename?: { from: string; to: string };
  assignee?: User;
  reviewer?: User;
  stateReason?: string | null;
}

export interface Review {
  id: number;
  author: User;
  state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED';
  body: string;
  sha: string;
  submittedAt: string;
}

export interface LineComment extends Comment {
  reviewId: number;
  /** The comment that began its thread, which also says whether that is resolved. */
  replyTo?: number;
  resolved?: boolean;
  path: string;
  line: number;
  sha: string;
  /** The hunk that it is in, up to its line. */
  hunk: string;
}

export interface MergeRequest {
  method: 'merge' | 'squash' | 'rebase';
  title?: string | undefined;
  message?: string | undefined;
}

export interface Status {
  id: number;
  sha: string;
  context: string;
  state: 'pending' | 'success' | 'failure' | 'error';
  description: string | null;
  targetUrl: string | null;
  by: Caller;
  createdAt: string;
}

export interface CheckRun {
  id: number;
  sha: string;
  name: string;
  status: string;
  conclusion: string | null;
  startedAt: string;
  completedAt: string | null;
  output: { title: string | null; summary: string | null; text: string | null };
  runId?: number;
  /** Jobs of dispatched and scheduled runs show on the commit, but satisfy no rule. */
  countsForRules: boolean;
}

export interface Alert {
  kind: 'dependabot' | 'code_scanning';
  number: number;
  summary: string;
  /** The package, or the file. */
  place: string;
  at: string;
}
