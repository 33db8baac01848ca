import type { Commit, FileDiff, PathChange } from '@open-autonomy/gates';
import type { Sandbox } from './sandbox.ts';

export interface CommitInfo {
  message: string;
  author: { name: string; email: string };
  date: string;
}

/** Where a proposer starts: at `start`, with `merge` merged into it when the base must be brought in. */
export interface StartingPoint {
  start: string;
  merge?: string | undefined;
  /** A commit of unpublished work, whose edits are put on top. */
  kept?: string | undefined;
}

/** The repository's git data, fetched as needed. It touches no working tree, and runs no hook or filter. */
export interface Repository {
  /** The remote's present tip. */
  tip(branch: string): Promise<string | undefined>;
  branches(prefix: string): Promise<{ name: string; sha: string }[]>;
  readFile(commit: string, path: string): Promise<string | undefined>;
  /** The files at or under `paths`, with one fetch for all. */
  readFiles(commit: string, paths: string[]): Promise<Map<string, Buffer>>;
  listFiles(commit: string): Promise<{ path: string; isLink: boolean }[]>;
  /** What `head` changes since its merge base with `base`. */
  changes(base: string, head: string): Promise<PathChange[]>;
  diff(base: string, head: string): Promise<FileDiff[]>;
  mergeBase(base: string, head: string): Promise<string>;
  readTree(commit: string): Promise<string>;
  /** Newest first, along first parents. */
  recentCommits(tip: string, limit: number): Promise<Commit[]>;
  /** Those that `head` has and `base` lacks, newest first. */
  commitsBetween(base: string, head: string): Promise<Commit[]>;
  /**
   * Makes our own commit from the tree that `Workspace.capture` left in `folder`, which is untrusted.
   * Undefined when the folder holds no change. Throws a `UserError` when it is malformed, is too large or adds a credential.
   */
  importChange(
    folder: string,
    from: StartingPoint,
    info: CommitInfo,
  ): Promise<{ sha: string; tree: string; conflicted: string[] } | undefined>;
  /** A commit that merges `base` into `head`, or undefined on a conflict. */
  mergeCommit(head: string, base: string, info: CommitInfo): Promise<string | undefined>;
  /** A commit on `tip` that undoes all from `before` to `merged`. Undefined on a conflict, or if nothing is left to undo. */
  revertCommit(tip: string, range: { before: string; merged: string }, info: CommitInfo): Promise<string | undefined>;
  /** Moves the branch from `expected` (undefined: from nothing). A branch already at `sha` is no error. Throws `HostError`. */
  push(branch: string, sha: string, expected: string | undefined): Promise<void>;
  /** Stores a commit under a ref that is no branch. Throws `HostError`. */
  keep(sha: string): Promise<void>;
  /** Deletes that ref again. */
  release(sha: string): Promise<void>;
  /** Deletes the branch only while it is at `expected`. One that is gone or has moved is no error. */
  deleteBranch(branch: string, expected: string): Promise<void>;
}

/** What could not be saved with a change. */
export interface Capture {
  /** The place and kind of each credential that it added. Those lines were left out. */
  credentials: string[];
  /** Changed paths that no commit of this repository holds. */
  omitted: string[];
}

/** Lines count from 0. Where a side has none, its start is the line before which they would stand. */
export interface Hunk {
  oldStart: number;
  oldCount: number;
  start: number;
  count: number;
}

export interface ChangedFile {
  path: string;
  /** Where it was, if it moved. */
  oldPath?: string | undefined;
  isAdded: boolean;
  isDeleted: boolean;
  /** It is no text, is too large, or changes only its mode. It then has one hunk, and no `before` or `after`. */
  isOpaque: boolean;
  before?: string | undefined;
  after?: string | undefined;
  hunks: Hunk[];
}

/** By path: a file's text, or the commit that it is to be as in, where it may be absent. */
export type FileVersions = Map<string, string | { asIn: string }>;

/** The working tree of an untrusted job. */
export interface Workspace {
  readonly folder: string;
  /** Brings the commits of a starting point here, for an `open` after `confine`. */
  fetch(from: StartingPoint): Promise<void>;
  /** Call it before untrusted code runs here. That code can steer git, so from now on git runs in the sandbox too. */
  confine(sandbox: Sandbox, env: Record<string, string>): void;
  /** Keeps all that is in the folder now out of the change, such as what `ci.setup` installed. */
  settle(): Promise<void>;
  /** Checks out the starting point, keeping what set-up steps installed. Conflicts stay as markers. */
  open(from: StartingPoint): Promise<{ conflicts: string[] }>;
  /**
   * Adds what a build expects besides the files: tags, submodules and the content of Git LFS. Call it between `open`
   * and `confine`. `base` is the default branch. Gives what could not be had.
   */
  complete(base: string): Promise<string[]>;
  /** The files of a fetched commit, by default of the one that is open. */
  listFiles(commit?: string): Promise<string[]>;
  /** How two fetched commits differ. */
  compare(base: string, head: string): Promise<ChangedFile[]>;
  /** Checks out `commit` with these files otherwise. What the first run on that commit built stays, and what later ones left goes. */
  layOut(commit: string, versions: FileVersions): Promise<void>;
  /** Gives the folder to a job of the checks. What the one before installed or built is set aside until its next turn. */
  switchTo(job: string): Promise<void>;
  /** Checks out a fetched commit, and removes what commands have written since `open`, but for downloaded dependencies. */
  reset(commit: string): Promise<void>;
  /** Saves what changed since `open` into `folder`, for `importChange` and as a patch for people. */
  capture(folder: string, secrets: readonly string[]): Promise<Capture>;
  /** Puts the plain files of `commit` under `path`, read-only, and without those that would instruct an agent. */
  showCopy(commit: string, path: string): Promise<void>;
  /** A second workspace in `folder`, at a fetched commit, with what set-up steps installed here. No untrusted code may have written here. */
  openCopy(folder: string, commit: string): Promise<Workspace>;
}
