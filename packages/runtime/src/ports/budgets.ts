import type { RunIdentity } from '@open-autonomy/gates';

export type { RunIdentity };

export interface BudgetRequest {
  agent: string;
  item: number | undefined;
  model: string;
  maxUsdCents: number;
  maxRequests: number;
  lifetimeMinutes: number;
}

export interface Spend {
  usdCents: number;
  requests: number;
  /** Whether the proxy refused a call because the budget was used up. */
  exhausted: boolean;
}

/** The model proxy. Failures are `HostError`s that carry the proxy's own explanation. */
export interface Budgets {
  /** Opens this run's budget, and gives its single-use ticket. */
  open(request: BudgetRequest): Promise<string>;
  redeem(ticket: string): Promise<{ baseUrl: string; token: string }>;
  /** Revokes the token of any run of this repository. It can be repeated. Undefined if the run had no budget. */
  close(run: RunIdentity): Promise<Spend | undefined>;
}
