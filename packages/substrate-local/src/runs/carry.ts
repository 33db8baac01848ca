/** The life of one run: admit, its own process, apply. It goes on from whatever step a dead scheduler had reached. */

import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  checksJobMinutes,
  describeError,
  findAgent,
  listRegistrySecrets,
  makeScratch,
  removeScratch,
  shareScratch,
} from '@open-autonomy/core';
import { oneLine } from '@open-autonomy/gates';
import {
  admit,
  apply,
  endTree,
  freezeTree,
  isAlive,
  isOutage,
  type JobOutcome,
  OUTCOME_FILE,
  openLogView,
  readOutcome,
  report,
  thawTree,
} from '@open-autonomy/runtime';
import { fetchIntoSource, findSource } from '../ports.ts';
import type { StepEvent } from '../scheduler/settings.ts';
import type { StepRunner } from '../scheduler/step-runner.ts';
import { pickOutsideVariables } from './environment.ts';
import { startJobProcess } from './job-process.ts';
import { type AgentJob, type ChecksJob, OUTPUT_FILE, type Progress, type StoredJob } from './local-runner.ts';
import type { EndStatus } from './run-store.ts';
import { offerToRun, type RunOrder, SAVING_MS } from './serve-job.ts';

/** How long a run's process may outlast its agent's timeout, to set up and to save what happened. */
const SPARE_MINUTES = 20;
/** Time for a run to end its own agent, and save its work. */
const GRACE_MS = 5000;
const WISH_MS = 100;
const INTERRUPTED = 'The scheduler was stopped while it ran.';

type End = [status: EndStatus, detail: string];

const STATUS: Record<JobOutcome, EndStatus> = { success: 'done', failure: 'failed', cancelled: 'cancelled' };

class RunExecutor {
  readonly #stepRunner: StepRunner;
  readonly #stored: StoredJob;
  readonly #halt: AbortSignal;
  #progress: Progress | undefined;

  constructor(stepRunner: StepRunner, stored: StoredJob, halt: AbortSignal) {
    this.#stepRunner = stepRunner;
    this.#stored = stored;
    this.#halt = halt;
    this.#progress = stored.progress;
  }

  #note(change: Partial<Progress> & Pick<Progress, 'step'>): void {
    this.#progress = { since: new Date().toISOString(), ...this.#progress, ...change };
    this.#stepRunner.store.setProgress(this.#stored.id, this.#progress);
  }

  #event(step: StepEvent['step']): StepEvent {
    const { id, request } = this.#stored;
    return { run: id, of: request.kind === 'agent' ? request.agent : 'checks', step };
  }

  #wish(): StoredJob['wish'] {
    return this.#stepRunner.store.get(this.#stored.id)?.wish;
  }

  async clearUp(): Promise<void> {
    const { process: left, scratch } = this.#progress ?? {};
    // Wait for a process whose scheduler was killed, because it is saving its work.
    const deadline = performance.now() + SAVING_MS;
    while (left && isAlive(left) && performance.now() < deadline) await sleep(WISH_MS);
    if (left) await endTree(left, GRACE_MS);

    if (scratch) removeScratch(scratch);
  }

  /** Does the job in a process of its own. Undefined when the scheduler is stopping. */
  async #inProcess(ticket: string | undefined): Promise<JobOutcome | undefined> {
    const { id, folder, request: job } = this.#stored;
    const { settings, ports, store } = this.#stepRunner;
    const { backend, worker } = settings;
    if (this.#halt.aborted) return undefined;
    if (this.#wish() === 'cancelled') return 'cancelled';
    const { installation } = await this.#stepRunner.base();
    const scratch = makeScratch();
    this.#note({ step: 'work', scratch });

    const { self, defaultBranch, wording } = backend.host;
    const places = { source: findSource(backend), checkout: join(scratch, 'checkout'), folder };
    const order: RunOrder = {
      id,
      job,
      admission: this.#progress?.admission,
      ticket,
      installation,
      secrets: [
        ...settings.handedValues,
        ...listRegistrySecrets(installation.policy).flatMap((name) => settings.variables[name] || []),
      ],
      outside: { clone: settings.clone, variables: pickOutsideVariables(settings.variables, installation.policy) },
      self,
      defaultBranch,
      wording,
      ...places,
    };
    const offer = offerToRun({
      ...ports,
      budgets: settings.budgetsFor(id, (other) => store.locateFolder(other)),
      order: async () => order,
      fetch: (commits) => fetchIntoSource(backend, commits),
    });
    const child = await startJobProcess(
      { ...worker, env: { ...worker.env, TMPDIR: scratch } },
      offer,
      scratch,
      join(folder, OUTPUT_FILE),
    );
    shareScratch(scratch, child.process.pid);
    this.#note({ step: 'work', process: child.process });

    const minutes =
      job.kind === 'agent'
        ? (findAgent(installation.profile, job.agent)?.timeoutMinutes ?? 0) + SPARE_MINUTES
        : checksJobMinutes(installation.checksMinutes);
    let deadline = performance.now() + minutes * 60_000;
    let frozen = false;
    let watchedAt = performance.now();
    let ended: 'cancelled' | 'interrupted' | undefined;
    const watch = setInterval(() => {
      const wish = this.#wish();
      if (frozen) deadline += performance.now() - watchedAt;
      watchedAt = performance.now();
      if (wish === 'cancelled' || performance.now() > deadline) ended = 'cancelled';
      else if (this.#halt.aborted) ended = 'interrupted';
      if (ended) {
        clearInterval(watch);
        void endTree(child.process, GRACE_MS);
      } else if (frozen !== (wish === 'paused')) {
        frozen = !frozen;
        (frozen ? freezeTree : thawTree)(child.process);
      }
    }, WISH_MS);
    const exitCode = await child.exitCode;
    clearInterval(watch);
    await this.clearUp();
    if (ended === 'cancelled') return ended;
    return exitCode === 0 ? 'success' : this.#halt.aborted ? undefined : 'failure';
  }

  /**
   * The outcome of an interrupted run. Finished work counts, and any other is a failure that uses no attempt, which the
   * gates repeat once.
   */
  async #cutShort(): Promise<JobOutcome> {
    const { folder } = this.#stored;
    if (this.#wish() === 'cancelled') return 'cancelled';
    const left = readOutcome(folder);
    if (left.ending === 'completed') return 'success';
    const isSaved = existsSync(join(folder, OUTCOME_FILE));
    const detail = isSaved ? INTERRUPTED : `${INTERRUPTED} Whatever it had changed could not be saved.`;
    const outcome = { ...left, ending: 'crashed', detail, blameless: true };
    await writeFile(join(folder, OUTCOME_FILE), JSON.stringify(outcome));
    return 'failure';
  }

  async #admit({ agent, item, params, start }: AgentJob): Promise<{ ticket: string | undefined } | End> {
    if (this.#progress) {
      // The last scheduler died in this step. If the admission is on record, its ticket is lost.
      const { index } = await openLogView(this.#stepRunner.ports.log);
      const run = index.runs.find((active) => active.run.id === this.#stored.id);
      if (run)
        this.#note({
          step: 'apply',
          admission: { id: run.admission, item: run.item },
          outcome: await this.#cutShort(),
        });
      if (run) return { ticket: undefined };
    }
    if (this.#wish() === 'cancelled') return ['cancelled', 'It was cancelled before it started.'];
    this.#note({ step: 'admit' });
    let lastWord = '';
    const admitted = await this.#stepRunner.step(this.#event('admit'), (services) => {
      const say = (line: string): void => {
        lastWord = line;
        services.say(line);
      };
      return admit({ ...services, say }, agent, { ...start, item, params });
    });
    if (!admitted) return ['done', lastWord];
    this.#note({ step: 'work', admission: admitted.admission });
    return admitted;
  }

  async agent(job: AgentJob): Promise<End> {
    const { folder } = this.#stored;
    if (this.#progress?.step === 'work') this.#note({ step: 'apply', outcome: await this.#cutShort() });
    const entry = this.#progress?.admission ? undefined : await this.#admit(job);
    if (Array.isArray(entry)) return entry;
    if (this.#progress?.step === 'work') {
      const outcome = await this.#stepRunner
        .around(this.#event('work'), () => this.#inProcess(entry?.ticket))
        .catch((error: unknown) => {
          this.#stepRunner.say(`${job.agent} could not be started: ${describeError(error)}`);
          return 'failure' as const;
        });
      this.#note({ step: 'apply', outcome: outcome ?? (await this.#cutShort()) });
    }
    const { admission, outcome = 'failure' } = this.#progress ?? {};
    if (admission)
      await this.#stepRunner.step(this.#event('apply'), (services) =>
        apply(services, job.agent, admission, folder, outcome),
      );
    const { ending, detail } = readOutcome(folder);
    if (ending === 'unprepared') return ['failed', 'It did not start, because `ci.setup` fails.'];
    return [
      STATUS[outcome],
      outcome === 'cancelled' ? 'It was cancelled.' : oneLine(ending === 'completed' ? 'It finished.' : detail, 500),
    ];
  }

  /** Runs the checks and reports them. They cost nothing to repeat, so those that were cut short stay in the queue. */
  async checks({ item, sha }: ChecksJob): Promise<End | undefined> {
    const outcome =
      this.#progress?.outcome ??
      (await this.#stepRunner.around(this.#event('verify'), () => this.#inProcess(undefined)));
    if (outcome === undefined) return undefined;
    this.#note({ step: 'apply', outcome });
    await this.#stepRunner.step(this.#event('report'), (services) =>
      report(services, item, sha, this.#stored.folder, outcome),
    );
    return [
      STATUS[outcome],
      { success: 'They passed.', failure: 'They failed.', cancelled: 'They were cancelled.' }[outcome],
    ];
  }
}

/**
 * Once `halt` fires, the run's process is ended. A step that throws fails the run, and a sweep then tidies its record.
 * A result that an outage kept from being recorded stays in the queue.
 */
export async function carryOut(stepRunner: StepRunner, stored: StoredJob, halt: AbortSignal): Promise<void> {
  const executor = new RunExecutor(stepRunner, stored, halt);
  const { id, request } = stored;
  try {
    await executor.clearUp();
    const end = await (request.kind === 'agent' ? executor.agent(request) : executor.checks(request));
    if (end) stepRunner.store.end(id, ...end);
  } catch (error) {
    const hasResult = stepRunner.store.get(id)?.progress?.step === 'apply';
    if (!(hasResult && isOutage(error))) stepRunner.store.end(id, 'failed', describeError(error));
    throw error;
  }
}
