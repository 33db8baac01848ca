import { messageOf, UserError } from '@open-autonomy/core/user-error';
import * as z from 'zod';
import { WIRE_NAMES } from './models/providers.ts';

const rate = z.number().min(0).max(100_000);
const tokens = z.int().positive();
const rates = {
  input_usd_per_mtok: rate,
  output_usd_per_mtok: rate,
  cache_read_usd_per_mtok: rate.optional(),
  cache_write_usd_per_mtok: rate.optional(),
  cache_write_1h_usd_per_mtok: rate.optional(),
};

const ownPrice = z.strictObject({
  ...rates,
  provider: z.string().optional(),
  context_window: tokens.optional(),
  max_output_tokens: tokens.optional(),
  long_context: z.strictObject({ ...rates, above_tokens: tokens }).optional(),
});
export type OwnPrice = z.infer<typeof ownPrice>;
export const OWN_PRICES = z.record(z.string(), ownPrice);

export const OWN_PROVIDERS = z.record(
  z.string().regex(/^[a-z][a-z0-9_-]*$/),
  z.strictObject({
    base_url: z.string(),
    api_key_env: z.string().optional(),
    wires: z.array(z.enum(WIRE_NAMES)).min(1).optional(),
    chat_cap_field: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  }),
);

export function describeIssues(error: z.ZodError): string {
  const described = error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  return described.join('; ').slice(0, 1000);
}

export function parseJsonSetting<Value>(name: string, text: string, schema: z.ZodType<Value>): Value {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} is not valid JSON: ${messageOf(error)}`);
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new UserError(`${name} is not valid. ${describeIssues(parsed.error)}. See docs/PROXY.md.`);
  return parsed.data;
}
