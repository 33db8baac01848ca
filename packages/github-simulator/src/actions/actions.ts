import { settleMerges } from '../hosting/merge-queue.ts';
import type { Caller } from '../model/access.ts';
import type { Run } from '../model/repository.ts';
import type { Job, Outcome } from '../model/runs.ts';
import type { RequestRecord, World } from '../model/world.ts';
import { isRecord } from '../rest/input.ts';
import { workflowEntry } from './catalogue.ts';
import { ConcurrencyGroups } from './concurrency.ts';
import { findJobStatus, listAncestors, runContexts } from './contexts.ts';
import { Scope } from './expressions.ts';
import { jobScope, newJob, prepareJob } from './jobs.ts';
import { expandMatrix } from './matrix.ts';
import type { RunnerPool } from './pool.ts';
import type { Seed } from './seeds.ts';
import { listFollowers, listSeeds } from './triggers.ts';
import { quoteList } from './workflow.ts';

/** Takes each run from its trigger to its conclusion. The pool executes the jobs. */
export class Actions {
  readonly #world: World;
  readonly #pool: RunnerPool;
  readonly #groups = new ConcurrencyGroups();
  readonly #jobs = new Map<number, Job>();

  constructor(world: World, pool: RunnerPool) {
    this.#world = world;
    this.#pool = pool;
    world.reactors.add(async (activity) => {
      for (const seed of await listSeeds(world, activity)) this.start(seed);
    });
  }

  start({ act, file, held, ...seed }: Seed): Run {
    const { repository, by } = act;
    const now = this.#world.clock.stamp();
    const run: Run = {
      id: this.#world.nextId(),
      number: ++workflowEntry(act, file.path).runs,
      repository,
      path: file.path,
      workflow: file.workflow,
      title: file.workflow?.name ?? file.path,
      ...{ actor: by.user, triggeringActor: by.user, byToken: by.grant !== undefined },
      ...{ headSha: seed.sha, headBranch: seed.ref.replace(/^refs\/[^/]+\//, '') },
      ...{ depth: 0, fromFork: false, pull: undefined, inputs: {}, variables: {} },
      ...{ attempt: 1, status: 'pending', conclusion: null, cancelled: false, jobs: [], earlierAttempts: [] },
      ...{ createdAt: now, startedAt: now, updatedAt: now },
      ...seed,
    };
    repository.runs.push(run);
    if (file.error) run.error = file.error;
    if (file.error || held) this.#update(run, 'completed', file.error ? 'startup_failure' : 'action_required');
    else this.#begin(run, []);
    return run;
  }

  approve(run: Run, by: Caller): void {
    Object.assign(run, { triggeringActor: by.user, byToken: false });
    this.#begin(run, []);
  }

  /** The chosen jobs run again, with all that need them. The others keep their results and outputs. */
  rerun(run: Run, by: Caller, isChosen: (job: Job) => boolean): void {
    const chosen = new Set(run.jobs.filter(isChosen).map(({ id }) => id));
    const kept = run.jobs.filter(({ id }) => ![id, ...listAncestors(run, id)].some((other) => chosen.has(other)));
    run.earlierAttempts.push({ attempt: run.attempt, conclusion: run.conclusion, jobs: run.jobs });
    Object.assign(run, { attempt: run.attempt + 1, triggeringActor: by.user, byToken: by.grant !== undefined });
    this.#begin(run, kept);
  }

  /** Cancels a run. A job whose `if:` still holds, as with `always()`, goes on unless `force` is set. */
  cancel(run: Run, force: boolean = false): void {
    if (run.status === 'completed') return;
    run.cancelled = true;
    if (run.status === 'pending') {
      this.#finish(run, 'cancelled');
      return;
    }
    // Waiting jobs come first, so that the end of one job does not queue another that is about to be cancelled.
    const waitingFirst = run.jobs.toSorted((a, b) => Number(b.status === 'waiting') - Number(a.status === 'waiting'));
    for (const job of waitingFirst) {
      if (force || (job.status !== 'waiting' && job.status !== 'completed' && !this.#holds(run, job)))
        this.#stop(run, job);
    }
  }

  countRequest({ jobNumber }: RequestRecord): void {
    const job = this.#jobs.get(jobNumber ?? 0);
    if (job) job.apiRequests += 1;
  }

  /**
   * Parks a job that is waiting for GitHub: one that asks for the rate limit after an outage, or twice in a row under a
   * limit.
   */
  noteRequest({ jobNumber, path }: RequestRecord, hindrance: 'outage' | 'limit' | undefined): void {
    const job = this.#jobs.get(jobNumber ?? 0);
    if (!job) return;
    const asks = path === '/rate_limit';
    if (asks && (job.wasBlocked || (job.hasJustAsked && hindrance))) this.#pool.park(job);
    job.wasBlocked ||= hindrance === 'outage';
    job.hasJustAsked = asks;
  }

  #update(run: Run, status: Run['status'], conclusion: Run['conclusion'] = null): void {
    Object.assign(run, { status, conclusion, updatedAt: this.#world.clock.stamp() });
    this.#world.emit({ type: 'run', run });
  }

  #updateJob(run: Run, job: Job, status: Job['status']): void {
    job.status = status;
    this.#world.emit({ type: 'job', run, job });
  }

  #notifyFollowers(run: Run, action: string): void {
    const seeds = listFollowers(this.#world, run, action);
    this.#pool.waitFor(seeds.then((all) => all.map((seed) => this.start(seed))));
  }

  #begin(run: Run, kept: Job[]): void {
    const world = this.#world;
    const variables = Object.fromEntries(run.repository.variables);
    Object.assign(run, { variables, cancelled: false, jobs: [], startedAt: world.clock.stamp() });
    const scope = new Scope(runContexts(world, run));
    let concurrency: unknown;
    try {
      run.title = scope.text(run.workflow?.['run-name']).trim() || run.title;
      concurrency = scope.value(run.workflow?.concurrency);
    } catch (error) {
      run.error = world.explain(error);
      this.#finish(run, 'startup_failure');
      return;
    }
    Object.assign(run, { status: 'pending', conclusion: null });
    if (run.attempt === 1) this.#notifyFollowers(run, 'requested');
    const start = (): void => {
      run.jobs = Object.entries(run.workflow?.jobs ?? {}).flatMap(([id, definition]) =>
        kept.some((job) => job.id === id) ? kept.filter((job) => job.id === id) : [newJob(world, id, definition)],
      );
      this.#update(run, 'queued');
      this.#advance(run);
    };
    this.#groups.enter(run.repository, concurrency, { subject: run, start, cancel: () => this.cancel(run) });
    if (run.status === 'pending') this.#update(run, 'pending');
  }

  #holds(run: Run, job: Job): boolean {
    return jobScope(this.#world, run, job).holds(job.definition.if, findJobStatus(run, job));
  }

  #advance(run: Run): void {
    const isDone = (id: string): boolean => run.jobs.every((job) => job.id !== id || job.status === 'completed');
    for (const job of [...run.jobs]) {
      if (job.status === 'waiting' && run.jobs.includes(job) && quoteList(job.definition.needs).every(isDone)) {
        this.#failingJob(run, job, () => this.#release(run, job));
      }
    }
    if (run.status === 'completed' || run.jobs.some((job) => job.status !== 'completed')) return;
    const has = (outcome: Outcome): boolean => run.jobs.some((job) => job.conclusion === outcome && !job.excused);
    const worst = (['failure', 'cancelled'] as const).find(has);
    const ranNothing = run.jobs.every((job) => job.conclusion === 'skipped');
    this.#finish(run, run.cancelled ? 'cancelled' : (worst ?? (ranNothing ? 'skipped' : 'success')));
  }

  /** A fault in an expression or setting fails the job that has it. */
  #failingJob(run: Run, job: Job, action: () => void): void {
    try {
      action();
    } catch (error) {
      job.log.push(`##[error]${this.#world.explain(error)}`);
      this.#complete(run, job, 'failure');
    }
  }

  #release(run: Run, job: Job): void {
    if (!this.#holds(run, job)) {
      this.#complete(run, job, run.cancelled ? 'cancelled' : 'skipped');
      return;
    }
    const strategy = this.#strategyOf(run, job);
    const rows = strategy.matrix === undefined ? undefined : expandMatrix(strategy.matrix);
    const jobs = rows?.map((row) => newJob(this.#world, job.id, job.definition, row)) ?? [job];
    for (const one of jobs) one.status = 'pending';
    run.jobs.splice(run.jobs.indexOf(job), 1, ...jobs);
    for (const one of jobs) if (one.status === 'pending') this.#failingJob(run, one, () => this.#queue(run, one));
  }

  #strategyOf(run: Run, job: Job): Record<string, unknown> {
    const strategy = jobScope(this.#world, run, job).value(job.definition.strategy);
    return isRecord(strategy) ? strategy : {};
  }

  #queue(run: Run, job: Job): void {
    const scope = jobScope(this.#world, run, job);
    prepareJob(this.#world, run, job, scope);
    const mayFail = scope.value(job.definition['continue-on-error']) === true;
    this.#jobs.set(job.number, job);
    const onStart = (): void => {
      job.startedAt = this.#world.clock.stamp();
      if (run.status === 'queued') {
        this.#update(run, 'in_progress');
        this.#notifyFollowers(run, 'in_progress');
      }
      this.#updateJob(run, job, 'in_progress');
    };
    const onEnd = (outcome: Outcome): void => {
      job.excused = mayFail && outcome === 'failure';
      this.#complete(run, job, outcome);
    };
    const start = (): void => {
      this.#updateJob(run, job, 'queued');
      this.#pool.add({ run, job, onStart, onEnd });
    };
    const contender = { subject: job, start, cancel: () => this.#stop(run, job) };
    this.#groups.enter(run.repository, scope.value(job.definition.concurrency), contender);
  }

  #stop(run: Run, job: Job): void {
    if (job.status === 'in_progress') job.cancellation.abort();
    else this.#complete(run, job, 'cancelled');
  }

  #complete(run: Run, job: Job, conclusion: Outcome): void {
    if (job.status === 'completed') return;
    Object.assign(job, { conclusion, completedAt: this.#world.clock.stamp() });
    this.#updateJob(run, job, 'completed');
    this.#groups.leave(job);
    if (job.matrix && conclusion === 'failure' && !job.excused && this.#strategyOf(run, job)['fail-fast'] !== false) {
      for (const sibling of run.jobs) if (sibling.id === job.id) this.#stop(run, sibling);
    }
    this.#pool.waitFor(this.#world.exclusively(() => settleMerges(this.#world)));
    this.#advance(run);
  }

  #finish(run: Run, conclusion: Run['conclusion']): void {
    this.#update(run, 'completed', conclusion);
    this.#groups.leave(run);
    this.#notifyFollowers(run, 'completed');
  }
}
