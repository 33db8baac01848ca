import { isMapping, valueAt } from '@open-autonomy/core';

/** What a failed model call means for the run. */

/** The proxy's own refusals. They concern this run alone. */
const OWN_CODE = /^(?:budget_exhausted|model_not_allowed|run_\w+|token_\w+)$/;
const OUT_OF_CREDIT = /^(?:billing_error|insufficient_quota|billing_hard_limit_reached|billing_not_active)$/;
const NEEDS_WORKSPACE = /anthropic-workspace-id/i;
/** Anthropic answers 400 when an account has no credit left, or has reached the limit that its owner set. */
const ANTHROPIC_OUT_OF_CREDIT =
  /^(?:Your credit balance is too low|You have reached your specified (?:workspace )?API usage limits)/;
const PASSING_KIND = /overloaded|rate_limit|server_error|api_error|timeout_error/;
const OPENING_EVENT = /^(?:ping|message_start|response\.(?:created|queued|in_progress))$/;

export interface ProviderError {
  type: string;
  code: string;
  message: string;
}

export type Failure = { kind: 'passing' | 'final' } | { kind: 'account'; advice: string };

/** The error in a reply's body or in a streamed event, in either provider's form. */
export function findError(data: unknown): ProviderError | undefined {
  const own = valueAt(data, ['type']) === 'error' ? data : undefined;
  // Vertex puts a stream's error into a list.
  const body = Array.isArray(data) ? data[0] : data;
  const error = valueAt(body, ['error']) ?? valueAt(data, ['response', 'error']) ?? own;
  if (!isMapping(error)) return undefined;
  const code = valueAt(error, ['details', 'error_code']) ?? error.code;
  return { type: String(error.type ?? ''), code: String(code ?? ''), message: String(error.message ?? '') };
}

export function isOpeningEvent(data: unknown): boolean {
  return OPENING_EVENT.test(String(valueAt(data, ['type'])));
}

/** `status` is 200 for an error that came as an event. */
export function classifyFailure({ status, headers, url }: Response, error: ProviderError | undefined): Failure {
  const { type = '', code = '', message = '' } = error ?? {};
  if (OWN_CODE.test(code)) return { kind: 'final' };
  if (code === 'login_refused') return { kind: 'account', advice: message };
  if (status < 500 && NEEDS_WORKSPACE.test(message)) {
    const fix =
      'Set the variable ANTHROPIC_WORKSPACE_ID to the id of the workspace that is to pay, which starts with `wrkspc_`.';
    return { kind: 'account', advice: `The key needs a workspace (${message}). ${fix}` };
  }
  // A 404 on a route that only counts or lists says nothing of the model, since a host may lack those routes.
  if (status === 404 && /model|deployment/i.test(`${code} ${message}`) && !/\/(?:count_tokens|models)\b/.test(url)) {
    const fix = 'Check `model.name` in the policy, and that your account has the model in that region.';
    return { kind: 'account', advice: `The provider does not have the model (${message}). ${fix}` };
  }
  if (code === 'enforced_spend_limit_reached') {
    const fix = "Raise the account's tier or its limit at the provider, or wait for the next month.";
    return { kind: 'account', advice: `The provider's account has reached its monthly cap (${message}). ${fix}` };
  }
  if (status === 401 || type === 'permission_error') {
    const fix =
      'Replace it where it is kept: in the Actions secret, in the proxy, or with `open-autonomy model setup`.';
    return { kind: 'account', advice: `The provider refuses the key (${message || status}). ${fix}` };
  }
  if (status === 402 || OUT_OF_CREDIT.test(type) || OUT_OF_CREDIT.test(code) || ANTHROPIC_OUT_OF_CREDIT.test(message)) {
    return {
      kind: 'account',
      advice: `The provider's account has no credit (${message || status}). Add credit there, or raise its spending limit.`,
    };
  }
  if (headers.get('x-should-retry') === 'false') return { kind: 'final' };
  const isPassing =
    status === 200 ? PASSING_KIND.test(`${type} ${code}`) : status === 408 || status === 429 || status >= 500;
  return { kind: isPassing ? 'passing' : 'final' };
}

/** The wait that `Retry-After` asks for, in milliseconds. The header may give seconds or a date. */
export function readRetryAfter(headers: Headers): number {
  const given = headers.get('retry-after') ?? '';
  return (
    Number(headers.get('retry-after-ms')) || Number(given) * 1000 || Math.max(0, Date.parse(given) - Date.now()) || 0
  );
}
