import type { AccountView, RunView } from '@open-autonomy/agent-model-proxy';
import { columns } from '../terminal/output.ts';

export const usd = (cents: number): string =>
  (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });

export function describeAccounts(accounts: AccountView[]): string {
  if (accounts.length === 0) return 'There are no accounts yet. A first run or a first funding creates one.';
  const rows = accounts.map((each) => [
    each.account,
    usd(each.balance_usd_cents),
    usd(each.funded_usd_cents),
    usd(each.consumed_usd_cents),
    usd(each.reserved_usd_micros / 10_000),
    each.public ? 'public' : 'private',
  ]);
  return columns([['ACCOUNT', 'BALANCE', 'FUNDED', 'SPENT', 'RESERVED', 'PAGE'], ...rows]).join('\n');
}

export function describeRuns(runs: RunView[]): string {
  if (runs.length === 0) return 'There are no runs.';
  const rows = runs.map((run) => [
    run.run_id,
    run.repo + (run.item === null ? '' : `#${run.item}`),
    run.agent ?? '-',
    run.state + (run.exhausted ? ', used up' : ''),
    `${usd(run.consumed_usd_cents)} of ${usd(run.max_usd_cents)}`,
    `${run.requests} of ${run.max_requests}`,
    `${run.created_at.slice(0, 16)}Z`,
  ]);
  return columns([['RUN', 'FOR', 'AGENT', 'STATE', 'SPENT', 'CALLS', 'STARTED'], ...rows]).join('\n');
}
