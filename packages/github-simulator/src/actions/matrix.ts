import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../rest/input.ts';

type Row = Record<string, unknown>;

const MAX_JOBS = 256;

/** The `matrix` context of each job that an evaluated `strategy.matrix` makes. */
export function expandMatrix(matrix: unknown): Row[] {
  if (!isRecord(matrix)) throw new Error('The matrix is not a mapping');
  const { include = [], exclude = [], ...axes } = matrix as { include?: Row[]; exclude?: Row[] };
  let rows: Row[] = Object.keys(axes).length > 0 ? [{}] : [];
  for (const [key, values] of Object.entries(axes)) {
    if (!Array.isArray(values) || values.length === 0)
      throw new Error(`Matrix vector '${key}' does not contain any values`);
    rows = rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value })));
    if (rows.length > MAX_JOBS) throw new Error(`The matrix makes more than ${MAX_JOBS} jobs`);
  }
  const agree = (row: Row, other: Row, keys: string[]): boolean =>
    keys.every((key) => isDeepStrictEqual(row[key], other[key]));
  const kept = rows.filter((row) => !exclude.some((other) => agree(row, other, Object.keys(other))));
  const added: Row[] = [];
  for (const extra of include) {
    const shared = Object.keys(extra).filter((key) => key in axes);
    const extended = kept.filter((row) => agree(row, extra, shared));
    for (const row of extended) Object.assign(row, extra);
    if (extended.length === 0) added.push(extra);
  }
  if (kept.length + added.length === 0) throw new Error('The matrix makes no jobs');
  return [...kept, ...added];
}
