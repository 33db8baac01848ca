/** With `model_access: key`, the `work` job holds the key and counts its own spending. The log keeps the day's total. */

import type { Guard } from '@open-autonomy/agent-model-proxy/guard';
import {
  findProvider,
  type ModelSettings,
  nameKey,
  POLICY_PATH,
  type Policy,
  UserError,
  type Variables,
} from '@open-autonomy/core';
import type { RunIdentity } from '@open-autonomy/gates';
import { type Budgets, HostError, handOver, SetupError, SPEND_FILE, type Spend } from '@open-autonomy/runtime';

export interface GuardAccess {
  policy: Policy;
  /** Empty in every job but `work`. */
  key: string;
  /** The name of the secret that the workflow took it from. */
  keyName: string;
  /** They may hold a provider's address. */
  variables: Variables;
  run: RunIdentity;
  /** Where `work` leaves what it hands over. */
  folder: string;
}

function findKey({ policy, key, keyName }: GuardAccess, model: ModelSettings): Record<string, string> {
  if (key && !policy.sandbox.enabled) {
    throw new SetupError(
      'The sandbox is off, and a model would be able to read its key. Turn it on, or set `gh-actions.model_access: proxy`.',
    );
  }
  const wanted = nameKey(findProvider(model));
  if (wanted === undefined) return {};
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
      // The first attempt may have spent the whole budget.
      if (admitted.attempt !== access.run.attempt)
        throw new HostError('refused', 'This run has had its budget. Re-run all jobs to get another.');
      const env = { ...access.variables, ...findKey(access, request.model) };
      const { startGuard } = await import('@open-autonomy/agent-model-proxy/guard');
      guard = await startGuard({ ...request, onSpend }, env).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        throw new SetupError(
          `${error.message}${access.key ? '' : ' `open-autonomy provision` stores a key as a secret.'}`,
        );
      });
      return { baseUrl: guard.baseUrl, token: guard.token };
    },
    report: async () =>
      guard?.close() ?? (access.run.attempt === 1 ? { usdCents: 0, requests: 0, exhausted: false } : undefined),
    close: async (_run, reported) => reported,
  };
}
