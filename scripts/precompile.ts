import { dirname } from 'node:path';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import type { Plugin } from 'esbuild';
import Handlebars from 'handlebars';
import { AJV_OPTIONS } from '../packages/core/src/input/compile-schema.ts';
import { SCHEMAS, TEMPLATE_OPTIONS, TEMPLATES } from '../packages/core/src/precompiled.ts';

function validators(): string {
  const ajv = new Ajv({ ...AJV_OPTIONS, schemas: SCHEMAS, code: { source: true, esm: true } });
  return standalone.default(ajv, Object.fromEntries(Object.keys(SCHEMAS).map((name) => [name, name])));
}

function templates(): string[] {
  return Object.entries(TEMPLATES).map(
    ([name, source]) =>
      `export const ${name} = Handlebars.template(${Handlebars.precompile(source, { ...TEMPLATE_OPTIONS })});`,
  );
}

/** Puts compiled code in the place of core's `precompiled.ts`, so that no run loads ajv's or Handlebars' compiler. */
export function precompile(): Plugin {
  const contents = ["import Handlebars from 'handlebars/runtime.js';", validators(), ...templates()].join('\n');
  return {
    name: 'precompile',
    setup(build) {
      build.onLoad({ filter: /core[\\/]src[\\/]precompiled\.ts$/ }, ({ path }) => ({
        contents,
        resolveDir: dirname(path),
      }));
    },
  };
}
