import type { AccountView, RunView } from '../api.ts';
import { balanceOf } from '../ledger/accounts.ts';
import { type AccountRow, describeState, type RunRow } from '../ledger/rows.ts';
import { centsDown, centsUp } from '../money.ts';
import { isoTime } from '../time.ts';

export function runView(run: RunRow, now: number): RunView {
  return {
    run_id: run.id,
    repo: run.account,
    agent: run.agent,
    item: run.item,
    github_run_id: run.github_run_id,
    github_run_attempt: run.github_run_attempt,
    state: describeState(run, now),
    models: JSON.parse(run.models),
    max_usd_cents: centsDown(run.max_spend),
    max_requests: run.max_requests,
    consumed_usd_cents: centsUp(run.spent),
    consumed_usd_micros: run.spent,
    reserved_usd_micros: run.held,
    requests: run.requests,
    exhausted: run.exhausted === 1,
    created_at: isoTime(run.created_at),
    expires_at: isoTime(run.expires_at),
  };
}

export function accountView(account: AccountRow): AccountView {
  return {
    account: account.name,
    public: account.is_public === 1,
    balance_usd_cents: centsDown(balanceOf(account)),
    funded_usd_cents: centsDown(account.funded),
    consumed_usd_cents: centsUp(account.spent),
    balance_usd_micros: balanceOf(account),
    reserved_usd_micros: account.held,
  };
}
