import { checked, list, optional, orNull, type Static, shaped, type TSchema, Type, whole } from '@open-autonomy/core';
import type { Context } from 'hono';
import { MAX_CENTS } from '../money.ts';
import { Refusal } from '../refusal.ts';

export const cents = whole(1, MAX_CENTS);
export const models = list(shaped('^[!-~]{1,200}$', "expected a model's name"), { maxItems: 50 });
const count = whole(0, Number.MAX_SAFE_INTEGER);

export const runTerms = {
  models: { ...models, minItems: 1 },
  max_usd_cents: whole(0, MAX_CENTS),
  max_requests: count,
  ...optional({
    agent: shaped('^\\P{Cc}{1,100}$', "expected an agent's name"),
    item: orNull(count),
    lifetime_minutes: Type.Number({ exclusiveMinimum: 0 }),
  }),
};

export function checkedRequest<T extends TSchema>(schema: T, value: unknown): Static<T> {
  const refuse = (faults: string): Error => new Refusal(400, 'invalid_request', `The request is not valid: ${faults}.`);
  return checked(schema, value, 'request', refuse);
}

export async function readBody<T extends TSchema>(context: Context, schema: T): Promise<Static<T>> {
  const json: unknown = await context.req.json().catch(() => {
    throw new Refusal(400, 'invalid_request', 'The request must be a JSON object.');
  });
  return checkedRequest(schema, json);
}
