/** Calls from a run's process to the scheduler. The run can read through it, and holds no token of its own. */
import { describeError, UserError } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';

export interface Call {
  id: number;
  method: string;
  args: unknown[];
}

export type Reply =
  { id: number; value: unknown } | { id: number; error: string; kind: HostError['kind'] | 'user' | 'bug' };

/** By names such as `host.item`. */
export type Offer = Map<string, (...args: never[]) => unknown>;

export function offerMethods<T extends object>(prefix: string, port: T, methods: readonly (keyof T & string)[]): Offer {
  return new Map(methods.map((name) => [`${prefix}.${name}`, (port[name] as () => unknown).bind(port)]));
}

export async function answer(offer: Offer, { id, method, args }: Call): Promise<Reply> {
  try {
    const serve = offer.get(method);
    if (!serve) throw new HostError('refused', `A run may not call ${method}.`);
    return { id, value: await serve(...(args as never[])) };
  } catch (error) {
    const kind = error instanceof HostError ? error.kind : error instanceof UserError ? 'user' : 'bug';
    return { id, error: describeError(error), kind };
  }
}

export class Caller {
  readonly #send: (call: Call) => void;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #count = 0;

  constructor(send: (call: Call) => void) {
    this.#send = send;
  }

  receive(reply: Reply): void {
    this.#waiting.get(reply.id)?.(reply);
    this.#waiting.delete(reply.id);
  }

  async call<T>(method: string, ...args: unknown[]): Promise<T> {
    this.#count += 1;
    const id = this.#count;
    const reply = await new Promise<Reply>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#send({ id, method, args });
    });
    if ('value' in reply) return reply.value as T;
    if (reply.kind === 'bug') throw new Error(reply.error);
    throw reply.kind === 'user' ? new UserError(reply.error) : new HostError(reply.kind, reply.error);
  }

  /** A port whose methods are all calls, apart from the fields in `fixed`. */
  port<T extends object>(prefix: string, fixed: Partial<T> = {}): T {
    const get = (_target: object, name: string | symbol): unknown => {
      if (name in fixed || typeof name === 'symbol' || name === 'then') return fixed[name as keyof T];
      return (...args: unknown[]) => this.call(`${prefix}.${name}`, ...args);
    };
    return new Proxy(fixed, { get }) as T;
  }
}
