import type { Caller, User } from './access.ts';
import type { Repository } from './repository.ts';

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

/** An issue, or the issue that every pull request also is. */
export interface Item {
  id: number;
  number: number;
  title: string;
  body: string | null;
  author: User;
  state: 'open' | 'closed';
  stateReason: string | null;
  labels: Label[];
  assignees: User[];
  comments: Comment[];
  events: ItemEvent[];
  createdAt: string;
  updatedAt: string;
  closed?: Edit | undefined;
  /** Of the body, oldest first. A new title is a `renamed` event and no edit. */
  edits: Edit[];
  pull?: Pull;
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
}

export interface MergeRequest {
  method: 'merge' | 'squash' | 'rebase';
  title?: string | undefined;
  message?: string | undefined;
}

export interface Pull {
  id: number;
  item: Item;
  headRepository: Repository;
  head: string;
  headSha: string;
  base: string;
  baseSha: string;
  draft: boolean;
  reviews: Review[];
  lineComments: LineComment[];
  requestedReviewers: User[];
  autoMerge?: (MergeRequest & { by: Caller }) | undefined;
  /** Its entry in the merge queue. `sha` is the commit that is checked there, built on `base`. */
  queued?: (MergeRequest & { by: Caller; place: number; head: string; base?: string; sha?: string }) | undefined;
  merged?: Edit & { sha: string };
  /** The commit behind `refs/pull/N/merge`, for one pair of tips. No `commit` means a conflict. */
  testMerge?: { tips: string; commit: { sha: string; tree: string } | undefined };
  /** The tips for which someone has already asked whether it merges. */
  askedAbout?: string;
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
