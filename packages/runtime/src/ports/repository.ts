import type { PathChange } from '@open-autonomy/gates';

export interface CommitInfo {
  message: string;
  author: { name: string; email: string };
  date: string;
}

/** Where a proposer starts: at `start`, with `merge` merged into it when the base must be brought in. */
export interface StartingPoint {
  start: string;
  merge?: string | undefined;
}

/** The repository's git data, fetched as needed. It touches no working tree, and runs no hook or filter. */
export interface Repository {
  /** The remote's present tip. */
  tip(branch: string): Promise<string | undefined>;
  branches(prefix: string): Promise<{ name: string; sha: string }[]>;
  readFile(commit: string, path: string): Promise<string | undefined>;
  /** What `head` changes since its merge base with `base`. */
  changes(base: string, head: string): Promise<PathChange[]>;
  diff(base: string, head: string, maxBytes: number): Promise<{ text: string; truncated: boolean }>;
  treeOf(commit: string): Promise<string>;
  /** Newest first, along first parents. */
  recentCommits(tip: string, limit: number): Promise<{ sha: string; message: string }[]>;
  /**
   * Makes our own commit from the tree that `Workspace.capture` left in `folder`, which is untrusted.
   * Undefined when the folder holds no change. Throws a `UserError` when it is malformed or too large.
   */
  importChange(
    folder: string,
    from: StartingPoint,
    info: CommitInfo,
  ): Promise<{ sha: string; tree: string } | undefined>;
  /** A commit that merges `base` into `head`, or undefined on a conflict. */
  mergeCommit(head: string, base: string, info: CommitInfo): Promise<string | undefined>;
  /** Moves the branch from `expected` (undefined: from nothing). A branch already at `sha` is no error. Throws `HostError`. */
  push(branch: string, sha: string, expected: string | undefined): Promise<void>;
  /** Deletes the branch only while it is at `expected`. One that is gone or has moved is no error. */
  deleteBranch(branch: string, expected: string): Promise<void>;
}

/** The working tree of an untrusted job. */
export interface Workspace {
  readonly folder: string;
  /** Checks out the starting point, keeping what set-up steps installed. Conflicts stay as markers. */
  open(from: StartingPoint): Promise<{ conflicts: string[] }>;
  /** Saves what changed since `open` into `folder`, for `importChange` and as a patch for people. */
  capture(folder: string): Promise<void>;
}
