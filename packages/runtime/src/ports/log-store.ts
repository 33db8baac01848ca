/** The log's files as of one head. */
export interface LogSnapshot {
  /** Undefined before the first commit. */
  readonly head: string | undefined;
  /** A file at the root. */
  readFile(name: string): Promise<string | undefined>;
  /** Every file under the folders, by path. The cost follows their size, not the log's. */
  readFolders(folders: string[]): Promise<Map<string, string>>;
}

/** Files on one append-only branch. Throws `HostError`. */
export interface LogStore {
  snapshot(): Promise<LogSnapshot>;
  /** A compare-and-swap: undefined when the branch has moved on from `parent`. */
  commit(parent: LogSnapshot, files: Map<string, string>, message: string): Promise<LogSnapshot | undefined>;
}

export interface AuditableLog extends LogStore {
  /** Those of `commits` that are not in the history of the present head. */
  absent(commits: string[]): Promise<string[]>;
  /** For what looks across all threads. */
  openWhole(head: string): Promise<WholeLog>;
}

export interface WholeLog {
  paths: string[];
  /** Some at a time, so that their text need not fit in memory together. */
  read(paths: readonly string[]): AsyncIterable<Map<string, string>>;
  /** The files that hold one of the texts, in any letter case. */
  find(texts: readonly string[]): Promise<string[]>;
}
