/** What goes wrong in one history. Each kind of fault is absent from some, so that none hides the others. */
import type { Random } from './random.ts';
import { MINUTE, type Scheduler, SECOND } from './scheduler.ts';

export type Port = 'host' | 'git' | 'proxy';
export type CallFault = 'error' | 'rate limit' | 'refusal' | 'lost answer' | 'crash before' | 'crash after';
export type Fault = CallFault | 'stall' | 'event lost' | 'event doubled' | 'event late';

export class Weather {
  readonly met = new Map<Fault, number>();
  private calm = false;
  private readonly rates: Record<Exclude<Fault, 'rate limit'>, number>;
  private readonly outage: { port: Port; from: number; until: number } | undefined;
  private readonly random: Random;
  private readonly scheduler: Scheduler;

  constructor(random: Random, scheduler: Scheduler) {
    this.random = random;
    this.scheduler = scheduler;
    const some = (low: number, high: number): number => random.pick([0, 0, low, high]);
    this.rates = {
      error: some(0.002, 0.015),
      refusal: some(0, 0.005),
      'lost answer': some(0.02, 0.08),
      'crash before': some(0.01, 0.04),
      'crash after': some(0.01, 0.04),
      stall: some(0.005, 0.03),
      'event lost': some(0.05, 0.3),
      'event doubled': some(0.1, 0.5),
      'event late': some(0.05, 0.3),
    };
    const from = random.between(0, 15 * MINUTE);
    const port = random.pick<Port>(['host', 'host', 'git', 'proxy']);
    this.outage = random.chance(0.2)
      ? { port, from, until: from + random.between(5 * SECOND, 30 * MINUTE) }
      : undefined;
  }

  get isStormy(): boolean {
    return !this.calm;
  }

  clear(): void {
    this.calm = true;
  }

  private meet<F extends Fault>(fault: F): F {
    this.met.set(fault, (this.met.get(fault) ?? 0) + 1);
    return fault;
  }

  private strikes<F extends keyof Weather['rates']>(fault: F): F | undefined {
    return !this.calm && this.random.chance(this.rates[fault]) ? this.meet(fault) : undefined;
  }

  latency(): number {
    return this.strikes('stall') ? this.random.between(SECOND, 60 * SECOND) : this.random.between(20, 400);
  }

  /** A crash among reads leaves the same state as one just before the next write, so only writes crash. */
  faultOf(port: Port, writes: boolean): CallFault | undefined {
    const { outage, scheduler } = this;
    if (!this.calm && outage?.port === port && scheduler.elapsed >= outage.from && scheduler.elapsed < outage.until)
      return this.meet('rate limit');
    const error = this.strikes('error');
    if (error || !writes) return error;
    return (
      this.strikes('refusal') ??
      this.strikes('lost answer') ??
      this.strikes('crash before') ??
      this.strikes('crash after')
    );
  }

  /** After how long each copy of an event starts a run. */
  deliveries(): number[] {
    if (this.strikes('event lost')) return [];
    const delay = (): number => this.random.between(SECOND, this.strikes('event late') ? 25 * MINUTE : 15 * SECOND);
    const first = delay();
    if (!this.strikes('event doubled')) return [first];
    return [first, this.random.chance(0.5) ? first + this.random.between(0, SECOND) : delay()];
  }
}
