import { SECOND } from '../model/clock.ts';
import { describeError } from '../model/errors.ts';
import { jobKey, type Run } from '../model/repository.ts';
import type { Job, Outcome } from '../model/runs.ts';
import type { World } from '../model/world.ts';

export interface Assignment {
  run: Run;
  job: Job;
  onStart: () => void;
  onEnd: (outcome: Outcome) => void;
}

export interface PoolOptions {
  /** Jobs start as soon as they are queued, and not only while someone waits for them. */
  automatic: boolean;
  parallel: number;
  execute: (run: Run, job: Job) => Promise<Outcome>;
}

export interface Goal {
  /** The job to wait for, as `workflow/job`. Without one, the goal is that nothing is left to do. */
  job?: string | undefined;
  moment?: 'started' | 'ended' | undefined;
  /** It is no error when every run ends before `job` has run. */
  optional?: boolean | undefined;
  /** Workflows that start each other for ever end in an error. */
  maxJobs?: number | undefined;
  /** Ends the wait at once. Running jobs go on. */
  signal?: AbortSignal | undefined;
  /** A run whose running job is not waited for, and gives up its runner, unless it is cancelled. */
  except?: number | undefined;
}

interface Waiter extends Goal {
  started: number;
  /** Says whether the goal's job was reached. */
  resolve: (isReached: boolean) => void;
  reject: (error: Error) => void;
}

const MAX_JOBS = 500;

/** The runners. They take jobs in the order of queueing. */
export class RunnerPool {
  readonly #world: World;
  readonly #options: PoolOptions;
  readonly #waiters = new Set<Waiter>();
  /** Running jobs, and whatever may still queue one. */
  readonly #busy = new Set<Promise<unknown>>();
  readonly #running = new Map<Job, Run>();
  /** The jobs that take up a runner. A job that a caller stopped at takes none, or no other job could act on it. */
  readonly #seated = new Set<Job>();
  /** The jobs that wait for something which only a caller can bring about. The pool does not wait for them. */
  readonly #parked = new Set<Job>();
  #queue: Assignment[] = [];
  #closed = false;

  constructor(world: World, options: PoolOptions) {
    this.#world = world;
    this.#options = options;
  }

  add(assignment: Assignment): void {
    this.#queue.push(assignment);
    this.waitFor(Promise.resolve());
  }

  waitFor(work: Promise<unknown>): void {
    const watched = work
      .catch((error) => this.#world.unmodelled.add(`The simulator failed: ${describeError(error)}`))
      .then(() => {
        this.#busy.delete(watched);
        this.#pump();
      });
    this.#busy.add(watched);
  }

  park(job: Job): void {
    this.#parked.add(job);
    this.#seated.delete(job);
    this.#pump();
  }

  get isWaiting(): boolean {
    return [...this.#running.keys()].some((job) => this.#parked.has(job));
  }

  /**
   * Releases the parked jobs, since what they wait for may have happened. One that is still blocked is parked again.
   */
  unpark(): void {
    for (const job of this.#running.keys()) job.wasBlocked = false;
    this.#parked.clear();
  }

  runUntil(goal: Goal): Promise<boolean> {
    const { signal } = goal;
    if (signal?.aborted) return Promise.resolve(false);
    const stop = (): boolean => this.#settle((waiter) => waiter.signal === signal);
    signal?.addEventListener('abort', stop);
    for (const job of this.#excepted(goal)) this.#seated.delete(job);
    return new Promise<boolean>((resolve, reject) => {
      this.#waiters.add({ ...goal, started: 0, resolve, reject });
      this.waitFor(this.#world.exclusively(() => undefined));
    }).finally(() => signal?.removeEventListener('abort', stop));
  }

  #excepted({ except }: Goal): Job[] {
    return [...this.#running].flatMap(([job, run]) =>
      (run.id === except || this.#parked.has(job)) && !job.cancellation.signal.aborted ? job : [],
    );
  }

  /**
   * Whether a caller waits for the end of a running job. No job starts meanwhile, so that what it dispatches is still
   * queued when the caller acts.
   */
  #isAwaitedRunning(): boolean {
    return [...this.#waiters].some(({ job: wanted, moment = 'ended', except }) =>
      [...this.#running].some(
        ([job, run]) =>
          moment === 'ended' && run.id !== except && !this.#parked.has(job) && jobKey(run, job) === wanted,
      ),
    );
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const job of this.#running.keys()) {
      job.termination.abort();
      job.cancellation.abort();
    }
    while (this.#busy.size > 0) await Promise.all(this.#busy);
  }

  #settle(isOver: (waiter: Waiter) => boolean, fault?: (waiter: Waiter) => string | undefined): boolean {
    const over = [...this.#waiters].filter(isOver);
    for (const waiter of over) {
      this.#waiters.delete(waiter);
      const message = fault?.(waiter);
      if (message) waiter.reject(new Error(message));
      else waiter.resolve(!fault && !waiter.signal?.aborted);
    }
    return over.length > 0;
  }

  #pump(): void {
    const { automatic, parallel } = this.#options;
    this.#queue = this.#queue.filter(({ job }) => job.status === 'queued' && !this.#closed);
    while (this.#queue[0] && this.#seated.size < parallel && !this.#isAwaitedRunning()) {
      const next = jobKey(this.#queue[0].run, this.#queue[0].job);
      this.#settle(
        ({ started, maxJobs = MAX_JOBS }) => started >= maxJobs,
        ({ started }) =>
          `The workflows are still busy after ${started} jobs, with ${next} next. They may be in a loop.`,
      );
      const assignment = (automatic || this.#waiters.size > 0) && this.#queue.shift();
      if (!assignment) break;
      this.waitFor(this.#execute(assignment));
    }
    if (this.#queue.length > 0) return;
    this.#settle(
      (waiter) => this.#busy.size <= this.#excepted(waiter).length,
      ({ job, optional }) => (job && !optional ? `Every run has ended, and the job ${job} did not run.` : undefined),
    );
  }

  async #execute({ run, job, onStart, onEnd }: Assignment): Promise<void> {
    const reached = (now: Goal['moment']): boolean =>
      this.#settle(({ job: wanted, moment = 'ended' }) => wanted === jobKey(run, job) && moment === now);
    for (const waiter of this.#waiters) waiter.started += 1;
    this.#world.clock.advance(SECOND);
    this.#running.set(job, run);
    onStart();
    if (!reached('started')) this.#seated.add(job);
    const began = performance.now();
    const outcome = await this.#options.execute(run, job).catch((error): Outcome => {
      job.log.push(`##[error]${this.#world.explain(error)}`);
      return 'failure';
    });
    job.durationMs = Math.round(performance.now() - began);
    this.#world.clock.advance(SECOND);
    this.#running.delete(job);
    this.#seated.delete(job);
    onEnd(outcome);
    reached('ended');
  }
}
