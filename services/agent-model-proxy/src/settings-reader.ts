import { refuseLookAlikes } from '@open-autonomy/core';
import { UserError } from '@open-autonomy/core/user-error';

export type Environment = Record<string, string | undefined>;

const SWITCHES = new Map([
  ...['1', 'true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['0', 'false', 'no', 'off'].map((word) => [word, false] as const),
]);

export function httpUrl(name: string, text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The value is not quoted, since a URL may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.username) {
    throw new UserError(`${name} must be a URL that starts with https:// or http://, with no query and no user name.`);
  }
  return text.replace(/\/+$/, '');
}

/** Reads one variable at a time. A blank one counts as unset. */
export class SettingsReader {
  readonly #env: Environment;
  readonly #asked = new Set<string>();

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Call it last. Other programs' variables share the environment, so only the names of limits are compared. */
  refuseMisspelt(): void {
    const limits = [...this.#asked].filter((name) => /^(?:MAX|ENFORCE)_|_(?:SECONDS|MINUTES)$/.test(name));
    const unread = Object.keys(this.#env).filter((name) => this.#env[name] && !this.#asked.has(name));
    refuseLookAlikes(unread, limits);
    const lists = ['MODEL_PROXY_MODELS', 'MODEL_PROXY_TRUST', 'MODEL_PROXY_WORKFLOWS'];
    refuseLookAlikes(unread, lists, 'MODEL_PROXY_');
  }

  text(name: string): string | undefined {
    this.#asked.add(name);
    return this.#env[name]?.trim() || undefined;
  }

  /** A value that is sent in a header. */
  secret(name: string): string | undefined {
    const text = this.text(name);
    if (text && !/^[\x20-\x7e]+$/.test(text))
      throw new UserError(`${name} must be one line of plain ASCII. Paste it again.`);
    return text;
  }

  list(name: string): string[] | undefined {
    return this.text(name)
      ?.split(/[\s,]+/)
      .filter(Boolean);
  }

  url(name: string): string | undefined {
    const text = this.text(name);
    return text && httpUrl(name, text);
  }

  whole(name: string, least: number, most: number): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new UserError(`${name} must be a whole number from ${least} to ${most}, not "${text}".`);
  }

  switch(name: string): boolean | undefined {
    const text = this.text(name);
    const value = SWITCHES.get(text?.toLowerCase() ?? '');
    if (text !== undefined && value === undefined) throw new UserError(`${name} must be true or false, not "${text}".`);
    return value;
  }
}
