/** The form of an agent's result. */

import {
  type Agent,
  anyMapping,
  closed,
  holds,
  list,
  oneOf,
  optional,
  type Profile,
  positive,
  type Static,
  type TObject,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
} from '@open-autonomy/core';
import { type EffectKind, textUpTo } from '../effects/effect-kind.ts';
import { type AskedEffect, EFFECT_KINDS } from '../effects/effect-kinds.ts';
import { RISKS, VERDICTS } from '../log/kinds.ts';
import { NOTE_CHARS } from '../memory/notes.ts';
import { isProposer, isReviewer } from '../shared/roles.ts';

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
    notes: list(
      textUpTo(
        NOTE_CHARS,
        'A lasting fact about this repository that later runs should know, such as a command that worked.',
      ),
      { maxItems: 3 },
    ),
    escalate: closed({ reason: textUpTo(4000), ask: textUpTo(2000) }),
  }),
};

const PROPOSER_FIELDS = optional({
  title: textUpTo(150, 'With a change: the title of its pull request, and the subject of its commit.'),
  plan: textUpTo(4000, 'On a retry: what you did differently this time.'),
  replies: list(
    closed({
      comment: textUpTo(100, 'Its id, as the prompt gives it.'),
      body: textUpTo(4000, 'What you did about it.'),
    }),
    { maxItems: 100 },
  ),
});

const REVIEWER_FIELDS = optional({
  findings: list(FINDING, { maxItems: 50 }),
  criteria: list(
    closed({
      criterion: textUpTo(1000, 'One acceptance criterion.'),
      ...optional({
        test: textUpTo(300, 'The name of the test that shows it, as its file writes it. Leave it out if none does.'),
      }),
    }),
    { maxItems: 30 },
  ),
  counter_example: closed({
    path: textUpTo(300, 'A new file that the checks will collect as tests.'),
    content: textUpTo(20_000, 'The whole file, with a test that a right change passes and this one fails.'),
  }),
});

export type AgentResult = Static<TObject<typeof COMMON_FIELDS & typeof PROPOSER_FIELDS & typeof REVIEWER_FIELDS>> &
  Partial<Static<TObject<typeof VERDICT_FIELDS>>> & { data?: unknown; effects?: AskedEffect[] };

function effectSchema(type: string, fields: TProperties): TSchema {
  return closed({ type: Type.Literal(type), item: Type.Optional(positive), ...fields });
}

function listEffects(effect: object): TProperties {
  return optional({ effects: list(Type.Unsafe(effect), { maxItems: MAX_EFFECTS }) });
}

/** The schema that an agent is shown: only what it can use. */
export function resultSchema(profile: Profile, agent: Agent): Record<string, unknown> {
  const anyOf = Object.entries(EFFECT_KINDS as Record<string, EffectKind>).flatMap(([type, kind]) => {
    const fields = holds(agent, kind.capability) && (kind.shownTo ? kind.shownTo(agent, profile) : kind.fields);
    return fields ? effectSchema(type, fields) : [];
  });
  const schema = closed({
    ...COMMON_FIELDS,
    ...(isProposer(agent) && PROPOSER_FIELDS),
    ...(isReviewer(agent) && { ...VERDICT_FIELDS, ...REVIEWER_FIELDS }),
    ...(anyOf.length > 0 && listEffects({ anyOf })),
  });
  // Drop the limits on length. A harness would refuse a long text, whereas `mendResult` cuts it.
  const unbounded = JSON.parse(JSON.stringify(schema, (key, value) => (key === 'maxLength' ? undefined : value)));
  if (agent.dataSchema) unbounded.properties.data = agent.dataSchema;
  return unbounded;
}

/** Caches each agent's form, since ajv compiles each schema object once. */
const forms = new WeakMap<Agent, TUnsafe<AgentResult>>();

/** The form of any result. What oversteps the agent's authority passes it, so that `resultFaults` can name that. */
export function resultForm(agent: Agent): TUnsafe<AgentResult> {
  const effect = {
    type: 'object',
    required: ['type'],
    discriminator: { propertyName: 'type' },
    oneOf: Object.entries(EFFECT_KINDS).map(([type, { fields }]) => effectSchema(type, fields)),
  };
  const fields = {
    ...COMMON_FIELDS,
    ...PROPOSER_FIELDS,
    ...REVIEWER_FIELDS,
    ...(isReviewer(agent) ? VERDICT_FIELDS : optional(VERDICT_FIELDS)),
    data: Type.Optional(Type.Unsafe(agent.dataSchema ?? anyMapping)),
    ...listEffects(effect),
  };
  const form = forms.get(agent) ?? Type.Unsafe<AgentResult>(closed(fields));
  forms.set(agent, form);
  return form;
}
