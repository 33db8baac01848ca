/** The table of the CI's jobs, as `init` last found them. `doctor` compares it with the CI of today. */

import { decodeText, folderReader, INSTALL_DIR, isMapping, type Mapping, parseDataFile } from '@open-autonomy/core';
import { stringify } from 'yaml';
import type { Account } from './coverage.ts';

export const COVERAGE_PATH = `${INSTALL_DIR}/ci-coverage.yml`;

const HEADING = `# yamllint disable-file
# What became of each job of your CI. \`open-autonomy init --from-ci\` writes this again, and updates \`ci.jobs\`.
`;

export function writeCoverage(accounts: readonly Account[]): string {
  return (
    HEADING + stringify(Object.fromEntries(accounts.map(({ job, ...account }) => [job, account])), { lineWidth: 0 })
  );
}

/** Reads the recorded table, by job. Undefined where `init` has written none. */
export function readRecordedCoverage(dir: string): Record<string, Mapping> | undefined {
  const content = folderReader(dir)(COVERAGE_PATH);
  if (content === undefined) return undefined;
  const { data } = parseDataFile(COVERAGE_PATH, decodeText(content));
  return Object.fromEntries(
    Object.entries(isMapping(data) ? data : {}).filter((entry): entry is [string, Mapping] => isMapping(entry[1])),
  );
}

/**
 * The CI's jobs that are new, changed or gone since the table was written. A job that is no check, before and after, is
 * left out.
 */
export function listChangedJobs(recorded: Record<string, Mapping>, accounts: readonly Account[]): string[] {
  const checks = accounts.filter(
    ({ job, status }) => status !== 'no check' || (recorded[job] && recorded[job].status !== status),
  );
  const gone = Object.keys(recorded).filter(
    (job) => recorded[job]?.status !== 'no check' && !accounts.some((one) => one.job === job),
  );
  return [
    ...checks.filter(({ job, digest }) => String(recorded[job]?.digest) !== digest).map(({ job }) => job),
    ...gone,
  ];
}

export function listJobNames({ as }: { as?: unknown } = {}): string[] {
  return as ? String(as).split(', ') : [];
}

/** A job that the maintainer has taken out of the policy stays out, and the table says so. */
export function withRemovals(accounts: readonly Account[], jobs: Record<string, unknown>): Account[] {
  return accounts.map((account) => {
    const gone = listJobNames(account).find((name) => !Object.hasOwn(jobs, name));
    if (!gone) return account;
    const fix = `delete its entry in ${COVERAGE_PATH}, and run \`open-autonomy init --from-ci\``;
    return { ...account, status: 'not covered', why: `${gone} was removed from ci.jobs`, fix };
  });
}

/** The jobs of the policy that did not come from the CI. */
export function listOwnJobs(jobs: Record<string, unknown>, recorded: Record<string, Mapping>): Record<string, unknown> {
  const taken = Object.values(recorded).flatMap(listJobNames);
  return Object.fromEntries(Object.entries(jobs).filter(([name]) => !taken.includes(name)));
}

export function describeCoverage(accounts: readonly Account[]): string[] {
  const width = Math.min(60, Math.max(0, ...accounts.map(({ job }) => job.length)));
  return accounts.flatMap(({ job, status, as, why, fix }) => [
    `  ${job.padEnd(width)}  ${status.padEnd(11)}  ${[status === 'covered' && `as ${as}`, why].filter(Boolean).join(', ')}`,
    ...(fix ? [`  ${' '.repeat(width + 15)}to cover it: ${fix}`] : []),
  ]);
}
