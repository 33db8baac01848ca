import { type Static, Type } from '@sinclair/typebox';
import { MODEL_ENTRY_SCHEMA, type ModelEntry } from '../model/index.ts';
import { expectSchema } from './expect-schema.ts';
import {
  closed,
  DEFINITIONS,
  either,
  files,
  flag,
  loose,
  mapOf,
  name,
  names,
  oneOf,
  scalar,
  shaped,
  text,
} from './shapes.ts';
import { protectionSchema, settingsSchema, stepSchema } from './step-schema.ts';

const { Optional } = Type;

export const SCENARIO_VERSION = 'open-autonomy.scenario.v1';

const repoSchema = loose({
  default_branch: name,
  from: name,
  files,
  install: flag,
  edits: files,
  policy: mapOf(Type.Unknown()),
  variables: mapOf(either(scalar, Type.Null())),
  secrets: mapOf(name),
  labels: names,
  private: flag,
  protection: protectionSchema,
  settings: settingsSchema,
});

const written = closed({
  schema: Optional(Type.Literal(SCENARIO_VERSION)),
  id: shaped('^\\w[\\w.-]*$', 'a short name without spaces, such as `hold-after-review`'),
  description: Optional(text),
  profile: Optional(name),
  repo: Optional(repoSchema),
  proxy: Optional(mapOf(scalar)),
  users: Optional(
    mapOf(
      oneOf('admin', 'maintain', 'write', 'triage', 'read', 'none'),
      shaped('^[a-zA-Z\\d][\\w-]*(\\[bot\\])?$', 'each key is a GitHub login'),
    ),
  ),
  model: Optional(mapOf(Type.Array(Type.Unsafe<ModelEntry>(MODEL_ENTRY_SCHEMA), { minItems: 1 }))),
  steps: Type.Array(stepSchema, { minItems: 1 }),
  expect: Optional(expectSchema),
});

export const scenarioSchema = { ...written, definitions: DEFINITIONS };

/** A scenario as it is written. */
export type Scenario = Static<typeof written>;

/** All that is needed before the first step. */
export type Setting = Omit<Scenario, 'steps'>;

export function usersOf(scenario: Setting): NonNullable<Scenario['users']> {
  return scenario.users ?? { owner: 'admin' };
}

/** Who takes a step that names nobody. */
export function defaultUser(scenario: Scenario): string | undefined {
  return Object.entries(usersOf(scenario)).find(([, permission]) => permission === 'admin')?.[0];
}
