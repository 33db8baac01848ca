import type { Policy } from '@open-autonomy/core';
import { listSome } from '@open-autonomy/gates';
import {
  listChangedJobs,
  listOwnJobs,
  readRecordedCoverage,
  withRemovals,
} from '@open-autonomy/install/ci/coverage-file';
import { openProject } from '@open-autonomy/install/init/project';
import { failed, passed, type SetupFinding } from './finding.ts';

/** Whether the table that `init` made of the repository's own CI is still true. */
export async function checkCiChanges(dir: string, { ci }: Policy): Promise<SetupFinding[]> {
  const recorded = readRecordedCoverage(dir);
  if (!recorded) return [];
  const { accounts } = (await import('@open-autonomy/install/ci/coverage')).readCoverage(
    openProject(dir),
    listOwnJobs(ci.jobs, recorded),
  );
  const changed = listChangedJobs(recorded, accounts);
  if (changed.length > 0) {
    const fix = 'Run `open-autonomy init --from-ci`, read what it changes, and commit that.';
    return [failed('your CI', `It has changed since the checks were taken from it: ${listSome(changed)}.`, fix)];
  }
  const uncovered = withRemovals(accounts, ci.jobs)
    .filter(({ status }) => status === 'not covered')
    .map(({ job }) => job);
  return [
    passed(
      'your CI',
      `It is as \`init\` read it.${uncovered.length > 0 ? ` Not covered: ${listSome(uncovered)}.` : ''}`,
    ),
  ];
}
