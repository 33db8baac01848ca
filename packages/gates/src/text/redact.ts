const REDACTED = '[redacted]';
// Replacing a shorter value would garble ordinary text.
const SHORTEST_SECRET = 8;

const SECRET_SHAPES = new RegExp(
  [
    /\b(?:gh[pousr]_|github_pat_|oa_run_|oa_ticket_)[\w.-]{16,}/,
    /\bsk-[\w-]{20,}/,
    /\bxox[abprs]-[\w-]{10,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/,
  ]
    .map((shape) => shape.source)
    .join('|'),
  'g',
);

/** Removes the known secrets, and anything shaped like a credential. */
export function redact(text: string, secrets: readonly string[] = []): string {
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
    .replace(SECRET_SHAPES, REDACTED);
}
