import { type CheckJob, listCheckJobs, type Policy } from '@open-autonomy/core';
import { pathMatcher } from '../shared/globs.ts';
import { findFileKind } from './proof/file-kinds.ts';

/** The jobs that a change needs. A file that no job's `paths` cover may matter to any, unless it is prose beside others. */
export function chooseJobs(policy: Policy, changed: readonly string[]): CheckJob[] {
  const all = listCheckJobs(policy);
  const isCovered = pathMatcher(all.flatMap(({ paths }) => paths));
  const unmatched = changed.filter((path) => !isCovered(path));
  if (unmatched.length === changed.length || unmatched.some((path) => findFileKind(policy, path) !== 'exempt'))
    return all;
  return all.filter(({ paths }) => paths.length === 0 || changed.some((path) => pathMatcher(paths)(path)));
}
