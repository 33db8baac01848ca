import { UserError } from '@open-autonomy/core/user-error';
import { PROVIDERS } from '@open-autonomy/providers';
import { ACCOUNT_NAME } from './account-name.ts';
import { parseTrustEntry, type TrustEntry } from './identity/trust.ts';
import { type CloudLogin, type Provider, readProviders } from './models/providers.ts';
import { fromCents, MAX_CENTS, type Micros } from './money.ts';
import { OWN_PRICES, type OwnPrice, parseJsonSetting } from './settings-json.ts';
import { type Environment, SettingsReader } from './settings-reader.ts';
import { MINUTE } from './time.ts';

/** Undefined means no cap. Durations here and in `Settings` are in milliseconds. */
export interface Caps {
  runSpend: Micros;
  runRequests: number;
  runLifetime: number;
  ticketLifetime: number;
  activeRuns: number | undefined;
  repositoryActiveRuns: number | undefined;
  daily: Micros | undefined;
  repositoryDaily: Micros | undefined;
  enforceBalance: boolean;
}

export interface Settings {
  host: string;
  port: number;
  publicUrl: string | undefined;
  githubUrl: string;
  databaseUrl: string;
  adminToken: string | undefined;
  metricsToken: string | undefined;
  oidc: { issuer: string; audience: string; trust: TrustEntry[]; workflows: string[] | undefined };
  providers: Provider[];
  prices: Map<string, OwnPrice>;
  allowedModels: string[] | undefined;
  /** Request fields, and types of tools and content, that the operator vouches add no hidden cost. */
  vouched: Set<string>;
  caps: Caps;
  maxBodyBytes: number;
  callTimeout: number;
  queueTimeout: number;
  hangUpGrace: number;
  shutdownGrace: number;
  sponsors: { secret: string; account: string } | undefined;
}

const DEFAULT_AUDIENCE = 'open-autonomy';
export const MAX_LIFETIME_MINUTES = 7 * 24 * 60;

function readPrices(read: SettingsReader, providers: Provider[]): Map<string, OwnPrice> {
  const prices = new Map(
    Object.entries(parseJsonSetting('MODEL_PRICES_JSON', read.text('MODEL_PRICES_JSON') ?? '{}', OWN_PRICES)),
  );
  const known = [...new Set([...Object.keys(PROVIDERS), ...providers.map(({ name }) => name)])];
  for (const [model, { provider }] of prices) {
    if (provider === undefined || known.includes(provider)) continue;
    throw new UserError(
      `MODEL_PRICES_JSON gives ${model} the unknown provider "${provider}". Use one of ${known.join(', ')}.`,
    );
  }
  return prices;
}

/**
 * Reads the caps. The shared ones have defaults only once workflows can open budgets, since before that the operator
 * opens every one.
 */
function readCaps(read: SettingsReader, trustsAnyone: boolean): Caps {
  const shared = (name: string, fallback: number): number | undefined =>
    read.whole(name, 0, MAX_CENTS) ?? (trustsAnyone ? fallback : undefined);
  const daily = shared('MAX_DAILY_USD_CENTS', 20_000);
  const repositoryDaily = shared('MAX_REPOSITORY_DAILY_USD_CENTS', 5000);
  return {
    runSpend: fromCents(read.whole('MAX_RUN_USD_CENTS', 1, MAX_CENTS) ?? 1000),
    runRequests: read.whole('MAX_RUN_REQUESTS', 1, 1e9) ?? 1000,
    runLifetime: (read.whole('MAX_RUN_MINUTES', 1, MAX_LIFETIME_MINUTES) ?? 360) * MINUTE,
    ticketLifetime: (read.whole('TICKET_MINUTES', 1, 24 * 60) ?? 30) * MINUTE,
    activeRuns: shared('MAX_ACTIVE_RUNS', 100),
    repositoryActiveRuns: shared('MAX_REPOSITORY_ACTIVE_RUNS', 20),
    daily: daily && fromCents(daily),
    repositoryDaily: repositoryDaily && fromCents(repositoryDaily),
    enforceBalance: read.switch('ENFORCE_ACCOUNT_BALANCE') ?? false,
  };
}

function readSponsors(read: SettingsReader): Settings['sponsors'] {
  const secret = read.text('GITHUB_SPONSORS_WEBHOOK_SECRET');
  const account = read.text('GITHUB_SPONSORS_ACCOUNT');
  if (!secret && !account) return undefined;
  if (secret && account && ACCOUNT_NAME.test(account)) return { secret, account: account.toLowerCase() };
  throw new UserError(
    'Set both GITHUB_SPONSORS_WEBHOOK_SECRET and GITHUB_SPONSORS_ACCOUNT (such as acme/app), or neither.',
  );
}

/** Throws a `UserError` that names the variable at fault. docs/reference/proxy.md lists them all. */
export function readSettingsWith(env: Environment, logIn: CloudLogin): Settings {
  const read = new SettingsReader(env);
  const databaseUrl = read.text('DATABASE_URL') ?? 'file:agent-model-proxy.db';
  if (!/^(file:.|postgres(ql)?:\/\/)/.test(databaseUrl))
    throw new UserError('DATABASE_URL must be file:PATH or postgres://….');
  const trust = (read.list('MODEL_PROXY_TRUST') ?? []).map(parseTrustEntry);
  const providers = readProviders(read, logIn);
  const seconds = (name: string, least: number, fallback: number): number =>
    (read.whole(name, least, 86_400) ?? fallback) * 1000;
  const settings: Settings = {
    host: read.text('HOST') ?? '127.0.0.1',
    port: read.whole('PORT', 0, 65_535) ?? 8787,
    publicUrl: read.url('MODEL_PROXY_URL'),
    githubUrl: read.url('GITHUB_SERVER_URL') ?? 'https://github.com',
    databaseUrl,
    adminToken: read.secret('MODEL_PROXY_ADMIN_TOKEN'),
    metricsToken: read.secret('MODEL_PROXY_METRICS_TOKEN'),
    oidc: {
      issuer: read.url('MODEL_PROXY_OIDC_ISSUER') ?? 'https://token.actions.githubusercontent.com',
      audience: read.text('MODEL_PROXY_OIDC_AUDIENCE') ?? DEFAULT_AUDIENCE,
      trust,
      workflows: read.list('MODEL_PROXY_WORKFLOWS'),
    },
    providers,
    prices: readPrices(read, providers),
    allowedModels: read.list('MODEL_PROXY_MODELS'),
    vouched: new Set(read.list('MODEL_PROXY_ALLOW_FIELDS')),
    caps: readCaps(read, trust.length > 0),
    maxBodyBytes: read.whole('MAX_BODY_BYTES', 1024, 256 * 2 ** 20) ?? 32 * 2 ** 20,
    callTimeout: seconds('CALL_TIMEOUT_SECONDS', 1, 65 * 60),
    queueTimeout: seconds('QUEUE_TIMEOUT_SECONDS', 0, 120),
    hangUpGrace: seconds('HANG_UP_GRACE_SECONDS', 0, 5),
    shutdownGrace: seconds('SHUTDOWN_GRACE_SECONDS', 0, 25),
    sponsors: readSponsors(read),
  };
  read.refuseMisspelt();
  return settings;
}
