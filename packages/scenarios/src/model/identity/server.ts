/** A stand-in for the providers that accept a job's identity. It takes each GitHub token once, and passes calls on to the script. */

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, request as post, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { type Answer, type Arrival, type Grant, VENDORS, type Vendor } from './vendors.ts';

export interface TrustRule {
  issuer: string;
  repository: string;
  ref: string;
  /** Shortens the life of every credential. */
  tokenSeconds?: number | undefined;
}

export interface IdentityStandIn {
  /** The identifiers and addresses that a repository needs. */
  variables: Record<string, string>;
  /** Every credential that it gave out, with what it is. */
  secrets: Map<string, string>;
  close(): Promise<void>;
}

function send(response: ServerResponse, { status, body }: Answer): void {
  const isXml = typeof body === 'string';
  response.writeHead(status, { 'content-type': isXml ? 'text/xml' : 'application/json' });
  response.end(isXml ? body : JSON.stringify(body));
}

export async function startIdentityStandIn(modelUrl: string, rule: TrustRule): Promise<IdentityStandIn> {
  const keys = createRemoteJWKSet(new URL(`${rule.issuer}/.well-known/jwks`));
  const used = new Set<unknown>();
  const grants = new Map<string, Grant & { vendor: Vendor; endsAt: number }>();
  const secrets = new Map<string, string>();

  async function exchange(vendor: Vendor, arrival: Arrival): Promise<Answer> {
    const checks = { issuer: rule.issuer, audience: vendor.audience };
    const claims = (await jwtVerify(String(vendor.readAssertion(arrival)), keys, checks).catch(() => undefined))
      ?.payload;
    if (claims?.repository !== rule.repository || claims.ref !== rule.ref || used.has(claims.jti)) return vendor.denial;
    used.add(claims.jti);
    const [token = '', keyId = '', secret = ''] = [24, 10, 20].map((size) => randomBytes(size).toString('hex'));
    const seconds = rule.tokenSeconds ?? vendor.lifetime(Math.floor((claims.exp ?? 0) - Date.now() / 1000));
    grants.set(token, { token, keyId, secret, seconds, vendor, endsAt: Date.now() + seconds * 1000 });
    for (const value of [token, secret]) secrets.set(value, "A provider's short-lived credential");
    return { status: 200, body: vendor.grant({ token, keyId, secret, seconds }) };
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '', 'http://stand-in');
    const [, name = '', path = ''] = /^\/(\w+)(.*)$/.exec(url.pathname) ?? [];
    const vendor = VENDORS[name];
    const arrival = { url, path, headers: request.headers, body: await text(request) };
    const unknown = { status: 404, body: { error: { message: `${name} does not take this call to ${path}.` } } };
    if (!vendor) return send(response, unknown);
    if (path === vendor.tokenPath) return send(response, await exchange(vendor, arrival));
    const grant = grants.get(vendor.readToken(arrival, (token) => grants.get(token)) ?? '');
    if (grant?.vendor !== vendor || Date.now() >= grant.endsAt) return send(response, vendor.expired);
    const call = vendor.translate(path, JSON.parse(arrival.body));
    if (!call) return send(response, unknown);
    const onward = post(modelUrl + call.path, { method: 'POST' }).end(JSON.stringify(call.body));
    response.on('close', () => onward.on('error', () => {}).destroy());
    const [reply] = (await once(onward, 'response')) as [IncomingMessage];
    reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
  }

  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const variables = Object.entries(VENDORS).flatMap(([name, { identifiers, apiPath, tokenPath }]) => [
    ...Object.entries(identifiers),
    [`${name.toUpperCase()}_BASE_URL`, `${base}/${name}${apiPath}`],
    [`${name.toUpperCase()}_TOKEN_URL`, `${base}/${name}${tokenPath}`],
  ]);
  return {
    variables: Object.fromEntries(variables),
    secrets,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
