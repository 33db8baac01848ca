/** Without a proxy, the `work` job holds the key or the credential, and counts its own spending. The log keeps the day's total. */

import type { Guard, JobIdentity } from '@open-autonomy/agent-model-proxy/guard';
import { type ModelSettings, POLICY_PATH, type Policy, UserError, type Variables } from '@open-autonomy/core';
import type { RunIdentity } from '@open-autonomy/gates';
import { findProvider, nameKey } from '@open-autonomy/providers';
import { type Budgets, HostError, handOver, SetupError, SPEND_FILE, type Spend } from '@open-autonomy/runtime';

export interface GuardAccess {
  policy: Policy;
  /** The model's key. It is empty in every job but `work`. */
  key: string;
  /** The name of the secret that the workflow took the key from. */
  keyName: string;
  /** The job's identity, with `model_access: identity`. */
  identity: JobIdentity | undefined;
  /** The repository's variables, which may hold a provider's address and identifiers. */
  variables: Variables;
  run: RunIdentity;
  /** Where `work` leaves what it hands over. */
  folder: string;
}

function findKey({ policy, key, keyName, identity }: GuardAccess, model: ModelSettings): Record<string, string> {
  if ((key || identity) && !policy.sandbox.enabled) {
    throw new SetupError(
      `The sandbox is off, and a model would be able to ${key ? 'read its key' : "use the job's identity"}. Turn it on, or set \`gh-actions.model_access: proxy\`.`,
    );
  }
  const wanted = nameKey(findProvider(model));
  if (wanted === undefined || identity) return {};
  // One provider's key must never be sent to another.
  if (keyName !== wanted) {
    throw new SetupError(
      `${model.name} needs the secret ${wanted}, which this workflow is not given. Name the model in ${POLICY_PATH}, run \`open-autonomy upgrade --apply\`, and push.`,
    );
  }
  return { [wanted]: key };
}

export function guardBudgets(access: GuardAccess): Budgets {
  const onSpend = (spend: Spend): void => handOver(access.folder, SPEND_FILE, JSON.stringify(spend));
  let guard: Guard | undefined;
  return {
    open: async () => undefined,
    async redeem(_ticket, request, admitted) {
      // Refuse a later attempt of the run, because the first may have spent the whole budget.
      if (admitted.attempt !== access.run.attempt)
        throw new HostError('refused', 'This run has had its budget. Re-run all jobs to get another.');
      const env = { ...access.variables, ...findKey(access, request.model) };
      const { startGuard } = await import('@open-autonomy/agent-model-proxy/guard');
      guard = await startGuard({ ...request, onSpend }, env, { identity: access.identity }).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        const lacksKey = !access.key && !access.identity;
        throw new SetupError(
          `${error.message}${lacksKey ? ' `open-autonomy provision` stores a key as a secret.' : ''}`,
        );
      });
      return { baseUrl: guard.baseUrl, token: guard.token };
    },
    report: async () =>
      guard?.close() ?? (access.run.attempt === 1 ? { usdCents: 0, requests: 0, exhausted: false } : undefined),
    close: async (_run, reported) => reported,
  };
}
