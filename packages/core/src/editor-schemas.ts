import type { Schema } from './input/schema-parts.ts';
import { POLICY_SCHEMA, POLICY_SECTIONS } from './policy/schema.ts';
import { profileSchema } from './profile/schema.ts';

const DRAFT = 'http://json-schema.org/draft-07/schema#';

/** A profile's own data may stand beside our sections and beside their keys. */
const BOX: Schema = {
  type: ['object', 'null'],
  description: "Policy settings, and any data of the profile's own.",
  properties: Object.fromEntries(
    Object.entries(POLICY_SECTIONS).map(([name, section]) => [name, { ...section, additionalProperties: true }]),
  ),
};

/** The files of schemas/, by name. */
export const EDITOR_SCHEMAS: Record<string, Schema> = {
  'autonomy.ir.v1.json': {
    $schema: DRAFT,
    title: 'autonomy.ir.v1',
    ...profileSchema(BOX),
    oneOf: [{ required: ['agents'] }, { required: ['actors'] }],
  },
  'autonomy.policy.v1.json': { $schema: DRAFT, title: 'autonomy.policy.v1', ...POLICY_SCHEMA },
};
