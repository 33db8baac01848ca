import { describeError, type ModelSettings, parseJson } from '@open-autonomy/core';
import { chooseWireFormat } from '../wire-format.ts';
import { classifyFailure, findError } from './failures.ts';

/** The budget of one trial call, which costs a fraction of a cent. */
export const TRIAL_TERMS = { maxUsdCents: 10, maxRequests: 1, lifetimeMinutes: 5 };

const TIMEOUT_MS = 60_000;
/** The trial's output cap: the lowest that every provider takes. */
const TOKENS = 16;
const QUESTION = [{ role: 'user', content: 'Say OK.' }];
const CALLS = {
  anthropic: { path: 'messages', fields: { messages: QUESTION, max_tokens: TOKENS } },
  completions: { path: 'chat/completions', fields: { messages: QUESTION, max_tokens: TOKENS } },
  responses: { path: 'responses', fields: { input: QUESTION, max_output_tokens: TOKENS, store: false } },
};

/** Makes one tiny call through a guard, in the format that the model's harness uses. Gives why it failed, if it did. */
export async function tryModel(
  model: ModelSettings,
  { baseUrl, token }: { baseUrl: string; token: string },
): Promise<string | undefined> {
  const { harness } = model;
  const { path, fields } =
    CALLS[harness === 'claude-code' ? 'anthropic' : harness === 'codex' ? 'responses' : chooseWireFormat(model)];
  try {
    const response = await fetch(`${baseUrl}/v1/${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ model: model.name, ...fields }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await response.text();
    if (response.ok) return undefined;
    const error = findError(parseJson(text));
    const failure = classifyFailure(response, error);
    if (failure.kind === 'account') return failure.advice;
    const next =
      failure.kind === 'passing' ? 'Try again later.' : "Check the model's name, and that your account has it.";
    return `The provider answered ${response.status}: ${(error?.message ?? text.slice(0, 300)).replace(/\.?\s*$/, '.')} ${next}`;
  } catch (error) {
    return `No answer came: ${describeError(error)}. Try again later.`;
  }
}
