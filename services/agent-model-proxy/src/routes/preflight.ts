import type { PreflightCheck, PreflightReport } from '../api.ts';
import { balanceOf, findAccount } from '../ledger/accounts.ts';
import { fundingRefusal } from '../ledger/runs.ts';
import { centsDown, dollars } from '../money.ts';
import type { Parts } from '../parts.ts';
import { MINUTE } from '../time.ts';

async function fundingCheck({ store, settings, now }: Parts, name: string): Promise<PreflightCheck> {
  const account = (await findAccount(store, name)) ?? {
    name,
    owner_id: null,
    is_public: 0,
    funded: 0,
    spent: 0,
    held: 0,
  };
  const refusal = await fundingRefusal(store, settings.caps, account, now());
  const fine = settings.caps.enforceBalance
    ? `${name} has ${dollars(balanceOf(account))}.`
    : 'This proxy does not require a balance.';
  return { name: 'funding', ok: !refusal, message: refusal?.message ?? fine };
}

/** Whether a run would get a budget now. With no models, it tells only of trust. */
export async function preflight(
  parts: Parts,
  repo: string,
  distrust: string | undefined,
  models: string[] | undefined,
): Promise<PreflightReport> {
  const { catalog, settings } = parts;
  const checks: PreflightCheck[] = [
    { name: 'trust', ok: !distrust, message: distrust ?? `This proxy trusts ${repo}.` },
  ];
  if (models) checks.push(await fundingCheck(parts, repo));
  for (const model of models ?? []) {
    const objection = catalog.objection(model);
    const message =
      objection?.message ?? `${model} is allowed and priced, and goes to ${catalog.route(model).provider.name}.`;
    checks.push({ name: `model:${model}`, ok: !objection, message });
  }
  const { runSpend, runRequests, runLifetime } = settings.caps;
  const limits = {
    max_usd_cents: centsDown(runSpend),
    max_requests: runRequests,
    lifetime_minutes: runLifetime / MINUTE,
  };
  return { ok: checks.every((check) => check.ok), checks, enforces_balance: settings.caps.enforceBalance, limits };
}
