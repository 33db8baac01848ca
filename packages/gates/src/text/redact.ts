import { printable } from '@open-autonomy/core';
import { findCredentials, matchesIn } from './credentials.ts';

const REDACTED = '[redacted]';

/**
 * Too loose to refuse a change for, since tests and docs are full of them. In a log they are masked all the same:
 * there a needless mask costs nothing, and a credential may be cut short.
 */
const LOOK_ALIKES = new RegExp(
  [
    /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/,
    /\b(?:gh[pousr]_|github_pat_|sk-|[sr]k_live_|xox[abprs]-|glpat-)[\w.-]{16,}/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
    /(?<=\b[Aa]uthorization["']?: ["']?(?:Bearer|Basic|token) |_authToken=|\/api\/webhooks\/\d{1,30}\/)[\w.+/=-]{16,}/,
    /(?<=(?:PASSWORD|password|_TOKEN|_SECRET|_API_KEY)=["']?)[\w.+/=%!-]{12,}/,
    /(?<=(?:secret_?access_?key|SECRET_?ACCESS_?KEY|SecretAccessKey)["']? {0,3}[:=] {0,3}["']?)[\w/+]{40}/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/,
  ]
    .map((shape) => shape.source)
    .join('|'),
  'g',
);

/** Text that is fit to be written down: without credentials, the known `secrets`, or control characters. */
export function redact(raw: string, secrets: readonly string[] = []): string {
  // First, since a colour code could stand in the middle of a credential.
  const text = printable(raw);
  const places = [...findCredentials(text, secrets), ...matchesIn(text, 'look-alike', LOOK_ALIKES)];
  let redacted = '';
  let done = 0;
  for (const { start, end } of places.sort((one, other) => one.start - other.start)) {
    if (start >= done) redacted += text.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return redacted + text.slice(done);
}

/** JSON in which every text is redacted, keys too. */
export function redactedJson(value: unknown, secrets: readonly string[], indent?: number): string {
  const clean = (_key: string, inner: unknown): unknown => {
    if (typeof inner === 'string') return redact(inner, secrets);
    if (typeof inner !== 'object' || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, field]) => [redact(key, secrets), field]));
  };
  return JSON.stringify(value, clean, indent);
}
