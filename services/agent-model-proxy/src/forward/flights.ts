import type { ServerResponse } from 'node:http';
import { Refusal } from '../refusal.ts';

const MAX_CALLS_OF_A_RUN = 256;
/** How often a waiting call looks again. Other runs and instances free money without telling it. */
const RECHECK = 500;

/** One call in this process, from its first byte until it is settled. */
export class Flight {
  readonly runId: string;
  readonly response: ServerResponse;
  /** Stops the exchange with the provider, once there is one. */
  abort: ((reason: Error) => void) | undefined;
  /** Ends the wait for money, while there is one. */
  wake: (() => void) | undefined;

  constructor(runId: string, response: ServerResponse) {
    this.runId = runId;
    this.response = response;
  }

  /** Resolves when it is worth asking for money again. */
  pause(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.wake?.(), RECHECK);
      this.wake = () => {
        clearTimeout(timer);
        this.wake = undefined;
        resolve();
      };
    });
  }
}

export class Flights {
  readonly #byRun = new Map<string, Set<Flight>>();
  readonly #watchers = new Set<() => void>();

  get count(): number {
    return [...this.#byRun.values()].reduce((sum, flights) => sum + flights.size, 0);
  }

  get runIds(): string[] {
    return [...this.#byRun.keys()];
  }

  start(runId: string, response: ServerResponse): Flight {
    const flights = this.#byRun.get(runId) ?? new Set();
    if (flights.size >= MAX_CALLS_OF_A_RUN) {
      throw new Refusal(
        429,
        'too_many_calls',
        `This run has ${MAX_CALLS_OF_A_RUN} calls in flight. Wait for one to end.`,
      );
    }
    const flight = new Flight(runId, response);
    this.#byRun.set(runId, flights.add(flight));
    return flight;
  }

  /** Also wakes the run's longest waiting call, which may now fit. */
  finish(flight: Flight): void {
    const flights = this.#byRun.get(flight.runId);
    flights?.delete(flight);
    if (flights?.size === 0) this.#byRun.delete(flight.runId);
    this.wakeNext(flight.runId);
    for (const watcher of this.#watchers) watcher();
  }

  wakeNext(runId: string): void {
    for (const flight of this.#byRun.get(runId) ?? []) {
      if (!flight.wake) continue;
      flight.wake();
      return;
    }
  }

  /** Disconnects a run's callers, which is then handled as if they had hung up. */
  disconnect(runId: string): void {
    for (const flight of this.#byRun.get(runId) ?? []) {
      if (flight.wake) flight.wake();
      else flight.response.destroy();
    }
  }

  abortAll(reason: Error): void {
    for (const flight of [...this.#byRun.values()].flatMap((flights) => [...flights])) {
      flight.response.destroy();
      flight.abort?.(reason);
      flight.wake?.();
    }
  }

  /** Resolves when the run, or the whole process, has no call left, or else after the timeout. */
  landed(timeout: number, runId?: string): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.#watchers.delete(check);
        resolve();
      };
      const check = (): void => {
        if (runId === undefined ? this.#byRun.size === 0 : !this.#byRun.has(runId)) done();
      };
      const timer = setTimeout(done, timeout);
      this.#watchers.add(check);
      check();
    });
  }
}
