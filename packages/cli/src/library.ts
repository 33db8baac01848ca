// What `import … from 'open-autonomy'` gives.
import { DiagnosticError, UserError } from '@open-autonomy/core';
import * as compiler from '@open-autonomy/install/compile/compile';
import { compilationAsJson } from '@open-autonomy/install/compile/describe';
import type {
  CompileOptions,
  CompileResult,
  Diagnostic,
  FileChange,
  ValidateResult,
} from '@open-autonomy/install/compile/results';

export type { CompileOptions, CompileResult, Diagnostic, FileChange, ValidateResult };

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
