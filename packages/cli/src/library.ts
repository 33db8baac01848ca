// What `import … from 'open-autonomy'` gives. Its types name no other module, so that one file declares them all.
import { DiagnosticError, UserError } from '@open-autonomy/core';
import * as compiler from './compile/compile.ts';
import { compilationAsJson } from './compile/describe.ts';

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** Also the rule's anchor in docs/reference/profile.md. */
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

/** The profile, the policy or the repository is at fault, and nothing was written. */
export class CompileError extends Error {
  override readonly name: string = 'CompileError';
  /** Empty when the fault has no place in a file. */
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[] = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

function asCompileError(error: unknown): never {
  if (!(error instanceof UserError)) throw error;
  throw new CompileError(error.message, error instanceof DiagnosticError ? error.diagnostics : []);
}

/** Writes a profile into a repository: all of it, or none. Rejects with a `CompileError`. */
export async function compile(options: CompileOptions): Promise<CompileResult> {
  return compilationAsJson(await compiler.compile(options).catch(asCompileError));
}

/** Returns every fault of a profile. Rejects with a `CompileError` only when there is no such profile. */
export async function validate(profile: string): Promise<ValidateResult> {
  const { valid, diagnostics } = await compiler.validate(profile).catch(asCompileError);
  return { valid, diagnostics };
}
