import type { History } from '../log/history.ts';
import { type DecisionRecord, is } from '../log/record.ts';
import { isIntact } from '../log/seal.ts';

/** Each squash commit names the log's head in this trailer, so that a log that was rewritten since can be noticed. */
export const LOG_TRAILER = 'Decision-Log';

/** The ids of the records, by each thing that a person may start from. */
export type AuditIndex = Record<'issue' | 'pr' | 'run' | 'sha', Record<string, string[]>>;

function namedCommits(record: DecisionRecord): string[] {
  const merge = is(record, 'merge_gate/merged') ? record.detail.merge_sha : undefined;
  return [record.subject.head_sha ?? [], merge ?? []].flat();
}

export function auditIndex(records: History): AuditIndex {
  const index: AuditIndex = { issue: {}, pr: {}, run: {}, sha: {} };
  const file = (under: Record<string, string[]>, key: string | number | null | undefined, id: string): void => {
    if (key === null || key === undefined) return;
    under[key] ??= [];
    under[key].push(id);
  };
  for (const record of records) {
    const { id, issue, pr, run_id } = record;
    file(index.issue, issue, id);
    file(index.pr, pr, id);
    file(index.run, run_id, id);
    for (const sha of namedCommits(record)) file(index.sha, sha, id);
  }
  return index;
}

/** The records about an issue or pull request (`7`, `#7`), a run (`run:123`) or a commit. */
export function recordsAbout(records: History, subject: string): History {
  const key = subject.trim().toLowerCase();
  if (key.startsWith('run:')) return records.filter(({ run_id }) => run_id.toLowerCase() === key.slice(4));
  const number = /^#?\d+$/.test(key) ? Number(key.replace('#', '')) : undefined;
  const direct = records.filter((record) => {
    const byCommit = key.length >= 7 && namedCommits(record).some((sha) => sha.startsWith(key));
    return byCommit || record.issue === number || record.pr === number;
  });
  const threads = new Set(direct.flatMap(({ issue }) => issue ?? []));
  return records.filter((record) => (record.issue === null ? direct.includes(record) : threads.has(record.issue)));
}

export function findEdits(records: History): string[] {
  return records
    .filter((record) => !isIntact(record))
    .map(({ seq, id }) => `Record ${seq} (${id}) was edited after it was written.`);
}

/** `places` has the `seq` of each record, and `length` is the count that the log's index holds. */
export function findGaps(places: readonly number[], length: number): string[] {
  const { size } = new Set(places);
  return size === length ? [] : [`The log should hold ${length} records, and holds ${size}.`];
}

/** Signs that records were edited or taken out. */
export function findTampering(records: History, length: number): string[] {
  return [
    ...findEdits(records),
    ...findGaps(
      records.map(({ seq }) => seq),
      length,
    ),
  ];
}
