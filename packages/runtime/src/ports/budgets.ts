import type { ModelSettings } from '@open-autonomy/core';
import type { RunIdentity } from '@open-autonomy/gates';

export type { RunIdentity };

export interface BudgetRequest {
  agent: string;
  item: number | undefined;
  model: ModelSettings;
  maxUsdCents: number;
  maxRequests: number;
  lifetimeMinutes: number;
  pad?: string | undefined;
}

export interface Spend {
  usdCents: number;
  requests: number;
  /** Whether the proxy refused a call because the budget was used up. */
  exhausted: boolean;
}

/** The model proxy, or a guard in the job. Failures are `HostError`s that carry its own explanation. */
export interface Budgets {
  /** Where the way between two jobs is on show: something random to keep in the log, with which the ticket is mixed. */
  makePad?(): string;
  /** Opens this run's budget, and gives its single-use ticket. A guard needs none. */
  open(request: BudgetRequest): Promise<string | undefined>;
  /** `admitted` is the run that the budget was opened for. */
  redeem(ticket: string, request: BudgetRequest, admitted: RunIdentity): Promise<{ baseUrl: string; token: string }>;
  /** A guard ends with its job, so that job reports what it counted. Undefined when it cannot tell. */
  report?: (() => Promise<Spend | undefined>) | undefined;
  /** Revokes the token of any run of this repository. It can be repeated. Undefined if the run had no budget. */
  close(run: RunIdentity, reported?: Spend): Promise<Spend | undefined>;
}
