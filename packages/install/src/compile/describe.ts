import { type Change, plural, RUNTIME_DIR } from '@open-autonomy/core';
import type { Compilation } from './compile.ts';
import type { CompileResult } from './results.ts';

/** Folds the runtime's hundred files into one line for each of create, update and remove. */
export function withRuntimeFolded(changes: readonly Change[]): Change[] {
  const groups = ['create', 'update', 'remove']
    .map((verb) => changes.filter(({ action, path }) => action === verb && path.startsWith(`${RUNTIME_DIR}/`)))
    .filter((group) => group.length > 1);
  return changes.flatMap((change) => {
    const group = groups.find((one) => one.includes(change));
    if (!group) return change;
    return change === group[0] ? { ...change, path: `${RUNTIME_DIR}/ (${plural(group.length, 'file')})` } : [];
  });
}

export function describeChanges(changes: readonly Change[]): string[] {
  return withRuntimeFolded(changes)
    .filter(({ action }) => action !== 'unchanged')
    .map((change) => `  ${change.action.padEnd(8)} ${change.path}${'reason' in change ? ` (${change.reason})` : ''}`);
}

export function section(
  heading: string,
  items: readonly string[],
  bullet: (index: number) => string = () => '-',
): string[] {
  return items.length === 0 ? [] : ['', heading, ...items.map((item, index) => `  ${bullet(index)} ${item}`)];
}

export function describeCompilation({ plan, changes, written }: Compilation, dir: string | undefined): string {
  const count = changes.filter(({ action }) => ['create', 'update', 'remove'].includes(action)).length;
  const subject = `${plan.profile.name} for ${plan.substrate}`;
  const folder = dir === '.' ? 'this folder' : dir;
  if (written && count === 0)
    return [`${dir === '.' ? 'This folder' : dir} is up to date with ${subject}.`, ...describeChanges(changes)].join(
      '\n',
    );
  const heading = written
    ? `Compiled ${subject} into ${folder}, changing ${plural(count, 'file')}:`
    : `Compiling ${subject} would change ${plural(count, 'file')}${dir === undefined ? '' : ` in ${folder}`}${count > 0 ? ':' : '.'}`;
  const unwritten =
    dir === undefined
      ? "Name the repository's folder as the last argument, to write these files."
      : 'Run this again without --dry-run, to write these files.';
  return [
    heading,
    ...describeChanges(changes),
    ...section('Enforced by code:', plan.enforced),
    ...section('Not enforced:', plan.notEnforced),
    ...section('Next:', written ? plan.nextSteps : count > 0 ? [unwritten] : [], (index) => `${index + 1}.`),
  ].join('\n');
}

export function compilationAsJson({ plan, changes, written }: Compilation): CompileResult {
  const { profile, substrate, version, warnings, enforced, notEnforced, nextSteps } = plan;
  const files = changes.map((change) => {
    const { path, ownership, action } = change;
    return { path, ownership, action, ...('reason' in change && { reason: change.reason }) };
  });
  return {
    profile: profile.name,
    target: substrate,
    version,
    written,
    files,
    diagnostics: warnings,
    enforced,
    notEnforced,
    nextSteps,
  };
}
