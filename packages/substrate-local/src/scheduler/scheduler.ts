/** What GitHub Actions does for the workflows: it fires triggers, starts runs, and wakes the control pass. */

import { join } from 'node:path';
import { describeError, firesOn, UserError } from '@open-autonomy/core';
import { sameActor } from '@open-autonomy/gates';
import { control, HostError, type Occasion, releaseWrites } from '@open-autonomy/runtime';
import type { Checkout } from '../machine/checkout.ts';
import type { Backend } from '../ports.ts';
import { carryOut } from '../runs/carry.ts';
import type { AgentJob, StoredJob } from '../runs/local-runner.ts';
import { BranchWatcher } from './branch-watcher.ts';
import type { SchedulerSettings } from './settings.ts';
import { StepRunner } from './step-runner.ts';
import { Timetable } from './timetable.ts';
import { beginWatching, look, type WatchedEvent } from './watcher.ts';

const TICK_MS = 500;
const POSTPONE_MS = 60_000;
const DAY_MS = 86_400_000;

/**
 * How often to look and to sweep. A look at the repository's own branch is almost free, but one at GitHub counts
 * against the maintainer's rate limit.
 */
const PACE: Record<Backend['name'], { lookMs: number; sweepMs: number }> = {
  'local-git': { lookMs: 1000, sweepMs: 60_000 },
  github: { lookMs: 15_000, sweepMs: 600_000 },
};

export interface WorkOptions {
  /** Ends the runs that are under way, and then the work. */
  signal: AbortSignal;
  /** Whether cron triggers fire. */
  crons: boolean;
  /** Ends the work once nothing is left to do. */
  untilIdle: boolean;
}

export function schedulerLock({ stateDir }: Checkout): string {
  return join(stateDir, 'lock');
}

export async function watchFrom({ host, stateDir }: Backend): Promise<void> {
  await beginWatching(host, join(stateDir, 'cursor.json'));
}

/** The caller holds the repository's scheduler lock. */
export class Scheduler {
  readonly stepRunner: StepRunner;
  readonly timetable: Timetable;
  /** What went wrong, each once. */
  readonly faults = new Set<string>();
  readonly #carried = new Map<string, { stored: StoredJob; ended: Promise<void> }>();
  readonly #wanted = new Set<number | undefined>([undefined]);
  readonly #awaitingIdle: (() => void)[] = [];
  /** The runs whose result could not be recorded yet, with the time of the next try. */
  readonly #postponed = new Map<string, number>();
  readonly #branchWatcher = new BranchWatcher();
  #wakeUp = (): void => {};
  #nudged = false;
  #lookedAt = -Infinity;
  #sweptAt = 0;
  #sweptTip: string | undefined;
  #tidiedAt = 0;
  #released = false;
  /** Undefined while the installation cannot be read. */
  #maxConcurrent: number | undefined;

  constructor(settings: SchedulerSettings) {
    const wake = (item: number | undefined): void => this.wake(item);
    this.stepRunner = new StepRunner(settings, { wake, nudge: () => this.#nudge() });
    this.timetable = new Timetable(join(settings.backend.stateDir, 'timetable.json'));
  }

  /** Asks for a control pass over one item, or for a sweep over all. */
  wake(item: number | undefined): void {
    this.#wanted.add(item);
    this.#nudge();
  }

  /** Lets the next turn retry the results that an outage kept back. */
  endPostponements(): void {
    this.#postponed.clear();
  }

  enqueue(job: Omit<AgentJob, 'kind'>): string {
    const id = this.stepRunner.store.add({ kind: 'agent', ...job });
    this.#nudge();
    return id;
  }

  #nudge(): void {
    this.#nudged = true;
    this.#wakeUp();
  }

  #complain(error: unknown): void {
    const expected =
      error instanceof UserError || error instanceof HostError || !(error instanceof Error) || 'syscall' in error;
    const message = expected ? describeError(error) : (error.stack ?? error.message);
    if (!this.faults.has(message)) this.stepRunner.say(`Error: ${message}`);
    this.faults.add(message);
  }

  #isQueued(agent: string, item: number | null): boolean {
    return this.stepRunner.store
      .active()
      .some(({ request }) => request.kind === 'agent' && request.agent === agent && (request.item ?? null) === item);
  }

  /** Runs one control pass. If it fails, its work is left to the next sweep. */
  async #control(occasion: Occasion): Promise<void> {
    await this.stepRunner
      .step({ run: `control-${Date.now()}`, of: 'control', step: 'control' }, async (services) => {
        if (!this.#released) await releaseWrites(services, (agent, item) => this.#isQueued(agent, item));
        this.#released = true;
        await control(services, occasion);
      })
      .catch((error: unknown) => this.#complain(error));
  }

  async #handle(watched: WatchedEvent): Promise<void> {
    const { item } = watched;
    const { self } = this.stepRunner.ports.host;
    if (watched.kind === 'change') {
      // Ask for a control pass, because a reopening, an edit or a push shows in no other way.
      if (item.state === 'closed' || item.kind === 'pull' || !sameActor(item.author, self))
        this.#wanted.add(item.number);
      return;
    }
    // As on GitHub, our own writes start nothing.
    if (sameActor(watched.kind === 'comment' ? watched.comment.author : watched.actor, self)) return;
    if (watched.kind === 'comment') return this.#control({ comment: watched.comment });
    this.#wanted.add(item.number);
    if (watched.kind === 'review' || item.kind !== 'issue') return;

    const { action, actor, label } = watched;
    const event = { name: 'issues', action, labels: label === undefined ? item.labels : [label], text: item.body };
    for (const { name, kind, triggers } of (await this.stepRunner.base()).installation.profile.agents) {
      if (kind !== 'agent' || !triggers.some((trigger) => firesOn(trigger, event))) continue;
      this.enqueue({ agent: name, item: item.number, params: {}, start: { kind: 'event', actor, event } });
    }
  }

  /** Deals with what people have done since the last look. It starts no run, though it may queue one. */
  async hear(): Promise<void> {
    const { host, stateDir } = this.stepRunner.settings.backend;
    this.#lookedAt = performance.now();
    await look(host, join(stateDir, 'cursor.json'), (watched) => this.#handle(watched));
  }

  async controlPasses(): Promise<void> {
    const items = [...this.#wanted];
    this.#wanted.clear();
    for (const item of items) {
      if (item === undefined) {
        this.#sweptAt = Date.now();
        this.#sweptTip = (await this.stepRunner.base()).tip;
      }
      await this.#control(item === undefined ? 'sweep' : { item });
    }
  }

  /**
   * Starts the queued runs. Admission caps the agents' runs, and checks, which pass no admission, get the same cap
   * here.
   */
  #startRuns(maxConcurrent: number, halt: AbortSignal): void {
    for (const stored of this.stepRunner.store.active()) {
      const { id, request, wish, progress } = stored;
      const checking = [...this.#carried.values()].filter((other) => other.stored.request.kind === 'checks').length;
      const waits = (wish === 'paused' && !progress) || (request.kind === 'checks' && checking >= maxConcurrent);
      if (this.#carried.has(id) || waits || Date.now() < (this.#postponed.get(id) ?? 0)) continue;
      this.#postponed.delete(id);
      const ended = carryOut(this.stepRunner, stored, halt)
        .catch((error: unknown) => {
          this.#complain(error);
          if (!this.stepRunner.store.get(id)?.end) this.#postponed.set(id, Date.now() + POSTPONE_MS);
          else if (request.item) this.#wanted.add(undefined);
        })
        .finally(() => {
          this.#carried.delete(id);
          this.#nudge();
        });
      this.#carried.set(id, { stored, ended });
    }
  }

  #tidy(): void {
    if (this.#carried.size > 0 || Date.now() - this.#tidiedAt < DAY_MS) return;
    if (this.#tidiedAt > 0) this.stepRunner.renewCaches();
    this.#tidiedAt = Date.now();
    this.stepRunner.store.prune();
    this.faults.clear();
  }

  async #tick({ crons, signal }: Omit<WorkOptions, 'untilIdle'>): Promise<void> {
    const { lookMs, sweepMs } = PACE[this.stepRunner.settings.backend.name];
    this.#tidy();
    if (performance.now() - this.#lookedAt >= lookMs) {
      this.#lookedAt = performance.now();
      const { tip, installation } = await this.stepRunner.base();
      const { self: actor } = this.stepRunner.ports.host;
      this.#maxConcurrent = installation.profile.maxConcurrent;
      await this.hear();
      const { backend } = this.stepRunner.settings;
      if (backend.name === 'github' && (await this.#branchWatcher.hasNews(backend.host, tip)))
        await this.#control({ commit: tip });
      if (tip !== this.#sweptTip || Date.now() - this.#sweptAt >= sweepMs) this.#wanted.add(undefined);
      if (crons) {
        this.timetable.fireDue(installation.profile, this.stepRunner.settings.now?.() ?? new Date(), ({ agent }) => {
          this.enqueue({ agent, params: {}, start: { kind: 'cron', actor } });
        });
      }
    }
    if (this.#maxConcurrent === undefined || signal.aborted) return;
    await this.controlPasses();
    this.#startRuns(this.#maxConcurrent, signal);
  }

  /** The ids of the runs that are under way. */
  carrying(): string[] {
    return [...this.#carried.keys()];
  }

  /** One look at the code host, and the start of all that can start. */
  turn(signal: AbortSignal): Promise<void> {
    this.#lookedAt = -Infinity;
    return this.#tick({ signal, crons: false });
  }

  /** Resolves once a look that began after this call has found nothing to do. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#awaitingIdle.push(resolve);
      this.#nudge();
    });
  }

  /**
   * The scheduler's main loop. While the installation cannot be read nothing starts, and work that waits for idleness
   * throws.
   */
  async work(options: WorkOptions): Promise<void> {
    const { signal, untilIdle } = options;
    const isQuiet = (): boolean => this.#carried.size + this.#wanted.size === 0;
    const onAbort = (): void => this.#nudge();
    this.stepRunner.halt = signal;
    signal.addEventListener('abort', onAbort);
    try {
      while (!signal.aborted) {
        // Idleness counts only after one more look, since people may have acted meanwhile.
        const awaiting = this.#awaitingIdle.length;
        const confirms = isQuiet() && (untilIdle || awaiting > 0);
        if (confirms) this.#lookedAt = -Infinity;
        this.#nudged = false;
        await this.#tick(options).catch((error: unknown) => {
          this.#maxConcurrent = undefined;
          if (untilIdle) throw error;
          this.#complain(error);
        });
        if (confirms && isQuiet()) {
          for (const resolve of this.#awaitingIdle.splice(0, awaiting)) resolve();
          if (untilIdle) return;
        }
        if (!this.#nudged && !(untilIdle && isQuiet())) await this.#rest();
      }
    } finally {
      signal.removeEventListener('abort', onAbort);
      await Promise.all([...this.#carried.values()].map(({ ended }) => ended));
    }
  }

  #rest(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, TICK_MS);
      this.#wakeUp = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
