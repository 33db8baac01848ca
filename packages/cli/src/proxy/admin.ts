import { randomUUID } from 'node:crypto';
import type { TransferResult } from '@open-autonomy/agent-model-proxy';
import { AdminClient, ProxyError } from '@open-autonomy/agent-model-proxy/admin';
import { UserError } from '@open-autonomy/core/user-error';
import { show } from '../terminal/output.ts';
import { describeAccounts, describeRuns, usd } from './describe.ts';

interface Flags {
  url?: string;
  json?: boolean;
}

interface TransferFlags extends Flags {
  key?: string;
}

function buildAddress({ url }: Flags): string {
  const given = url ?? (process.env.MODEL_PROXY_URL || `http://127.0.0.1:${process.env.PORT || 8787}`);
  const address = given.trim().replace(/(\/v1)?\/*$/, '');
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new UserError(`${url === undefined ? 'MODEL_PROXY_URL' : '--url'} must start with https:// or http://.`);
}

function connect(flags: Flags): AdminClient {
  const token = process.env.MODEL_PROXY_ADMIN_TOKEN?.trim();
  if (token && /^[ -~]+$/.test(token)) return new AdminClient(buildAddress(flags), token);
  throw new UserError('Set MODEL_PROXY_ADMIN_TOKEN to the token that the proxy was started with.');
}

async function transfer(
  flags: TransferFlags,
  done: string,
  move: (client: AdminClient, key: string) => Promise<TransferResult>,
): Promise<void> {
  const key = flags.key ?? randomUUID();
  const result = await move(connect(flags), key).catch((error: unknown) => {
    // Without a clear answer, the money may have moved.
    if (!(error instanceof ProxyError) || (error.status > 0 && error.status < 500)) throw error;
    throw new UserError(`${error.message}\nTry again with --key ${key}, so that the money cannot move twice.`);
  });
  const headline = result.applied ? done : 'This transfer was made before with that key, so nothing moved.';
  show(flags, { ...result, key }, () => `${headline}\n\n${describeAccounts(result.accounts)}`);
}

export function fund(account: string, usd_cents: number, flags: TransferFlags): Promise<void> {
  const done = `Added ${usd(usd_cents)} to ${account}.`;
  return transfer(flags, done, (client, key) => client.fund({ account, usd_cents, key }));
}

export function grant(from: string, to: string, usd_cents: number, flags: TransferFlags): Promise<void> {
  const done = `Moved ${usd(usd_cents)} from ${from} to ${to}.`;
  return transfer(flags, done, (client, key) => client.grant({ from, to, usd_cents, key }));
}

export function refund(account: string, usd_cents: number, flags: TransferFlags): Promise<void> {
  const done = `Took ${usd(usd_cents)} out of ${account}.`;
  return transfer(flags, done, (client, key) => client.refund({ account, usd_cents, key }));
}

export async function balance(account: string | undefined, flags: Flags): Promise<void> {
  const client = connect(flags);
  const found = await (account === undefined ? client.accounts() : client.balance(account));
  show(flags, found, () => describeAccounts([found].flat()));
}

export async function publish(name: string, flags: Flags & { undo?: boolean }): Promise<void> {
  const view = await connect(flags).setVisibility({ account: name, public: !flags.undo });
  const [page, badge] = ['accounts', 'badges'].map((route) => `${buildAddress(flags)}/${route}/${view.account}`);
  show(flags, view, () =>
    view.public
      ? `${view.account} is public at ${page}\nFor its README: [![Agent funding](${badge}.svg)](${page})`
      : `${view.account} has no public page or badge.`,
  );
}

export async function audit(flags: Flags): Promise<void> {
  const report = await connect(flags).audit();
  const spent = usd(report.consumed_usd_micros / 10_000);
  show(flags, report, () =>
    report.balanced
      ? `The ledger balances: ${report.entries} entries, ${spent} spent.`
      : ['The ledger does not balance.', ...report.problems].join('\n  '),
  );
  if (!report.balanced) process.exitCode = 1;
}

export async function mint(
  repo: string,
  max_usd_cents: number,
  flags: Flags & { model: string[]; requests: number; minutes?: number },
): Promise<void> {
  const terms = { models: flags.model, max_usd_cents, max_requests: flags.requests, lifetime_minutes: flags.minutes };
  const minted = await connect(flags).mint({ repo, ...terms });
  show(flags, minted, () => minted.token);
}

export async function runs(repo: string | undefined, flags: Flags & { limit: number }): Promise<void> {
  const found = await connect(flags).runs({ repo, limit: flags.limit });
  show(flags, found, () => describeRuns(found));
}

export async function revoke(id: string, flags: Flags): Promise<void> {
  const run = await connect(flags).revoke(id);
  show(flags, run, () => describeRuns([run]));
}
