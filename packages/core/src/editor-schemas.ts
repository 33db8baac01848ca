import { POLICY_SCHEMA, POLICY_SECTIONS } from './policy/schema.ts';
import { PROFILE_SCHEMA } from './profile/schema.ts';

const DRAFT = 'http://json-schema.org/draft-07/schema#';

/** A profile's own data may stand beside our sections and beside their keys. */
const BOX = {
  type: ['object', 'null'],
  description: "Policy settings, and any data of the profile's own.",
  properties: Object.fromEntries(
    Object.entries(POLICY_SECTIONS).map(([name, section]) => [name, { ...section, additionalProperties: true }]),
  ),
};

const { policy } = PROFILE_SCHEMA.properties;

/** The files of schemas/, by name. */
export const EDITOR_SCHEMAS: Record<string, object> = {
  'autonomy.ir.v1.json': {
    $schema: DRAFT,
    title: 'autonomy.ir.v1',
    ...PROFILE_SCHEMA,
    properties: { ...PROFILE_SCHEMA.properties, policy: { ...policy, properties: { ...policy.properties, box: BOX } } },
    oneOf: [{ required: ['agents'] }, { required: ['actors'] }],
  },
  'autonomy.policy.v1.json': { $schema: DRAFT, title: 'autonomy.policy.v1', ...POLICY_SCHEMA },
};
