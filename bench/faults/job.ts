/** One job of a workflow run: the real step, whose every port call waits its turn and may meet a fault. */
import { UserError } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';
import { Task } from './scheduler.ts';
import type { Port, Weather } from './weather.ts';
import type { Instant } from './world/host.ts';
import type { JobFacts } from './world/state.ts';
import type { World } from './world/world.ts';

export type Outcome = NonNullable<JobFacts['outcome']>;

const WRITES = new Set(
  `comment editComment addLabels removeLabel createIssue editItem closeItem write openPull postReview merge
  armAutoMerge dispatchWorkflow push keep deleteBranch commit open redeem close launch cancel startChecks
  wakeControl resume notify`.split(/\s+/),
);
/** The one port call that skips the network, because the host's adapter takes the time from its earlier answers. */
const FREE = 'now';

function brief(args: unknown[]): string {
  const texts = args.map((value) => JSON.stringify(value, (_key, part) => (part instanceof Map ? undefined : part)));
  return texts
    .join(' ')
    .replace(/([0-9a-f]{7})[0-9a-f]{33}/g, '$1')
    .slice(0, 220);
}

export class SimulatedJob {
  readonly facts: JobFacts;
  private readonly task = new Task();
  private readonly world: World;
  private readonly weather: Weather;
  private readonly onEnd: (outcome: Outcome) => void;

  constructor(
    world: World,
    weather: Weather,
    job: Pick<JobFacts, 'name' | 'run' | 'item'>,
    onEnd: (outcome: Outcome) => void,
  ) {
    this.world = world;
    this.weather = weather;
    this.onEnd = onEnd;
    const started = world.nextTick();
    this.facts = { ...job, started, lastWrite: started, disturbed: false };
  }

  trace(what: string): void {
    this.world.trace?.(`${this.facts.name} ${this.facts.run}`, what);
  }

  start(step: () => Promise<unknown>, timeout: number): Task {
    this.trace(`starts${this.facts.item ? ` on #${this.facts.item}` : ''}`);
    this.world.scheduler.after(timeout, () => this.kill('cancelled'));
    step().then(
      () => this.end('success'),
      (error: unknown) => {
        const isExpected = error instanceof UserError || error instanceof HostError;
        if (!isExpected) this.world.note({ type: 'threw', job: this.facts, stack: (error as Error).stack ?? '' });
        this.world.printed.push((error as Error).message);
        this.trace(`fails: ${(error as Error).message}`);
        this.end('failure');
      },
    );
    return this.task;
  }

  kill(outcome: Outcome): void {
    if (this.task.ended) return;
    this.facts.disturbed = true;
    this.trace(`is killed (${outcome})`);
    this.end(outcome);
  }

  private end(outcome: Outcome): void {
    if (this.task.ended) return;
    this.task.end();
    this.facts.outcome = outcome;
    this.world.note({ type: 'job_ended', job: this.facts });
    this.onEnd(outcome);
  }

  /** Runs `act` after `delay`, unless the job has ended by then. */
  later<T>(delay: number, act: () => T): Promise<T> {
    const { task } = this;
    return new Promise((resolve, reject) => {
      task.park(resolve);
      this.world.scheduler.wake(delay, () => {
        if (task.ended || !task.parked.delete(resolve)) return undefined;
        try {
          const result = act();
          if (!task.ended) resolve(result);
        } catch (error) {
          // Forget the other pending calls of `work`. It gives up at its first failure, and they would hide that it is
          // then writing a file.
          if (this.facts.name.endsWith('/work')) task.parked.clear();
          if (!task.ended) reject(error);
        }
        return task;
      });
    });
  }

  private perform(port: Port, name: string, args: unknown[], act: () => unknown): unknown {
    const writes = WRITES.has(name);
    const fault = this.weather.faultOf(port, writes);
    if (fault) this.facts.disturbed = true;
    if (this.world.trace && (writes || fault))
      this.trace(`${fault ? `!! ${fault}: ` : ''}${name} ${name === 'commit' ? args[2] : brief(args)}`);
    if (fault === 'error' || fault === 'rate limit') throw new HostError('unavailable', `${name}: ${fault}.`);
    if (fault === 'refusal') throw new HostError('refused', `${name}: forbidden.`);
    if (fault === 'crash before') return this.kill('failure');

    const result = act();
    if (writes) this.facts.lastWrite = this.world.nextTick();
    if (name === 'commit' && !result) {
      this.trace('loses the race for the log');
      this.world.note({ type: 'lost_race', job: this.facts });
    }
    if (fault === 'crash after') this.kill('failure');
    if (fault === 'lost answer') throw new HostError('unavailable', `${name}: no answer came.`);
    return result;
  }

  /** Puts the network between the job and a port. */
  remote<P>(port: Port, instant: Instant<P>): P {
    const calls: Record<string, unknown> = {};
    for (const [name, call] of Object.entries(instant) as [string, (...args: unknown[]) => unknown][]) {
      calls[name] =
        name === FREE
          ? async () => call()
          : (...args: unknown[]) =>
              this.later(this.weather.latency(), () => this.perform(port, name, args, () => call(...args)));
    }
    return calls as P;
  }
}
