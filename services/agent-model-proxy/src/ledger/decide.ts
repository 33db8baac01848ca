import { Refusal } from '../refusal.ts';
import { dayOf } from '../time.ts';
import type { Allowance, Quote } from './allowance.ts';
import { endedRefusal, exhaustion, leftIn, outputCapWithin, runAllowance, tightest } from './allowance.ts';
import type { Hold, RunRow } from './rows.ts';
import { describeState } from './rows.ts';

export interface ReserveRequest {
  runId: string;
  quote: Quote;
  /** After this time the call counts as lost, and is booked at its reservation. */
  deadline: number;
  /** The caller can still get a tighter quote, so a shortfall does not yet mean that the budget is exhausted. */
  provisional?: boolean;
}

export type Reservation =
  /** `used` is the share of the run's money or requests that is gone, or that the least such call needs. */
  | { outcome: 'reserved'; hold: Hold; outputTokens: number; used: number }
  /** The money is there, but calls in flight have reserved it. */
  | { outcome: 'crowded' }
  /** The provisional quote is not covered in full. */
  | { outcome: 'short' }
  | { outcome: 'refused'; refusal: Refusal };

export type RunTotals = Pick<
  RunRow,
  'id' | 'account' | 'max_spend' | 'max_requests' | 'state' | 'expires_at' | 'spent' | 'held' | 'requests' | 'exhausted'
>;

/** Whether a call fits under the run's own caps and the `shared` ones. It changes nothing. */
export function decideReservation(
  { quote, provisional }: ReserveRequest,
  run: RunTotals,
  shared: Allowance[],
  { id, now }: { id: string; now: number },
): Reservation {
  const state = describeState(run, now);
  if (state !== 'open') return { outcome: 'refused', refusal: endedRefusal(state) };
  if (run.requests >= run.max_requests) {
    const message = `This run's budget of ${run.max_requests} requests is used up. Raise budget.max_requests in the policy, up to the proxy's MAX_RUN_REQUESTS.`;
    return { outcome: 'refused', refusal: new Refusal(402, 'budget_exhausted', message) };
  }
  const least = quote.cost(quote.leastTokens);
  // Every comparison with it would be false, and so would let the call through.
  if (!Number.isFinite(least)) throw new Error('The call has no finite price.');
  const allowances = [runAllowance(run), ...shared];
  const limit = tightest(allowances) as Allowance;
  // Other calls' reservations mostly come back, so they delay this call and do not shorten its reply.
  const outputTokens = outputCapWithin(quote, leftIn(limit));
  if (provisional && outputTokens !== quote.wantedTokens) return { outcome: 'short' };
  if (outputTokens === undefined) return { outcome: 'refused', refusal: exhaustion(limit, least) };
  const amount = quote.cost(outputTokens);
  if (allowances.some((each) => amount > leftIn(each) - each.totals.held)) return { outcome: 'crowded' };

  const used = Math.max(1 - (leftIn(limit) - least) / run.max_spend, (run.requests + 1) / run.max_requests);
  const hold = { id, run_id: run.id, account: run.account, day: dayOf(now), amount };
  return { outcome: 'reserved', outputTokens, used, hold };
}
