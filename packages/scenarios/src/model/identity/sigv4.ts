import { createHash, createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Whether a POST without a query bears AWS's Signature Version 4 by these keys. */
export function checkSignature(
  { url, headers, body }: { url: URL; headers: IncomingHttpHeaders; body: string },
  { keyId, secret }: { keyId: string; secret: string },
  region: string,
  service: string,
): boolean {
  const time = String(headers['x-amz-date']);
  const scope = [time.slice(0, 8), region, service, 'aws4_request'];
  const signed = /SignedHeaders=([^,]+)/.exec(headers.authorization ?? '')?.[1] ?? '';
  const lines = signed.split(';').map((name) => `${name}:${headers[name]}\n`);
  const request = ['POST', url.pathname, '', lines.join(''), signed, sha256(body)].join('\n');
  const text = ['AWS4-HMAC-SHA256', time, scope.join('/'), sha256(request)].join('\n');
  const signature = [...scope, text]
    .reduce((key, part) => createHmac('sha256', key).update(part).digest(), Buffer.from(`AWS4${secret}`))
    .toString('hex');
  const wanted = `AWS4-HMAC-SHA256 Credential=${keyId}/${scope.join('/')}, SignedHeaders=${signed}, Signature=${signature}`;
  return signed.split(';').includes('host') && headers.authorization === wanted;
}
