import { valueAt } from './input/data.ts';
import { POLICY_SCHEMA, POLICY_SECTIONS } from './policy/schema.ts';
import { PROFILE_SCHEMA } from './profile/schema.ts';
import type { TSchema } from './schema/parts.ts';

const DRAFT = 'http://json-schema.org/draft-07/schema#';

/** A profile's own data may stand beside our sections and beside their keys. */
const BOX = {
  type: ['object', 'null'],
  description: "Policy settings, and any data of the profile's own.",
  properties: Object.fromEntries(
    Object.entries(POLICY_SECTIONS).map(([name, section]) => [name, { ...section, additionalProperties: true }]),
  ),
};

const { policy, agents } = PROFILE_SCHEMA.properties;

/** What is taken from another profile need not be written. */
const { required: AGENT_KEYS, ...PARTIAL_AGENT } = valueAt(agents, ['additionalProperties']) as TSchema;
const AGENTS = { ...agents, minProperties: 0, additionalProperties: { anyOf: [PARTIAL_AGENT, { const: false }] } };
const WHOLE_AGENTS = {
  type: 'object',
  minProperties: 1,
  additionalProperties: { type: 'object', anyOf: [{ required: AGENT_KEYS }, { required: ['from'] }] },
};

/** The files of schemas/, by name. */
export const EDITOR_SCHEMAS: Record<string, object> = {
  'autonomy.ir.v1.json': {
    $schema: DRAFT,
    title: 'autonomy.ir.v1',
    ...PROFILE_SCHEMA,
    required: ['schema'],
    properties: {
      ...PROFILE_SCHEMA.properties,
      agents: AGENTS,
      actors: AGENTS,
      policy: { ...policy, properties: { ...policy.properties, box: BOX } },
    },
    anyOf: [
      { required: ['extends'] },
      {
        required: ['targets'],
        properties: { agents: WHOLE_AGENTS, actors: WHOLE_AGENTS },
        oneOf: [{ required: ['agents'] }, { required: ['actors'] }],
      },
    ],
  },
  'autonomy.policy.v1.json': { $schema: DRAFT, title: 'autonomy.policy.v1', ...POLICY_SCHEMA },
};
