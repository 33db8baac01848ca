import { anyText, checked, either, having, optional, type Static, shaped, Type, whole } from '@open-autonomy/core';
import { describeError } from '@open-autonomy/core/user-error';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { ACCOUNT } from '../account-name.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import type { Clock } from '../time.ts';

export const GITHUB_ID = either(shaped('^\\d{1,20}$', 'an id is a number'), whole(0, Number.MAX_SAFE_INTEGER));

const CLAIMS = having({
  jti: Type.String({ minLength: 1, maxLength: 200 }),
  exp: Type.Number(),
  repository: ACCOUNT,
  repository_id: GITHUB_ID,
  repository_owner_id: GITHUB_ID,
  ref: anyText,
  event_name: anyText,
  run_id: GITHUB_ID,
  run_attempt: GITHUB_ID,
  workflow_ref: anyText,
  ...optional({ repository_visibility: anyText, job_workflow_ref: anyText }),
});

export type Claims = Static<typeof CLAIMS> &
  Record<'repository_id' | 'repository_owner_id' | 'run_id', string> & { run_attempt: number };

export const CLOCK_TOLERANCE_SECONDS = 30;

/** Checks that the issuer signed a token, for this proxy, and that it is current. Whom to trust is decided elsewhere. */
export class OidcVerifier {
  readonly #oidc: Settings['oidc'];
  readonly #now: Clock;
  #keys: Promise<JWTVerifyGetKey> | undefined;

  constructor(oidc: Settings['oidc'], now: Clock) {
    this.#oidc = oidc;
    this.#now = now;
  }

  async verify(token: string | undefined): Promise<Claims> {
    const { issuer, audience } = this.#oidc;
    const invalid = (cause: string): Refusal =>
      new Refusal(
        401,
        'oidc_invalid',
        `The OIDC token was refused: ${cause}. This proxy takes current tokens from ${issuer} for the audience "${audience}" (MODEL_PROXY_OIDC_AUDIENCE).`,
      );
    if (!token) throw invalid('the Authorization header has no bearer token');

    const { payload } = await jwtVerify(token, this.#keyFor, {
      issuer,
      audience,
      algorithms: ['RS256'],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: new Date(this.#now()),
    }).catch((error: unknown) => {
      throw error instanceof Refusal ? error : invalid(describeError(error));
    });
    const claims = checked(CLAIMS, payload, 'token', invalid);
    return {
      ...claims,
      repository_id: String(claims.repository_id),
      repository_owner_id: String(claims.repository_owner_id),
      run_id: String(claims.run_id),
      run_attempt: Number(claims.run_attempt),
    };
  }

  readonly #keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      this.#keys ??= this.#discover().catch((error: unknown) => {
        this.#keys = undefined;
        throw error;
      });
      return await (await this.#keys)(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      const message = `The proxy could not read the signing keys of ${this.#oidc.issuer}: ${describeError(error)}. Try again.`;
      throw new Refusal(503, 'issuer_unavailable', message);
    }
  };

  async #discover(): Promise<JWTVerifyGetKey> {
    const response = await fetch(`${this.#oidc.issuer}/.well-known/openid-configuration`, {
      signal: AbortSignal.timeout(10_000),
    });
    if (!response.ok) throw new Error(`discovery answered ${response.status}`);
    const { jwks_uri } = (await response.json()) as { jwks_uri: string };
    return createRemoteJWKSet(new URL(jwks_uri), { timeoutDuration: 10_000 });
  }
}
