import { messageOf } from '@open-autonomy/core/user-error';
import type { Context } from 'hono';
import * as z from 'zod';
import { ACCOUNT_NAME } from '../account-name.ts';
import { MAX_CENTS } from '../money.ts';
import type { Parts } from '../parts.ts';
import { internalError, Refusal } from '../refusal.ts';
import { describeIssues } from '../settings-json.ts';

export const account = z.string().regex(ACCOUNT_NAME, 'expected a name such as acme/app').toLowerCase();
export const cents = z.int().min(1).max(MAX_CENTS);
export const models = z
  .array(z.string().regex(/^[!-~]{1,200}$/, "expected a model's name"))
  .min(1)
  .max(50);

export const runTerms = {
  agent: z
    .string()
    .regex(/^\P{Cc}{1,100}$/u, "expected an agent's name")
    .optional(),
  item: z
    .int()
    .nonnegative()
    .nullish()
    .transform((item) => item ?? undefined),
  models,
  max_usd_cents: z.int().min(0).max(MAX_CENTS),
  max_requests: z.int().min(0),
  lifetime_minutes: z.number().positive().optional(),
};

export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Refusal(400, 'invalid_request', `The request is not valid. ${describeIssues(parsed.error)}.`);
}

export async function bodyOf<Value>(context: Context, schema: z.ZodType<Value>): Promise<Value> {
  const json: unknown = await context.req.json().catch(() => {
    throw new Refusal(400, 'invalid_request', 'The request must be a JSON object.');
  });
  return checked(schema, json);
}

/** Records a failed request. The cause of a fault goes to the log and never to the caller. */
export function refusalFor({ log, metrics }: Parts, route: string, error: unknown): Refusal {
  const refusal = error instanceof Refusal ? error : internalError();
  metrics.refusal(refusal.code);
  if (refusal === error) log({ level: 'warn', event: 'refused', route, status: refusal.status, code: refusal.code });
  else log({ level: 'error', event: 'failed', route, error: messageOf(error) });
  return refusal;
}
