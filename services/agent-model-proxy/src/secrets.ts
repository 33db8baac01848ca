import { hash, randomBytes, timingSafeEqual } from 'node:crypto';

export const TOKEN_PREFIX = 'oa_run_';
export const TICKET_PREFIX = 'oa_ticket_';

export const newSecret = (prefix: string): string => prefix + randomBytes(24).toString('hex');

/** Only digests are stored, so a copy of the database spends nothing. */
export const digest = (secret: string): string => hash('sha256', secret);

export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(expected)));
}

export function readBearer(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
}
