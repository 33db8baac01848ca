import { quoted, Refusal } from '../refusal.ts';
import { isJson, type Json } from './json.ts';

const MAX_DEPTH = 16;

export const OUTSIDE_INPUT =
  'brings in input whose size the request does not show. Send the content in the request itself';
export const OTHER_RATE = 'is billed at a higher rate than the listed price. Leave it out';
export const MORE_OUTPUT = 'produces tokens beyond the output cap. Leave it out';
export const OTHER_MODEL = 'can run another model. Leave it out';
export const HOSTED_TOOL =
  'runs at the provider, at a cost that cannot be known beforehand. Use a tool that the client runs';

export function unbounded(field: string, reason: string): Refusal {
  return new Refusal(400, 'unbounded_cost', `The model proxy refuses ${field}: it ${reason}.`);
}

export function malformed(field: string, expected: string): Refusal {
  return new Refusal(400, 'invalid_request', `${field} must be ${expected}.`);
}

/** A whole number above 0, or undefined if the field is absent or null. */
export function readPositive(body: Json, field: string): number | undefined {
  const value = body[field] ?? undefined;
  if (value === undefined || (Number.isSafeInteger(value) && (value as number) > 0)) return value as number | undefined;
  throw malformed(field, 'a whole number above 0');
}

export function requireOneOf(body: Json, field: string, listed: readonly unknown[], reason: string): void {
  if (body[field] != null && !listed.includes(body[field])) throw unbounded(`${field} ${quoted(body[field])}`, reason);
}

/**
 * What a walk over one request finds. Only fields and types known to have a bounded cost pass, so a feature
 * that a provider adds later is refused until someone has looked at its price.
 */
export class Inspection {
  /** Input beyond one token for each byte of the body. */
  extraTokens = 0;
  /** Bytes of the body that are encoded images, and so are not read as text. */
  imageBytes = 0;
  /** The field of a document, whose pages can be compressed far below their tokens. */
  document: string | undefined;
  hourCache = false;
  readonly #vouched: ReadonlySet<string>;
  #depth = 0;

  constructor(vouched: ReadonlySet<string>) {
    this.#vouched = vouched;
  }

  /** `refused` gives the reason for each field known to be unbounded. Null and false switch a field off. */
  fields(body: Json, known: ReadonlySet<string>, refused: ReadonlyMap<string, string>): void {
    for (const [field, value] of Object.entries(body)) {
      if (known.has(field) || value === null) continue;
      const reason = refused.get(field);
      if (!reason) this.unknown('the field', field);
      else if (value !== false && !(Array.isArray(value) && value.length === 0)) throw unbounded(field, reason);
    }
  }

  unknown(what: string, name: unknown): void {
    if (typeof name === 'string' && this.#vouched.has(name)) return;
    const reason =
      "is not known to have a bounded cost. Leave it out; or, if it adds none, the proxy's operator can list it in MODEL_PROXY_ALLOW_FIELDS";
    throw unbounded(`${what} ${quoted(name)}`, reason);
  }

  /** Visits the objects of a list. Text, and nothing at all, need no visit. */
  each(list: unknown, path: string, visit: (item: Json, path: string) => void): void {
    if (list == null || typeof list === 'string') return;
    if (!Array.isArray(list)) throw malformed(path, 'a list');
    if (++this.#depth > MAX_DEPTH) throw malformed('Content', `nested at most ${MAX_DEPTH} deep`);
    for (const [index, item] of list.entries()) {
      if (!isJson(item)) throw malformed(`${path}[${index}]`, 'an object');
      this.cacheControl(item);
      visit(item, `${path}[${index}]`);
    }
    this.#depth--;
  }

  cacheControl({ cache_control }: Json): void {
    if (isJson(cache_control) && (cache_control.ttl ?? '5m') !== '5m') this.hourCache = true;
  }

  /** Counts an image at its greatest cost. Providers scale images down, so its size in bytes does not matter. */
  image(encoded: string, mostTokens: number): void {
    this.imageBytes += encoded.length;
    this.extraTokens += mostTokens;
  }
}
