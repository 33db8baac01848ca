import {
  anyText,
  checked,
  closed,
  list,
  MODEL_RATES,
  mapOf,
  oneOf,
  optional,
  positive,
  type Static,
  shaped,
  type TSchema,
} from '@open-autonomy/core';
import { describeError, UserError } from '@open-autonomy/core/user-error';
import { WIRE_NAMES } from '@open-autonomy/providers';

const OWN_PRICE = closed({
  ...MODEL_RATES,
  ...optional({
    provider: anyText,
    context_window: positive,
    max_output_tokens: positive,
    long_context: closed({ ...MODEL_RATES, above_tokens: positive }),
  }),
});
export type OwnPrice = Static<typeof OWN_PRICE>;
export const OWN_PRICES = mapOf(OWN_PRICE);

export const OWN_PROVIDERS = mapOf(
  closed({
    base_url: anyText,
    ...optional({
      api_key_env: anyText,
      wires: list(oneOf(...WIRE_NAMES), { minItems: 1 }),
      chat_cap_field: oneOf('max_tokens', 'max_completion_tokens'),
    }),
  }),
  shaped('^[a-z][a-z0-9_-]*$', "a provider's name has small letters, digits, `-` and `_`"),
);

export function parseJsonSetting<T extends TSchema>(name: string, text: string, schema: T): Static<T> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} is not valid JSON: ${describeError(error)}`);
  }
  return checked(
    schema,
    json,
    name,
    (faults) => new UserError(`${name} is not valid: ${faults}. See docs/reference/proxy.md.`),
  );
}
