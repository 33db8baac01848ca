/** Trades a job's OIDC token for a provider's credential. */

import { describeError, UserError } from '@open-autonomy/core/user-error';
import { type Credential, type Federation, findKind, type Values } from '@open-autonomy/providers';
import { type Provider, readProvider, readValues } from '../models/providers.ts';
import { type Environment, SettingsReader } from '../settings-reader.ts';
import { parseJson } from '../wires/wire.ts';
import { Login, loginRefusal } from './login.ts';

const TIMEOUT_MS = 30_000;
const SHOWN_CLAIMS = ['iss', 'aud', 'sub', 'repository_id', 'ref'];
/** STS errors that are temporary, though they come with a 400. */
const PASSES = /<Code>(?:IDPCommunicationError|Throttling)</;

export interface JobIdentity {
  /** Gives a new OIDC token each time, since a provider takes each only once. */
  idToken(audience: string): Promise<string>;
  onSecret(secret: string): void;
}

interface Exchange {
  title: string;
  federation: Federation;
  values: Values;
  url: string;
}

/** Explains a refused identity. Providers do not say which condition failed, so all that they compared is shown. */
function explainRefusal({ title, federation, values }: Exchange, jwt: string, said: string): string {
  const claims = parseJson(Buffer.from(jwt.split('.')[1] ?? '', 'base64url').toString()) ?? {};
  const shown = SHOWN_CLAIMS.map((name) => `${name} \`${claims[name]}\``).join(', ');
  const names = federation.identifiers.map(({ name }) => name).filter((name) => values[name]);
  return `${title} refused this job's identity (${said}). Either its trust rule does not admit ${shown}, or ${names.join(' or ')} is wrong. See ${federation.history}. \`open-autonomy provision --new-key\` prints the rule, and asks for the variables again.`;
}

async function exchange(terms: Exchange, { idToken, onSecret }: JobIdentity): Promise<Credential> {
  const { title, federation, values, url } = terms;
  const jwt = await idToken(federation.audience(values));
  onSecret(jwt);
  const response = await fetch(url, {
    ...federation.exchange(values, jwt),
    method: 'POST',
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    throw new Error(`${new URL(url).host} could not be reached: ${describeError(error.cause ?? error)}`);
  });
  const answer = await response.text();
  const credential = response.ok ? federation.readCredential(answer, values) : undefined;
  for (const secret of credential?.secrets ?? []) onSecret(secret);
  if (credential) return credential;
  if (response.ok) throw new Error(`${new URL(url).host} answered with no token`);

  const words = answer.replaceAll(jwt, '[redacted]').replace(/<[^>]*>|\s+/g, ' ');
  const said = `${response.status} ${words.replace(/ +/g, ' ').trim().slice(0, 300)}`.trim();
  if ([408, 429].includes(response.status) || response.status >= 500 || PASSES.test(answer))
    throw new Error(`${title} gave no token: ${said}`);
  throw loginRefusal(explainRefusal(terms, jwt, said));
}

/** The provider, set up to log in with the job's identity. Undefined for one that accepts no such identity. */
export function readFederatedProvider(name: string, env: Environment, identity: JobIdentity): Provider | undefined {
  const kind = findKind(name);
  if (!kind?.federation) return undefined;
  const { title, federation } = kind;
  // A workflow passes on the variables of the provider that it was compiled for, even those that are empty.
  if (!federation.identifiers.some((identifier) => identifier.name in env))
    throw new UserError(
      `The model is one of ${title}, and this workflow was compiled for another provider. Name the model in the policy, and not only in a variable. Then run \`open-autonomy upgrade --apply\`, push, and run \`open-autonomy provision\`.`,
    );
  const read = new SettingsReader(env);
  try {
    const own = readValues(read, federation.identifiers);
    const provider = readProvider(read, name, kind);
    const values = { ...own, ...provider.values };
    const url = read.url(`${name.toUpperCase()}_TOKEN_URL`) ?? federation.exchangeUrl(values, provider.baseUrl);
    const login = new Login({
      obtain: () => exchange({ title, federation, values, url }, identity),
      advice: `The identity needs ${federation.permission}.`,
    });
    return { ...provider, apiKey: undefined, login };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`The variable ${error.message} \`open-autonomy provision\` asks for it.`);
  }
}
