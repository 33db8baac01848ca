import { dollars, type Micros } from '../money.ts';
import { Refusal } from '../refusal.ts';
import type { Caps } from '../settings.ts';
import { type AccountRow, describeState, type RunRow, type RunState, type Totals } from './rows.ts';

/** One of the caps that a call must fit under. */
export interface Allowance {
  totals: Totals;
  cap: Micros;
  name: string;
  fix: string;
}

/** What a call can cost, as a function of the output cap that the proxy gives it. */
export interface Quote {
  cost(outputTokens: number): Micros;
  wantedTokens: number;
  /** With less than this the call is not worth making. */
  leastTokens: number;
}

const AMPLE_TOKENS = 8192;

export const leftIn = ({ cap, totals }: Allowance): Micros => cap - totals.spent;

export function tightest(allowances: Allowance[]): Allowance | undefined {
  return allowances.toSorted((a, b) => leftIn(a) - leftIn(b))[0];
}

export function runAllowance(run: Totals & Pick<RunRow, 'max_spend'>): Allowance {
  const fix = "Raise budget.max_usd_cents in the policy, up to the proxy's MAX_RUN_USD_CENTS.";
  return { totals: run, cap: run.max_spend, name: "This run's budget", fix };
}

/** The caps that a repository's runs share. */
export function sharedAllowances(caps: Caps, account: AccountRow, today: Totals, everyone: Totals): Allowance[] {
  const allowances: Allowance[] = [];
  if (caps.repositoryDaily !== undefined) {
    const fix = 'It renews at midnight UTC; the operator sets MAX_REPOSITORY_DAILY_USD_CENTS.';
    allowances.push({ totals: today, cap: caps.repositoryDaily, name: "This repository's daily budget", fix });
  }
  if (caps.daily !== undefined) {
    const fix = 'It renews at midnight UTC; the operator sets MAX_DAILY_USD_CENTS.';
    allowances.push({ totals: everyone, cap: caps.daily, name: "The proxy's daily budget", fix });
  }
  if (caps.enforceBalance) {
    const fix = `The operator can add money with: open-autonomy proxy fund ${account.name} DOLLARS`;
    allowances.push({ totals: account, cap: account.funded, name: "This repository's funding", fix });
  }
  return allowances;
}

export function exhaustion(allowance: Allowance, needed?: Micros): Refusal {
  const left = `${dollars(Math.max(0, leftIn(allowance)))} of ${dollars(allowance.cap)} is left`;
  const need = needed === undefined ? '' : `, and the call could cost ${dollars(needed)}`;
  const verdict = needed !== undefined && leftIn(allowance) > 0 ? 'does not cover this call' : 'is used up';
  return new Refusal(402, 'budget_exhausted', `${allowance.name} ${verdict}: ${left}${need}. ${allowance.fix}`);
}

export function endedRefusal(state: RunState): Refusal {
  const ended = state === 'expired' ? 'has expired' : `was ${state}`;
  return new Refusal(401, `run_${state}`, `This run's budget ${ended}. Start a new run.`);
}

export function requireOpen(run: Pick<RunRow, 'state' | 'expires_at'>, now: number): void {
  const state = describeState(run, now);
  if (state !== 'open') throw endedRefusal(state);
}

/** The output cap for a call when this much is left, or undefined if not even a short reply is covered. */
export function outputCapWithin(quote: Quote, left: Micros): number | undefined {
  if (quote.cost(quote.wantedTokens) <= left) return quote.wantedTokens;
  if (quote.cost(quote.leastTokens) > left) return undefined;
  let [covered, tooMany] = [quote.leastTokens, quote.wantedTokens];
  while (tooMany - covered > 1) {
    const middle = Math.floor((covered + tooMany) / 2);
    if (quote.cost(middle) <= left) covered = middle;
    else tooMany = middle;
  }
  // A cut stream is booked at its reservation. Taking half leaves the run something to try again with.
  return Math.max(Math.min(covered, AMPLE_TOKENS), Math.floor(covered / 2));
}
