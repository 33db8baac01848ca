/** The form of an agent's result. */

import {
  type Agent,
  anyMapping,
  type CapabilityName,
  closed,
  holds,
  list,
  oneOf,
  optional,
  positive,
  type Static,
  type TObject,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
} from '@open-autonomy/core';
import { textUpTo } from '../effects/effect-kind.ts';
import { type AskedEffect, EFFECT_KINDS } from '../effects/effect-kinds.ts';
import { RISKS, VERDICTS } from '../log/kinds.ts';
import { NOTE_CHARS } from '../memory/notes.ts';
import { isReviewer } from '../shared/roles.ts';

const MAX_EFFECTS = 50;

const VERDICT_FIELDS = { verdict: oneOf(...VERDICTS), risk: oneOf(...RISKS) };

const FINDING = closed({
  rule: textUpTo(100, 'The id of the rubric item.'),
  message: textUpTo(4000),
  ...optional({ path: textUpTo(1000), line: positive }),
});

const COMMON_FIELDS = {
  summary: textUpTo(20_000),
  ...optional({
    title: textUpTo(150, 'With a change: the title of its pull request, and the subject of its commit.'),
    plan: textUpTo(4000, 'On a retry: what you did differently this time.'),
    replies: list(
      closed({
        comment: textUpTo(100, 'Its id, as the prompt gives it.'),
        body: textUpTo(4000, 'What you did about it.'),
      }),
      { maxItems: 100 },
    ),
    notes: list(
      textUpTo(
        NOTE_CHARS,
        'A lasting fact about this repository that later runs should know, such as a command that worked.',
      ),
      { maxItems: 3 },
    ),
    findings: list(FINDING, { maxItems: 50 }),
    escalate: closed({ reason: textUpTo(4000), ask: textUpTo(2000) }),
  }),
};

export type AgentResult = Static<TObject<typeof COMMON_FIELDS>> &
  Partial<Static<TObject<typeof VERDICT_FIELDS>>> & { data?: unknown; effects?: AskedEffect[] };

function effectSchemas(isWanted: (capability: CapabilityName) => boolean): TSchema[] {
  return Object.entries(EFFECT_KINDS)
    .filter(([, { capability }]) => isWanted(capability))
    .map(([type, { fields }]) => closed({ type: Type.Literal(type), item: Type.Optional(positive), ...fields }));
}

function buildSchema(agent: Agent, verdict: TProperties, effect: object | undefined): TSchema {
  return closed({
    ...COMMON_FIELDS,
    ...(isReviewer(agent) ? VERDICT_FIELDS : optional(verdict)),
    data: Type.Optional(Type.Unsafe(agent.dataSchema ?? anyMapping)),
    ...(effect && optional({ effects: list(Type.Unsafe(effect), { maxItems: MAX_EFFECTS }) })),
  });
}

/** The schema that an agent is shown: only what its capabilities allow. */
export function resultSchema(agent: Agent): Record<string, unknown> {
  const anyOf = effectSchemas((capability) => holds(agent, capability));
  const schema = buildSchema(agent, {}, anyOf.length > 0 ? { anyOf } : undefined);
  // A harness would refuse a long text, which `mendResult` cuts.
  const unbounded = JSON.parse(JSON.stringify(schema, (key, value) => (key === 'maxLength' ? undefined : value)));
  unbounded.properties.data = agent.dataSchema ?? unbounded.properties.data;
  return unbounded;
}

/** ajv compiles each schema object once, so each agent keeps its own. */
const forms = new WeakMap<Agent, TUnsafe<AgentResult>>();

/** The form of any result. What oversteps the agent's authority passes it, so that `resultFaults` can name that. */
export function resultForm(agent: Agent): TUnsafe<AgentResult> {
  const effect = {
    type: 'object',
    required: ['type'],
    discriminator: { propertyName: 'type' },
    oneOf: effectSchemas(() => true),
  };
  const form = forms.get(agent) ?? Type.Unsafe<AgentResult>(buildSchema(agent, VERDICT_FIELDS, effect));
  forms.set(agent, form);
  return form;
}
