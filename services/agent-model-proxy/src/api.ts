// The shapes of the proxy's own routes. Amounts in cents are whole: spending rounds up, and balances round down.

export interface RunView {
  run_id: string;
  repo: string;
  agent: string | null;
  item: number | null;
  github_run_id: string | null;
  github_run_attempt: number | null;
  state: 'open' | 'closed' | 'revoked' | 'expired';
  models: string[];
  max_usd_cents: number;
  max_requests: number;
  consumed_usd_cents: number;
  consumed_usd_micros: number;
  reserved_usd_micros: number;
  requests: number;
  /** Whether a call was refused because a budget was used up. */
  exhausted: boolean;
  created_at: string;
  expires_at: string;
}

export interface AccountView {
  account: string;
  public: boolean;
  balance_usd_cents: number;
  funded_usd_cents: number;
  consumed_usd_cents: number;
  balance_usd_micros: number;
  reserved_usd_micros: number;
}

export interface MintRequest {
  repo: string;
  models: string[];
  max_usd_cents: number;
  max_requests: number;
  agent?: string | undefined;
  item?: number | undefined;
  lifetime_minutes?: number | undefined;
}

export interface TransferResult {
  /** False if the key had been used for this same transfer, so that nothing moved. */
  applied: boolean;
  accounts: AccountView[];
}

export interface AdminPreflightRequest {
  repo: string;
  models: string[];
  /** With both ids, trust is judged as it is for a workflow. Without them it goes by the names in the trust list. */
  repository_id?: string | number | undefined;
  owner_id?: string | number | undefined;
  default_branch?: string | undefined;
}

export interface PreflightCheck {
  /** `trust`, `funding`, or `model:` and the model's name. */
  name: string;
  ok: boolean;
  message: string;
}

export interface PreflightReport {
  ok: boolean;
  checks: PreflightCheck[];
  /** Whether an account can spend only what it was given. */
  enforces_balance: boolean;
  /** The most that a workflow gets for one run, whatever it asks for. */
  limits: { max_usd_cents: number; max_requests: number; lifetime_minutes: number };
}

export interface AuditReport {
  balanced: boolean;
  problems: string[];
  entries: number;
  consumed_usd_micros: number;
  reserved_usd_micros: number;
}
