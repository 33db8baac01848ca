/** Has ajv turn the schemas that every job and every compile needs into code, so that neither has to start ajv. */

import { Ajv, type SchemaObject } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'rolldown';
import { AJV_OPTIONS, nameSchema } from '../packages/core/src/schema/check.ts';
import { CORE_SCHEMAS } from '../packages/core/src/schema/fixed.ts';
import { RECORD_SCHEMAS } from '../packages/gates/src/log/record.ts';
import { JOB_SCHEMAS } from '../packages/runtime/src/schemas.ts';

export const VALIDATORS_MODULE = 'packages/core/src/schema/precompiled.ts';

/** These only say yes or no, and ajv itself explains a fault. Their errors would be half of the file. */
const ERROR_OBJECT = /\{instancePath[^{}]*,params:\{[^{}]*\}\}/g;

function generate(): string {
  const ajv = new Ajv({ ...AJV_OPTIONS, messages: false, inlineRefs: false, code: { source: true, esm: true } });
  // The policy's sections recur in several schemas. By reference, each becomes one function.
  const add = (schema: SchemaObject): string => {
    const name = nameSchema(schema);
    const refer = (key: string, value: SchemaObject | null): unknown => {
      if (key === 'description' && typeof value === 'string') return undefined;
      return key !== '' && value?.type === 'object' && value.properties ? { $ref: add(value) } : value;
    };
    if (!ajv.schemas[name]) ajv.addSchema(JSON.parse(JSON.stringify(schema, refer)), name);
    return name;
  };
  const names = [...new Set([...CORE_SCHEMAS, ...RECORD_SCHEMAS, ...JOB_SCHEMAS].map(add))];
  const code = standalone.default(ajv, Object.fromEntries(names.map((name) => [name, name])));
  return `${code.replace(ERROR_OBJECT, '{}')}\nexport const PRECOMPILED = { ${names.join(', ')} };`;
}

let generated: string | undefined;

export function precompiledValidators(): Plugin {
  return {
    name: 'precompiled-validators',
    load: {
      filter: { id: `**/${VALIDATORS_MODULE}` },
      handler() {
        generated ??= generate();
        return { code: generated, moduleType: 'js' };
      },
    },
  };
}
