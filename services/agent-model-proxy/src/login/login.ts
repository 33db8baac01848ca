import type { Credential } from '@open-autonomy/providers';
import { Refusal } from '../refusal.ts';
import { MINUTE } from '../time.ts';

/** A credential is renewed this long before its end, or at half its life if that is later. */
const MARGIN = 2 * MINUTE;
/**
 * How many secrets are kept for redaction. A call that began with an earlier credential may still be answered, and
 * quote it.
 */
const REMEMBERED_SECRETS = 20;

/** The refusal for a login that cannot succeed until a person acts. */
export function loginRefusal(message: string): Refusal {
  return new Refusal(401, 'login_refused', message);
}

export interface CredentialSource {
  /** Throws a `loginRefusal` if trying again would not help. */
  obtain(): Promise<Credential>;
  /** Why the provider may turn down a credential that is new, and the fix. */
  advice: string;
}

/** Keeps a short-lived credential fresh. */
export class Login {
  readonly advice: string;
  secrets: string[] = [];
  readonly #obtain: CredentialSource['obtain'];
  #held: { credential: Credential; renewAt: number } | undefined;
  #renewal: Promise<Credential> | undefined;

  constructor({ obtain, advice }: CredentialSource) {
    this.#obtain = obtain;
    this.advice = advice;
  }

  /**
   * Gives a fresh credential. `rejected` is one that the provider has just turned down. All who ask at once share one
   * renewal.
   */
  async credential(rejected?: Credential): Promise<Credential> {
    if (rejected && rejected === this.#held?.credential) this.#held = undefined;
    if (this.#held && Date.now() < this.#held.renewAt) return this.#held.credential;
    this.#renewal ??= this.#renew().finally(() => {
      this.#renewal = undefined;
    });
    try {
      return await this.#renewal;
    } catch (error) {
      if (this.#held && Date.now() < this.#held.credential.expiresAt) return this.#held.credential;
      throw error;
    }
  }

  async #renew(): Promise<Credential> {
    const credential = await this.#obtain();
    const margin = Math.min(MARGIN, (credential.expiresAt - Date.now()) / 2);
    this.secrets = [...credential.secrets, ...this.secrets].slice(0, REMEMBERED_SECRETS);
    this.#held = { credential, renewAt: credential.expiresAt - margin };
    return credential;
  }
}
