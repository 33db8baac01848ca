import { isDeepStrictEqual } from 'node:util';
import { isMapping, type Mapping } from '@open-autonomy/core';

/** GitHub's own limit on the rows of a matrix. */
const MAX_ROWS = 256;

/** The rows of an evaluated matrix. Null stands for those that only a run can tell. */
export function listRows(matrix: unknown): (Mapping | null)[] {
  if (matrix === undefined) return [{}];
  if (!isMapping(matrix) || !Object.values(matrix).every(Array.isArray)) return [null];
  const { include = [], exclude = [], ...axes } = matrix as Record<string, Mapping[]>;
  const agree = (row: Mapping, other: Mapping, keys: string[]): boolean =>
    keys.every((key) => isDeepStrictEqual(row[key], other[key]));
  const rows = Object.entries(axes)
    .reduce<Mapping[]>(
      (some, [key, values]) =>
        some.flatMap((row) => values.map((value) => ({ ...row, [key]: value }))).slice(0, 4 * MAX_ROWS),
      Object.keys(axes).length > 0 ? [{}] : [],
    )
    .filter((row) => !exclude.filter(isMapping).some((other) => agree(row, other, Object.keys(other))));
  const added = include.filter(isMapping).filter((extra) => {
    const fitting = rows.filter((row) =>
      agree(
        row,
        extra,
        Object.keys(extra).filter((key) => key in axes),
      ),
    );
    for (const row of fitting) Object.assign(row, extra);
    return fitting.length === 0;
  });
  return rows.length + added.length > 0 ? [...rows, ...added].slice(0, MAX_ROWS) : [{}];
}
