import type { RecordedSpend } from '../log/kinds.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import type { World } from '../situation.ts';
import { dollars } from '../text/format.ts';

/** The day's cap. A run's budget is set aside when it is admitted, so runs that race cannot pass the cap together. */

/** `limit` says what is used, and `reason` adds when a run starts. */
export type Grant = { kind: 'granted'; cents: number } | { kind: 'wait'; limit: string; reason: string };

/** Who a cost belongs to. */
export interface Spender {
  meter: string;
  item: number | null;
  agent: string | null;
}

/** Charges a budget that no admission has set aside. */
export function reservationDraft({ meter, item, agent }: Spender, cents: number): Draft {
  const reason = `${dollars(cents)} is set aside for ${agent}.`;
  return { kind: 'notice/informed', issue: item, agent, reason, detail: { meter, reserved: cents } };
}

/** Puts the true cost in the place of what was charged. Whoever learns of it first does that, and so it counts once. */
export function settlementDrafts(
  index: LogIndex,
  { meter, item, agent }: Spender,
  spend: RecordedSpend,
): Draft<'notice/informed'>[] {
  if (!index.unsettled?.[meter]) return [];
  const reason = `The run of ${agent ?? 'the agent'} cost ${dollars(spend.usd_cents)}.`;
  return [{ kind: 'notice/informed', issue: item, agent, reason, detail: { meter, spend } }];
}

/** `promised` are the cents that launches which are not yet admitted will ask for. */
export function grantBudget(
  { policy, index, now }: Pick<World, 'policy' | 'index' | 'now'>,
  wants: number,
  promised = 0,
): Grant {
  const day = now.slice(0, 10);
  const cap = policy.budget.max_daily_usd_cents;
  const spent = index.spent?.day === day ? index.spent.cents : 0;
  const reserved = index.runs.reduce(
    (sum, run) => sum + (run.startedAt.startsWith(day) ? (run.reserved ?? 0) : 0),
    promised,
  );
  const left = cap - spent - reserved;
  if (wants <= left) return { kind: 'granted', cents: wants };
  // Grant less than was asked only if no reservation is open, since most of one comes back, and only from half the
  // budget up, since a run on less would not finish.
  if (reserved === 0 && left >= Math.min(wants, cap) / 2) return { kind: 'granted', cents: left };

  const others = reserved > 0 ? `, and ${dollars(reserved)} is set aside for other runs` : '';
  const limit = `Of the ${dollars(cap)} that \`budget.max_daily_usd_cents\` allows for a day, ${dollars(spent)} is spent${others}.`;
  const when = reserved > 0 ? 'when there is room' : 'after midnight UTC, or when the cap is raised';
  return { kind: 'wait', limit, reason: `${limit} It starts ${when}.` };
}
