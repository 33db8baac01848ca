import {
  anyMapping,
  closed,
  type Finding,
  list,
  oneOf,
  optional,
  readData,
  type Static,
  text,
} from '@open-autonomy/core';

const RUBRIC = closed({
  criteria: list(closed({ id: text, pass: text, ...optional({ title: text, fail: text }) }), {
    minItems: 1,
    maxItems: 200,
  }),
  ...optional({
    schema: oneOf('open-autonomy.review-rubric.v1', 'open-autonomy.strategy-rubric.v1'),
    // Other tools describe their verdicts here. Ours are fixed by the result's schema.
    verdicts: anyMapping,
  }),
});

export type Rubric = Pick<Static<typeof RUBRIC>, 'criteria'>;

function repeatedIds({ criteria }: Rubric): Finding[] {
  return criteria.flatMap(({ id }, at): Finding[] =>
    criteria.findIndex((other) => other.id === id) === at
      ? []
      : [
          {
            rule: 'invalid-value',
            message: `two criteria have the id \`${id}\``,
            hint: 'give each its own',
            path: ['criteria', at, 'id'],
          },
        ],
  );
}

/** Throws a `DiagnosticError` with every fault and its position. */
export function readRubric(file: string, content: Uint8Array | string): Rubric {
  return { criteria: readData(file, content, RUBRIC, repeatedIds).criteria };
}
