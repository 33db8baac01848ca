import { describeError, UserError } from '@open-autonomy/core/user-error';
import type {
  AccountView,
  AdminPreflightRequest,
  AuditReport,
  MintRequest,
  PreflightReport,
  RunView,
  TransferResult,
} from './api.ts';

export type * from './api.ts';

/** The proxy's refusal, in its own words. The status is 0 if no answer came. */
export class ProxyError extends UserError {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

const PAGE = 500;
const TIMEOUT = 120_000;

/** The operator's routes. This module loads nothing of the server. */
export class AdminClient {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, adminToken: string) {
    this.#url = url.replace(/\/+$/, '');
    this.#token = adminToken;
  }

  mint(request: MintRequest): Promise<{ token: string; run: RunView }> {
    return this.#call('/runs/mint', request);
  }

  run(id: string): Promise<RunView> {
    return this.#call(`/runs/${encodeURIComponent(id)}`);
  }

  /** Newest first; all of them unless there is a limit. */
  async runs({
    repo,
    limit = Infinity,
  }: {
    repo?: string | undefined;
    limit?: number | undefined;
  } = {}): Promise<RunView[]> {
    const runs: RunView[] = [];
    while (runs.length < limit) {
      const before = runs.at(-1)?.run_id;
      const size = String(Math.min(PAGE, limit - runs.length));
      const query = new URLSearchParams({ limit: size, ...(repo && { repo }), ...(before && { before }) });
      const page = await this.#call<{ runs: RunView[] }>(`/runs?${query}`);
      runs.push(...page.runs);
      if (page.runs.length < PAGE) break;
    }
    return runs;
  }

  revoke(id: string): Promise<RunView> {
    return this.#call(`/runs/${encodeURIComponent(id)}/revoke`, {});
  }

  fund(request: { account: string; usd_cents: number; key: string }): Promise<TransferResult> {
    return this.#call('/accounts/fund', request);
  }

  grant(request: { from: string; to: string; usd_cents: number; key: string }): Promise<TransferResult> {
    return this.#call('/accounts/grant', request);
  }

  refund(request: { account: string; usd_cents: number; key: string }): Promise<TransferResult> {
    return this.#call('/accounts/refund', request);
  }

  setVisibility(request: { account: string; public: boolean }): Promise<AccountView> {
    return this.#call('/accounts/visibility', request);
  }

  balance(account: string): Promise<AccountView> {
    return this.#call(`/accounts/balance?${new URLSearchParams({ account })}`);
  }

  async accounts(): Promise<AccountView[]> {
    return (await this.#call<{ accounts: AccountView[] }>('/accounts')).accounts;
  }

  preflight(request: AdminPreflightRequest): Promise<PreflightReport> {
    return this.#call('/preflight', request);
  }

  audit(): Promise<AuditReport> {
    return this.#call('/audit');
  }

  async #call<Result>(path: string, body?: object): Promise<Result> {
    const response = await fetch(`${this.#url}/admin${path}`, {
      headers: { 'x-admin-token': this.#token, 'content-type': 'application/json' },
      // A redirect would carry the admin token to another address.
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT),
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    }).catch((error: Error) => {
      const cause = describeError(error.cause ?? error);
      throw new ProxyError(
        0,
        'unreachable',
        `Could not reach the model proxy at ${this.#url} (${cause}). Check the URL, and that it is running.`,
      );
    });
    const answer = (await response.json().catch(() => undefined)) as
      | { error?: { code: string; message: string } }
      | undefined;
    if (response.ok && answer) return answer as Result;
    const fallback = `${this.#url} answered ${response.status}, and not as a model proxy does. Check the URL.`;
    throw new ProxyError(
      response.status,
      answer?.error?.code ?? 'unexpected_answer',
      answer?.error?.message ?? fallback,
    );
  }
}
