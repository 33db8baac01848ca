/** A suite has thousands of names, so the log holds four characters for each. That is enough to tell whether one of them ran. */

import { createHash } from 'node:crypto';

const DIGEST_CHARS = 4;
const MAX_NAMES = 20_000;
const GROUPING = / [>›] |::/;

/** A test's own name, without its groups and without the case of a table. */
function ownName(name: string): string {
  const own = name.split(GROUPING).at(-1) ?? '';
  return own
    .replace(/(?<=\w)(?:\[.*\]|\(.*\))$/s, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/**
 * The names that a runner may give to the test that somebody calls `name`. They may have put its file or its class in
 * front.
 */
export function listSpellings(name: string): string[] {
  const own = ownName(name.replace(/^[`"']|[`"']$/g, ''));
  return [own, ...[...own.matchAll(/[.#/]|: /g)].map(({ 0: mark, index }) => own.slice(index + mark.length))].filter(
    Boolean,
  );
}

function digestName(name: string): string {
  return createHash('sha256').update(name).digest('base64url').slice(0, DIGEST_CHARS);
}

export function digestNames(names: readonly string[]): string | undefined {
  const digests = new Set(names.map((name) => digestName(ownName(name))));
  return digests.size <= MAX_NAMES ? [...digests].join('') : undefined;
}

export function isAmongNames(digests: string, name: string): boolean {
  const all = new Set(digests.match(new RegExp(`.{${DIGEST_CHARS}}`, 'g')));
  return listSpellings(name).some((spelling) => all.has(digestName(spelling)));
}
