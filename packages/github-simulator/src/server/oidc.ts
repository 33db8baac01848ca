import { randomUUID } from 'node:crypto';
import { type CryptoKey, calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK, SignJWT } from 'jose';
import { githubContext } from '../actions/contexts.ts';
import { ApiError, notFound } from '../model/errors.ts';
import type { Run } from '../model/repository.ts';
import type { Job } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import { Reply } from '../rest/route.ts';
import type { Incoming } from './incoming.ts';

export const OIDC_PATH = '/_services/token';
export const ID_TOKEN_PATH = `${OIDC_PATH}/request`;

const COPIED_CLAIMS =
  'actor actor_id base_ref event_name head_ref ref ref_protected ref_type repository repository_id repository_owner ' +
  'repository_owner_id repository_visibility run_attempt run_id run_number sha workflow workflow_ref workflow_sha';

/** Making an RSA key is slow, so one serves every simulator in the process. */
let keys: Promise<{ privateKey: CryptoKey; jwk: JWK & { kid: string } }> | undefined;

function signingKeys(): NonNullable<typeof keys> {
  keys ??= generateKeyPair('RS256').then(async ({ privateKey, publicKey }) => {
    const jwk = await exportJWK(publicKey);
    return { privateKey, jwk: { ...jwk, kid: await calculateJwkThumbprint(jwk), alg: 'RS256', use: 'sig' } };
  });
  return keys;
}

/** Makes the key on another thread while a job that may need it starts up. */
export function prepareSigningKeys(): void {
  void signingKeys();
}

function readClaims(world: World, run: Run, job: Job): Record<string, string | undefined> {
  const github = githubContext(world, run);
  const { owner, name, id } = run.repository;
  const place = run.event === 'pull_request' ? 'pull_request' : `ref:${run.ref}`;
  return {
    ...Object.fromEntries(COPIED_CLAIMS.split(' ').map((claim) => [claim, String(github[claim])])),
    sub: `repo:${owner.login}@${owner.id}/${name}@${id}:${job.environment ? `environment:${job.environment}` : place}`,
    environment: job.environment,
    job_workflow_ref: String(github.workflow_ref),
    job_workflow_sha: run.sha,
    check_run_id: String(job.number),
    runner_environment: job.labels.includes('self-hosted') ? 'self-hosted' : 'github-hosted',
  };
}

/**
 * Issues a job's OIDC token. Its times are the wall clock's, because whoever checks it lives outside the simulation.
 */
async function idToken(world: World, { token, url }: Incoming): Promise<string> {
  const identity = world.identities.get(token ?? '');
  if (!identity) throw new ApiError(401, 'This token may not request an ID token.');
  const { privateKey, jwk } = await signingKeys();
  const now = Math.floor(Date.now() / 1000);
  const jwt = await new SignJWT(readClaims(world, identity.run, identity.job))
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT', kid: jwk.kid })
    .setIssuer(world.url + OIDC_PATH)
    .setAudience(url.searchParams.get('audience') ?? `${world.url}/${identity.run.repository.owner.login}`)
    .setJti(randomUUID())
    .setIssuedAt(now)
    .setNotBefore(now - 600)
    .setExpirationTime(now + 300)
    .sign(privateKey);
  world.issuedTokens.push(jwt);
  return jwt;
}

export async function answerOidc(world: World, incoming: Incoming): Promise<Reply> {
  const issuer = world.url + OIDC_PATH;
  switch (incoming.url.pathname) {
    case `${OIDC_PATH}/.well-known/openid-configuration`:
      return new Reply(200, {
        issuer,
        jwks_uri: `${issuer}/.well-known/jwks`,
        id_token_signing_alg_values_supported: ['RS256'],
      });
    case `${OIDC_PATH}/.well-known/jwks`:
      return new Reply(200, { keys: [(await signingKeys()).jwk] });
    case ID_TOKEN_PATH:
      return new Reply(200, { value: await idToken(world, incoming) });
    default:
      return notFound();
  }
}
