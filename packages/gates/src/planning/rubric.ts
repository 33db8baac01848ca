import { type Finding, readData } from '@open-autonomy/core';
import { validatorFor } from '@open-autonomy/core/schema';

export interface Rubric {
  criteria: { id: string; title?: string; pass: string; fail?: string }[];
}

const text = { type: 'string', minLength: 1 };

const validate = validatorFor<Rubric>({
  type: 'object',
  additionalProperties: false,
  required: ['criteria'],
  properties: {
    schema: { enum: ['open-autonomy.review-rubric.v1', 'open-autonomy.strategy-rubric.v1'] },
    criteria: {
      type: 'array',
      minItems: 1,
      maxItems: 200,
      items: {
        type: 'object',
        additionalProperties: false,
        required: ['id', 'pass'],
        properties: { id: text, title: text, pass: text, fail: text },
      },
    },
    // Other tools describe their verdicts here. Ours are fixed by the result's schema.
    verdicts: { type: 'object' },
  },
});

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
  return { criteria: readData(file, content, validate, repeatedIds).criteria };
}
