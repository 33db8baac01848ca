import { ApiError, NotModelled } from '../model/errors.ts';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A request's JSON body. A field of the wrong type is a 422, as on GitHub. */
export class Input {
  readonly fields: Record<string, unknown>;

  constructor(value: unknown) {
    this.fields = isRecord(value) ? value : {};
  }

  has(key: string): boolean {
    return this.fields[key] !== undefined;
  }

  #get<T>(key: string, kind: string, fits: (value: unknown) => boolean): T | undefined {
    const value = this.fields[key] ?? undefined;
    if (value === undefined || fits(value)) return value as T | undefined;
    throw new ApiError(422, `Invalid request.\n\nFor 'properties/${key}', ${JSON.stringify(value)} is not ${kind}.`);
  }

  missing(key: string): never {
    throw new ApiError(422, `Invalid request.\n\n"${key}" wasn't supplied.`);
  }

  text(key: string): string | undefined {
    return this.#get(key, 'a string', (value) => typeof value === 'string');
  }

  required(key: string): string {
    return this.text(key) ?? this.missing(key);
  }

  oneOf<const T extends string>(key: string, choices: readonly T[]): T | undefined {
    return this.#get(key, `a member of ${JSON.stringify(choices)}`, (value) => choices.includes(value as T));
  }

  flag(key: string): boolean | undefined {
    return this.#get(key, 'a boolean', (value) => typeof value === 'boolean');
  }

  integer(key: string): number | undefined {
    return this.#get(key, 'an integer', Number.isInteger);
  }

  texts(key: string): string[] | undefined {
    const fits = (value: unknown): boolean => Array.isArray(value) && value.every((one) => typeof one === 'string');
    return this.#get(key, 'an array of strings', fits);
  }

  object(key: string): Input | undefined {
    const value = this.#get(key, 'an object', isRecord);
    return value === undefined ? undefined : new Input(value);
  }

  objects(key: string): Input[] | undefined {
    return this.#get<unknown[]>(key, 'an array', Array.isArray)?.map((one) => new Input(one));
  }

  /** For fields that would change the outcome on GitHub and have no effect here. */
  refuse(...keys: string[]): void {
    const used = keys.find((key) => this.fields[key]);
    if (used) throw new NotModelled(`the field "${used}"`);
  }
}
