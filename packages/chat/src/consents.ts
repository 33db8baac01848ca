import { randomUUID } from 'node:crypto';
import type { Button } from './surface.ts';

/** The Allow and Deny buttons that wait for a press. They are kept in memory, so a restart denies them all. */

interface Pending {
  login: string;
  surface: string;
  settle(isAllowed: boolean): void;
}

export class Consents {
  readonly #pending = new Map<string, Pending>();

  /** `show` puts the buttons before the person. */
  ask(who: Omit<Pending, 'settle'>, seconds: number, show: (buttons: Button[]) => Promise<unknown>): Promise<boolean> {
    const id = randomUUID();
    return new Promise((resolve) => {
      const settle = (isAllowed: boolean): void => {
        clearTimeout(timer);
        this.#pending.delete(id);
        resolve(isAllowed);
      };
      const timer = setTimeout(settle, seconds * 1000, false);
      this.#pending.set(id, { ...who, settle });
      show([
        { id: `allow:${id}`, label: 'Allow' },
        { id: `deny:${id}`, label: 'Deny' },
      ]).catch(() => settle(false));
    });
  }

  /** False when no such button waits for this person. */
  press(login: string, button: string): boolean {
    const [choice, id = ''] = button.split(':');
    const pending = this.#pending.get(id);
    if (pending?.login !== login) return false;
    pending.settle(choice === 'allow');
    return true;
  }

  denyAll(on: string): void {
    for (const { surface, settle } of this.#pending.values()) if (surface === on) settle(false);
  }
}
