import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { EDITOR_SCHEMAS } from '../src/editor-schemas.ts';
import { IR } from './folders.ts';

const ROOT = join(import.meta.dirname, '../../..');
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test.each(Object.entries(EDITOR_SCHEMAS))(
  'schemas/%s is current (`npm run generate` writes it)',
  async (name, schema) => {
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(join(ROOT, 'schemas', name));
  },
);

test.each([
  ['ir', 'self-driving', read('profiles/self-driving/ir.yml'), true],
  ['ir', "a profile's own data", `${IR}policy: { box: { ours: 1, merge: { ours: 2 } } }`, true],
  ['ir', 'a wrong setting', `${IR}policy: { box: { merge: { mode: 2 } } }`, false],
  ['ir', 'no agents', 'schema: autonomy.ir.v1\ntargets: [local]', false],
  ['policy', 'self-driving', read('profiles/self-driving/policy.yml'), true],
  ['policy', 'a misspelt key', 'autonomy: { levle: audit-only }', false],
])('an editor judges the %s of %s as compile does', (kind, _, text, isValid) => {
  const ajv = new Ajv({ allowUnionTypes: true });
  expect(ajv.validate(EDITOR_SCHEMAS[`autonomy.${kind}.v1.json`], parse(text))).toBe(isValid);
});
