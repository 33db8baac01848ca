import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

const keys = generateKeyPair('RS256');

/** Stands in for GitHub's OIDC issuer. */
export async function startIssuer(now) {
  const { publicKey, privateKey } = await keys;
  const jwks = { keys: [{ ...(await exportJWK(publicKey)), kid: 'one', alg: 'RS256' }] };
  const server = createServer((request, response) => {
    issuer.requests++;
    const body = request.url === '/.well-known/openid-configuration' ? { jwks_uri: `${issuer.url}/keys` } : jwks;
    response.writeHead(issuer.down ? 503 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let runs = 1000;
  const issuer = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: 0,
    down: false,
    close: () => server.close().closeAllConnections(),
    token(claims = {}, key = privateKey) {
      const { repository = 'acme/app', ref = 'refs/heads/main' } = claims;
      const iat = Math.floor(now() / 1000);
      return new SignJWT({
        iss: issuer.url,
        aud: 'open-autonomy',
        iat,
        nbf: iat - 600,
        exp: iat + 300,
        jti: randomUUID(),
        sub: 'repo:acme@11/app@22:ref:refs/heads/main',
        repository,
        ref,
        repository_id: '22',
        repository_owner_id: '11',
        repository_visibility: 'public',
        event_name: 'workflow_dispatch',
        run_id: String(++runs),
        run_attempt: '1',
        workflow_ref: `${repository}/.github/workflows/developer.yml@${ref}`,
        ...claims,
      })
        .setProtectedHeader({ alg: 'RS256', kid: 'one' })
        .sign(key);
    },
  };
  return issuer;
}
