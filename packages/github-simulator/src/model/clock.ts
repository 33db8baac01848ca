export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Stands still until it is moved, so that a slow machine gives the same timestamps as a fast one. */
export class Clock {
  #time: number;
  readonly #alarms = new Set<{ time: number; ring: () => void }>();

  constructor(start: Date) {
    this.#time = Math.floor(start.getTime() / SECOND) * SECOND;
  }

  now(): Date {
    return new Date(this.#time);
  }

  /** GitHub's timestamps have whole seconds. */
  stamp(offset: number = 0): string {
    return `${new Date(this.#time + offset).toISOString().slice(0, 19)}Z`;
  }

  advance(milliseconds: number): void {
    if (!(milliseconds >= 0)) throw new RangeError(`The clock only moves forward, not by ${milliseconds} ms`);
    this.#time += milliseconds;
    for (const alarm of this.#alarms) {
      if (alarm.time > this.#time) continue;
      this.#alarms.delete(alarm);
      alarm.ring();
    }
  }

  /** Rings once, when this clock or the wall clock has moved that far. Returns a way to switch it off. */
  alarm(milliseconds: number, ring: () => void): () => void {
    const stop = (): void => {
      clearTimeout(timer);
      this.#alarms.delete(alarm);
    };
    const alarm = {
      time: this.#time + milliseconds,
      ring: (): void => {
        stop();
        ring();
      },
    };
    const timer = setTimeout(alarm.ring, milliseconds).unref();
    this.#alarms.add(alarm);
    return stop;
  }
}
