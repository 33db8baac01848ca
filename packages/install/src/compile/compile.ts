import {
  applyInstall,
  type Change,
  type Diagnostic,
  DiagnosticError,
  diffInstall,
  hasErrors,
  type InstallPlan,
  inReadingOrder,
  type Profile,
  planInstall,
  undoInstall,
} from '@open-autonomy/core';
import { VERSION } from '../package-files.ts';
import { findProfile, findSource, openProfile } from './find-profile.ts';
import type { CompileOptions } from './results.ts';
import { compilerFor } from './substrates.ts';

export type { CompileOptions };

export interface Compilation {
  plan: InstallPlan;
  changes: Change[];
  written: boolean;
}

/** Throws a `DiagnosticError` for a faulty profile or policy, and a `UserError` when the files cannot be written. */
export async function compile({
  profile,
  target,
  dir,
  dryRun = false,
  force = false,
}: CompileOptions): Promise<Compilation> {
  if (dir !== undefined) undoInstall(dir);
  const folder = findProfile(profile);
  const loaded = await openProfile(folder);
  const plan = planInstall({
    loaded,
    compiler: compilerFor(target),
    version: VERSION,
    dir,
    source: findSource(folder, dir),
  });
  const changes = diffInstall(plan, dir, { force });
  const written = dir !== undefined && !dryRun;
  if (written) applyInstall(changes, dir);
  return { plan, changes, written };
}

export interface Validation {
  valid: boolean;
  diagnostics: Diagnostic[];
  /** The resolved profile, when it is valid. */
  profile?: Profile;
}

/** Plans the profile for each of its targets. Faults are returned; only a profile that cannot be found throws. */
export async function validate(profile: string): Promise<Validation> {
  try {
    const loaded = await openProfile(findProfile(profile));
    const plans = loaded.profile.targets.map((target) =>
      planInstall({ loaded, compiler: compilerFor(target), version: VERSION }),
    );
    const diagnostics = inReadingOrder(plans.flatMap(({ warnings }) => warnings));
    return { valid: !hasErrors(diagnostics), diagnostics, profile: loaded.profile };
  } catch (error) {
    if (error instanceof DiagnosticError) return { valid: false, diagnostics: error.diagnostics };
    throw error;
  }
}
