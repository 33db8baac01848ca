import {
  anyText,
  closed,
  either,
  flag,
  list,
  loose,
  mapOf,
  oneOf,
  type Static,
  shaped,
  Type,
  text,
  whole,
} from '@open-autonomy/core';
import { MODEL_SCRIPT_SCHEMA } from '../model/script.ts';
import { expectSchema } from './expect-schema.ts';
import { DEFINITIONS, files, scalar, texts } from './shapes.ts';
import { protectionSchema, rulesetSchema, settingsSchema, stepSchema } from './step-schema.ts';

const { Optional } = Type;

const SCENARIO_VERSION = 'open-autonomy.scenario.v1';

const repoSchema = loose({
  default_branch: text,
  from: text,
  files,
  install: flag,
  edits: files,
  policy: mapOf(Type.Unknown()),
  variables: mapOf(either(scalar, Type.Null())),
  secrets: mapOf(text),
  labels: texts,
  private: flag,
  protection: protectionSchema,
  rulesets: list(rulesetSchema),
  settings: settingsSchema,
});

const written = closed({
  schema: Optional(Type.Literal(SCENARIO_VERSION)),
  id: shaped('^\\w[\\w.-]*$', 'a short name without spaces, such as `hold-after-review`'),
  description: Optional(anyText),
  profile: Optional(text),
  repo: Optional(repoSchema),
  proxy: Optional(mapOf(scalar)),
  identity: Optional(closed({ token_seconds: whole(1, 3600) })),
  users: Optional(
    mapOf(
      oneOf('admin', 'maintain', 'write', 'triage', 'read', 'none'),
      shaped('^[a-zA-Z\\d][\\w-]*(\\[bot\\])?$', 'each key is a GitHub login'),
    ),
  ),
  model: Optional(MODEL_SCRIPT_SCHEMA),
  steps: Type.Array(stepSchema, { minItems: 1 }),
  expect: Optional(expectSchema),
});

export const scenarioSchema = { ...written, definitions: DEFINITIONS };

/** A scenario as it is written. */
export type Scenario = Static<typeof written>;

/** All that is needed before the first step. */
export type Setting = Omit<Scenario, 'steps'>;

export function listUsers(scenario: Setting): NonNullable<Scenario['users']> {
  return scenario.users ?? { owner: 'admin' };
}

/** Who takes a step that names nobody. */
export function defaultUser(scenario: Scenario): string | undefined {
  return Object.entries(listUsers(scenario)).find(([, permission]) => permission === 'admin')?.[0];
}
