import type { Agent, CapabilityName } from '@open-autonomy/core';
import { QUESTION_TYPES, type QuestionType } from '../log/effect.ts';
import {
  type Finding,
  RISKS,
  type Risk,
  TRIAGE_OUTCOMES,
  type TriageOutcome,
  VERDICTS,
  type Verdict,
} from '../log/record.ts';
import { isReviewer } from '../rules/roles.ts';

/** What an agent asks to have done. Without `item`, it means the item of the run. */
export type AskedEffect = { item?: number } & (
  | { type: 'comment'; body: string }
  | { type: 'triage'; outcome: TriageOutcome; reason: string; acceptance?: string[]; duplicate_of?: number }
  | { type: 'label' | 'unlabel'; labels?: string[]; label?: string; name?: string }
  | { type: 'create_issue'; title: string; body?: string; labels?: string[]; roadmap_item?: string }
  | { type: 'update_issue'; title?: string; body?: string }
  | { type: 'close_issue'; reason?: string }
  | { type: 'launch'; agent: string; question?: QuestionType; text?: string }
  | { type: 'cancel' }
);
export type Asked<T extends AskedEffect['type']> = AskedEffect & { type: T };

export interface AgentResult {
  summary: string;
  plan?: string;
  verdict?: Verdict;
  risk?: Risk;
  findings?: Finding[];
  escalate?: { reason: string; ask: string };
  data?: unknown;
  effects?: AskedEffect[];
}

export const MAX_EFFECTS = 50;

export const EFFECT_CAPABILITY: Record<AskedEffect['type'], CapabilityName> = {
  comment: 'tasks:converse',
  triage: 'tasks:converse',
  label: 'tasks:author',
  unlabel: 'tasks:author',
  create_issue: 'tasks:author',
  update_issue: 'tasks:author',
  close_issue: 'tasks:author',
  launch: 'agent:launch',
  cancel: 'agent:cancel',
};

type Schema = Record<string, unknown>;

const text = (maxLength: number, description?: string): Schema => ({
  type: 'string',
  minLength: 1,
  maxLength,
  ...(description && { description }),
});
const oneOf = (values: readonly string[], description?: string): Schema => ({
  type: 'string',
  enum: values,
  ...(description && { description }),
});
const list = (items: Schema, maxItems: number): Schema => ({ type: 'array', items, maxItems });
const object = (properties: Schema, required: string[]): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

const item = { type: 'integer', minimum: 1 };
const label = text(50);
const labelling = { labels: list(label, 20), label, name: label };

const EFFECT_FIELDS: Record<AskedEffect['type'], [fields: Schema, ...required: string[]]> = {
  comment: [{ body: text(20_000) }, 'body'],
  triage: [
    {
      outcome: oneOf(TRIAGE_OUTCOMES),
      reason: text(4000, 'Shown on the issue. For needs_info, one concrete question.'),
      acceptance: list(text(1000), 30),
      duplicate_of: item,
    },
    'outcome',
    'reason',
  ],
  label: [labelling],
  unlabel: [labelling],
  create_issue: [{ title: text(250), body: text(20_000), labels: list(label, 20), roadmap_item: text(100) }, 'title'],
  update_issue: [{ title: text(250), body: text(20_000) }],
  close_issue: [{ reason: text(4000) }],
  launch: [
    { agent: text(100), question: oneOf(QUESTION_TYPES, 'Only when the actor is a person.'), text: text(4000) },
    'agent',
  ],
  cancel: [{}],
};

function schemaWith(agent: Agent, types: AskedEffect['type'][], judges: boolean): Schema {
  const effects = types.map((type) => {
    const [fields, ...required] = EFFECT_FIELDS[type];
    return object({ type: { type: 'string', const: type }, item, ...fields }, ['type', ...required]);
  });
  const finding = object(
    { rule: text(100, 'The id of the rubric item.'), message: text(4000), path: text(1000), line: item },
    ['rule', 'message'],
  );
  const properties: Schema = {
    summary: text(20_000),
    plan: text(4000, 'On a retry: what you did differently this time.'),
    ...(judges && { verdict: oneOf(VERDICTS), risk: oneOf(RISKS) }),
    findings: list(finding, 50),
    escalate: object({ reason: text(4000), ask: text(2000) }, ['reason', 'ask']),
    data: agent.dataSchema ?? { type: 'object' },
    ...(effects.length > 0 && { effects: list({ anyOf: effects }, MAX_EFFECTS) }),
  };
  return object(properties, ['summary', ...(isReviewer(agent) ? ['verdict', 'risk'] : [])]);
}

/** The schema that an agent is shown: only what its capabilities allow. */
export function resultSchema(agent: Agent): Schema {
  const types = Object.keys(EFFECT_FIELDS) as AskedEffect['type'][];
  const allowed = types.filter((type) => agent.capabilities.some(({ name }) => name === EFFECT_CAPABILITY[type]));
  const { properties, ...schema } = schemaWith(agent, allowed, isReviewer(agent));
  // A harness would refuse a long text, which `mendResult` cuts.
  const unbounded = JSON.parse(JSON.stringify(properties, (key, value) => (key === 'maxLength' ? undefined : value)));
  return { ...schema, properties: { ...unbounded, data: (properties as Schema).data } };
}

/** The form of any result. What oversteps the agent's authority passes it, so that `authorityFaults` can name that. */
export function resultForm(agent: Agent): Schema {
  const schema = schemaWith(agent, Object.keys(EFFECT_FIELDS) as AskedEffect['type'][], true);
  const properties = schema.properties as { effects: { items: { anyOf: Schema[] } } };
  const items = {
    type: 'object',
    required: ['type'],
    discriminator: { propertyName: 'type' },
    oneOf: properties.effects.items.anyOf,
  };
  return { ...schema, properties: { ...properties, effects: list(items, MAX_EFFECTS) } };
}

export function labelsOf({ labels = [], label: one, name }: Asked<'label' | 'unlabel'>): string[] {
  return [...labels, one ?? [], name ?? []].flat();
}
