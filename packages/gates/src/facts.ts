import type { AlertKind, MergeMethod } from '@open-autonomy/core';

/** What was observed on the code host. Times are ISO 8601 in UTC, and enumerations are in lower case. */

/** A number that no issue has. Checks that are started for it are those of the default branch. */
export const DEFAULT_BRANCH_ITEM = 0;

export type Access = 'admin' | 'write' | 'read' | 'none';

/** The requests that the host still allows, until it counts anew at `resetsAt`. */
export interface Allowance {
  left: number;
  limit: number;
  resetsAt: string;
}

export interface Actor {
  /** A bot's login ends in `[bot]` however the host spelled it. A deleted account is `ghost`. */
  login: string;
  bot: boolean;
}

/** An issue, or the conversation side of a pull request. */
export interface Item {
  number: number;
  kind: 'issue' | 'pull';
  title: string;
  body: string;
  state: 'open' | 'closed';
  /** Such as `duplicate` or `not_planned`. */
  closedAs?: string | undefined;
  author: Actor;
  labels: string[];
  /** Their logins. */
  assignees?: string[];
  commentCount: number;
  createdAt: string;
  updatedAt: string;
}

export interface Comment {
  id: string;
  item: number;
  author: Actor;
  body: string;
  createdAt: string;
  updatedAt: string;
}

/** What the id of a comment on a line starts with, since hosts number those apart. */
export const LINE_COMMENT = 'line-';

/** A comment on a line of a diff, or on a commit. */
export interface CodeComment extends Comment {
  path: string | undefined;
  line: number | undefined;
  /** Where it is about several lines, the first. */
  startLine?: number | undefined;
  /** The lines of the diff that it was written on, with a few before. They may have moved or changed since. */
  code?: string | undefined;
  /** The id of the comment that began its thread, if this is a reply. */
  replyTo?: string | undefined;
}

/** A change to an item's title or body. */
export interface Edit {
  by: Actor;
  at: string;
}

/** The edits of a thread's issue and of its pull request, each oldest first. */
export interface Edits {
  item: Edit[];
  pull: Edit[];
}

export interface LabelEvent {
  action: 'added' | 'removed';
  label: string;
  actor: Actor;
  at: string;
}

export interface Review {
  author: Actor;
  state: 'approved' | 'changes_requested' | 'commented' | 'dismissed';
  commit: string;
  body: string;
  at: string;
}

/** Everything said and done on an item, oldest first. */
export interface Timeline {
  comments: Comment[];
  labelEvents: LabelEvent[];
  reviews: Review[];
  /** Comments on a pull request's commits, which belong to no review. */
  commitComments?: CodeComment[];
  /** The open pull requests that would close this issue. */
  closers?: { number: number; author: Actor }[];
}

export interface PullSummary {
  number: number;
  title: string;
  author: Actor;
  draft: boolean;
  labels: string[];
  branch: string;
  headSha: string;
  baseBranch: string;
  fromFork: boolean;
  updatedAt: string;
}

export interface Pull extends PullSummary {
  body: string;
  state: 'open' | 'closed' | 'merged';
  mergeSha: string | undefined;
  /** `unknown` while the host has not worked it out. `behind` only where protection wants a current branch. */
  mergeable: 'clean' | 'conflict' | 'behind' | 'blocked' | 'unknown';
  /** The host will merge it by itself: auto-merge is on, or it is in a merge queue. */
  autoMergeArmed: boolean;
  isQueued?: boolean;
}

export interface Check {
  name: string;
  /** `skipped`: it ended without running all its tests, so it proves nothing either way. */
  state: 'passed' | 'failed' | 'pending' | 'skipped';
  detail?: string;
  /** It is a job of the host's own that has begun, and whose end sends us no event. */
  isRunning?: boolean;
  /** Something other than this commit started it, such as a schedule or a comment. */
  isUnrelated?: boolean;
  /** Set where the host keeps a log for it. */
  logId?: string;
  /** Its jobs that have ended, by the names that a rule may require. One of `ci.jobs` is skipped where the change does not need it. */
  jobs?: { name: string; state: 'passed' | 'failed' | 'skipped' }[];
}

export interface Alert {
  kind: AlertKind;
  number: number;
  url: string;
  /** Absent in a public repository, where an issue would disclose them. */
  details?: { title: string; facts: string[] };
}

export interface Image {
  mediaType: string;
  bytes: Uint8Array;
}

export interface Person {
  name: string;
  email: string;
}

export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  author: Person;
  message: string;
}

/** What the host's own rules ask of a branch. */
export interface BranchRules {
  /** The ways to merge into it, the most usual first. */
  methods: MergeMethod[];
  hasQueue: boolean;
  /** What each commit's message must be like, in words. */
  messageRules: string[];
  /** Each rule that may refuse a push or a merge of ours, with its fix. */
  advice: string[];
}

export interface PathChange {
  path: string;
  /** A rename is a deletion and an addition, so both of its sides are judged. */
  kind: 'added' | 'modified' | 'deleted';
  /** What the path is afterwards, or was if deleted. */
  mode: 'file' | 'executable' | 'link' | 'submodule';
  linkTarget?: string;
}

/** What a change does to one file. */
export interface FileDiff {
  path: string;
  /** Added and removed together. */
  lines: number;
  /** Its part of the patch. For a file that is `unreadable`, only the heading. */
  patch: string;
  unreadable?: 'binary' | 'too large' | 'stored in Git LFS';
}

export function mayWrite(access: Access | undefined): boolean {
  return access === 'admin' || access === 'write';
}
