/** Simulated time. One job runs at a time, from one port call to its next, so the seed alone decides their order. */
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const START = Date.parse('2026-01-05T09:00:00Z');

/** A job's own thread of control. */
export class Task {
  /** Its calls that wait for their turn. */
  readonly parked = new Set<object>();
  ended = false;
  private onRest: (() => void) | undefined;

  park(call: object): void {
    this.parked.add(call);
    this.onRest?.();
  }

  /** Calls that are still parked never return, as in a process that was killed. */
  end(): void {
    this.ended = true;
    this.onRest?.();
  }

  /** Between two calls a job may use real files, and nothing else may move until it is done with them. */
  async rest(): Promise<void> {
    await microtasksDone();
    if (this.ended || this.parked.size > 0) return;
    await new Promise<void>((resolve) => {
      this.onRest = resolve;
    });
    await microtasksDone();
  }
}

function microtasksDone(): Promise<void> {
  return new Promise((resolve) => process.nextTick(resolve));
}

/** Gives the task that it woke, if any. */
type Turn = () => Task | undefined;

export class Scheduler {
  now = START;
  /** Latest first. */
  private readonly queue: { at: number; turn: Turn }[] = [];

  get elapsed(): number {
    return this.now - START;
  }

  wake(delay: number, turn: Turn): void {
    const at = this.now + delay;
    this.queue.splice(this.queue.findLastIndex((other) => other.at > at) + 1, 0, { at, turn });
  }

  after(delay: number, act: () => void): void {
    this.wake(delay, () => void act());
  }

  /** Runs all that is due within `duration`. False when that took more than `maxTurns`. */
  async run(duration: number, maxTurns: number): Promise<boolean> {
    const end = this.now + duration;
    for (let turns = 0; turns < maxTurns; turns += 1) {
      const next = this.queue.at(-1);
      if (!next || next.at > end) {
        this.now = end;
        return true;
      }
      this.queue.pop();
      this.now = next.at;
      const woken = next.turn();
      if (woken) await woken.rest();
    }
    return false;
  }
}
