/** Has the programs in the sandbox trust a private certificate authority. Each tool looks for it in its own way. */

import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { promisify } from 'node:util';
import { describeError, makeScratch, removeScratch } from '@open-autonomy/core';
import { SetupError } from '@open-autonomy/runtime';

const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt'];
const BUNDLE_VARIABLES = 'SSL_CERT_FILE REQUESTS_CA_BUNDLE PIP_CERT CURL_CA_BUNDLE GIT_SSL_CAINFO CARGO_HTTP_CAINFO';

function readCertificates(...files: (string | undefined)[]): string[] {
  const texts = files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, 'latin1') : []));
  return texts.join('\n').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
}

/** The certificate authorities that the machine's variables name, and that Node does not trust by itself. */
export function readPrivateAuthorities(env: Record<string, string>): string[] {
  const body = (pem: string): string => pem.replace(/\s/g, '');
  const named = readCertificates(env.NODE_EXTRA_CA_CERTS, env.SSL_CERT_FILE);
  const usual = new Set(named.length > 0 ? rootCertificates.map(body) : []);
  return [...new Set(named)].filter((pem) => !usual.has(body(pem)));
}

export function withSystemAuthorities(others: readonly string[]): string[] {
  const system = readCertificates(SYSTEM_BUNDLES.find((file) => existsSync(file)));
  return [...new Set([...(system.length > 0 ? system : rootCertificates), ...others])];
}

/**
 * Writes certificates as a Java key store, since Java's own tool would take a second for each. A store with no password
 * is not checked.
 */
function toKeyStore(certificates: readonly string[]): Buffer {
  const number = (value: number, bytes: number): Buffer =>
    Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
  const text = (value: string): Buffer[] => [number(value.length, 2), Buffer.from(value)];
  const entries = certificates.flatMap((pem, at) => {
    const der = Buffer.from(pem.replace(/-----[A-Z ]+-----/g, ''), 'base64');
    return [number(2, 4), ...text(`ca${at}`), Buffer.alloc(8), ...text('X.509'), number(der.length, 4), der];
  });
  return Buffer.concat([
    number(0xfeedfeed, 4),
    number(2, 4),
    number(certificates.length, 4),
    ...entries,
    Buffer.alloc(20),
  ]);
}

/** Writes the certificates into `folder`, and gives the variables that point there. */
export function trustAuthorities(folder: string, authorities: readonly string[]): Record<string, string> {
  const write = (name: string, content: string | Buffer): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const all = withSystemAuthorities(authorities);
  const bundle = write('all.pem', `${all.join('\n')}\n`);
  return {
    ...Object.fromEntries(BUNDLE_VARIABLES.split(' ').map((name) => [name, bundle])),
    NODE_EXTRA_CA_CERTS: write('private.pem', `${authorities.join('\n')}\n`),
    JAVA_TOOL_OPTIONS: `-Djavax.net.ssl.trustStore="${write('all.jks', toKeyStore(all))}"`,
  };
}

export interface Identity {
  authority: string;
  cert: string;
  key: string;
}

/**
 * Makes a certificate with which to stand in for these hosts. The authority's key is thrown away, so it vouches for
 * nothing else.
 */
export async function makeIdentity(hosts: readonly string[], path: string | undefined): Promise<Identity> {
  const cwd = makeScratch();
  const issue = (name: string, ...more: string[]): Promise<unknown> => {
    const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=open-autonomy-${name} -keyout ${name}.key -out ${name}.pem`;
    return promisify(execFile)('openssl', [...args.split(' '), ...more], { cwd, env: { PATH: path } });
  };
  const read = (name: string): string => readFileSync(join(cwd, name), 'utf8');
  try {
    const names = hosts.map((host) => `${isIP(host) ? 'IP' : 'DNS'}:${host}`);
    await issue('ca', '-addext', 'keyUsage=critical,keyCertSign');
    await issue(
      'host',
      '-CA',
      'ca.pem',
      '-CAkey',
      'ca.key',
      '-addext',
      'basicConstraints=CA:FALSE',
      '-addext',
      `subjectAltName=${names}`,
    );
    return { authority: read('ca.pem').trim(), cert: read('host.pem'), key: read('host.key') };
  } catch (error) {
    throw new SetupError(`\`sandbox.registries\` needs OpenSSL 3 on the PATH. ${describeError(error)}`);
  } finally {
    removeScratch(cwd);
  }
}
