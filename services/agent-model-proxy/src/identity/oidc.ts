import { messageOf } from '@open-autonomy/core/user-error';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import * as z from 'zod';
import { ACCOUNT_NAME } from '../account-name.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import { describeIssues } from '../settings-json.ts';
import type { Clock } from '../time.ts';

const id = z.union([z.string().regex(/^\d{1,20}$/), z.int().nonnegative()]).transform(String);
export const GITHUB_ID = id;

const CLAIMS = z.object({
  jti: z.string().min(1).max(200),
  exp: z.number(),
  repository: z.string().regex(ACCOUNT_NAME),
  repository_id: id,
  repository_owner_id: id,
  repository_visibility: z.string().optional(),
  ref: z.string(),
  event_name: z.string(),
  run_id: id,
  run_attempt: id.transform(Number),
  workflow_ref: z.string(),
  job_workflow_ref: z.string().optional(),
});
export type Claims = z.infer<typeof CLAIMS>;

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
      throw error instanceof Refusal ? error : invalid(messageOf(error));
    });
    const claims = CLAIMS.safeParse(payload);
    if (!claims.success) throw invalid(describeIssues(claims.error));
    return claims.data;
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
      const message = `The proxy could not read the signing keys of ${this.#oidc.issuer}: ${messageOf(error)}. Try again.`;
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
