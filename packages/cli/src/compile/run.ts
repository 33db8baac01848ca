import {
  DiagnosticError,
  isDrift,
  plural,
  quoteList,
  refuseConflicts,
  renderAnnotations,
  renderText,
  type Substrate,
  UserError,
} from '@open-autonomy/core';
import { type Compilation, compile, validate } from '@open-autonomy/install/compile/compile';
import { compilationAsJson, describeChanges, describeCompilation } from '@open-autonomy/install/compile/describe';
import { ignoredByGit } from '@open-autonomy/install/compile/ignored-files';

export interface CompileFlags {
  dryRun?: boolean;
  check?: boolean;
  force?: boolean;
  json?: boolean;
}

export type Format = 'text' | 'json' | 'github';

function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

function refuseDrift({ plan, changes }: Compilation, profile: string, dir: string | undefined): void {
  const drift = changes.filter(isDrift);
  if (drift.length === 0) return;
  const force = drift.some(({ action }) => action === 'conflict') ? ' --force' : '';
  const fix = `Run \`open-autonomy compile ${profile} ${plan.substrate} ${dir}${force}\`, and commit the result.`;
  throw new UserError([`${dir} does not match its profile:`, ...describeChanges(drift), fix].join('\n'));
}

export function warnOfIgnored({ changes }: Compilation, dir: string): void {
  const created = changes.filter(({ action }) => action === 'create').map(({ path }) => path);
  const ignored = created.length > 0 ? ignoredByGit(dir, created) : [];
  if (ignored.length === 0) return;
  console.error(
    `warning: git ignores ${quoteList(ignored)}, which the agents need. Commit them with \`git add --force\`.\n`,
  );
}

export async function runCompile(
  profile: string,
  target: Substrate,
  dir: string | undefined,
  { dryRun, check, force, json }: CompileFlags,
): Promise<void> {
  const compilation = await compile({ profile, target, dir, dryRun: dryRun || check, force }).catch(
    (error: unknown) => {
      if (json && error instanceof UserError) {
        printJson({
          written: false,
          error: error.message,
          diagnostics: error instanceof DiagnosticError ? error.diagnostics : [],
        });
      }
      throw error;
    },
  );
  const { plan, changes, written } = compilation;
  if (json) printJson(compilationAsJson(compilation));
  else if (plan.warnings.length > 0) console.error(`${renderText(plan.warnings)}\n`);
  if (written && dir !== undefined) warnOfIgnored(compilation, dir);
  if (check) refuseDrift(compilation, profile, dir);
  refuseConflicts(changes);
  if (!json) console.log(check ? `${dir} matches ${plan.profile.name}.` : describeCompilation(compilation, dir));
}

export async function runValidate(given: string, format: Format): Promise<void> {
  const { valid, diagnostics, profile } = await validate(given);
  if (!valid) process.exitCode = 1;
  if (format === 'json') return printJson({ valid, diagnostics });

  if (diagnostics.length > 0) {
    if (format === 'github') console.log(renderAnnotations(diagnostics));
    else console.error(`${renderText(diagnostics)}\n`);
  }
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length > errors ? `, with ${plural(diagnostics.length - errors, 'warning')}` : '';
  if (profile)
    console.log(
      `${profile.name} is valid: ${plural(profile.agents.length, 'agent')} for ${profile.targets.join(' and ')}${warnings}.`,
    );
  else console.error(`Found ${plural(errors, 'error')}${warnings}.`);
}
