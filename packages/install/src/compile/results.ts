export interface Diagnostic {
  severity: 'error' | 'warning';
  /** Also the rule's anchor in docs/contributing/diagnostics.md. */
  rule: string;
  message: string;
  hint?: string | undefined;
  file: string;
  /** Lines and columns count from 1. */
  line: number;
  column: number;
  /** How many characters of `source` are at fault. */
  length: number;
  /** The text of the line. */
  source: string;
}

export interface CompileOptions {
  /** A built-in profile's name, or a folder with an `ir.yml`. */
  profile: string;
  target: 'gh-actions' | 'local';
  /** The repository. Without it, nothing is written. */
  dir?: string | undefined;
  /** Work out the changes, conflicts included, and write nothing. */
  dryRun?: boolean | undefined;
  /** Replace generated files that were edited, or that someone else wrote. */
  force?: boolean | undefined;
}

export interface FileChange {
  /** From the repository's root. */
  path: string;
  ownership: 'generated' | 'managed' | 'seeded';
  action: 'create' | 'update' | 'remove' | 'unchanged' | 'keep' | 'conflict';
  /** Why the file is kept, or is in the way. */
  reason?: string;
}

/** What `compile --json` prints. */
export interface CompileResult {
  profile: string;
  target: 'gh-actions' | 'local';
  version: string;
  written: boolean;
  files: FileChange[];
  /** Warnings. An error is thrown instead. */
  diagnostics: Diagnostic[];
  enforced: string[];
  notEnforced: string[];
  nextSteps: string[];
}

/** What `validate --json` prints. */
export interface ValidateResult {
  valid: boolean;
  diagnostics: Diagnostic[];
}
