/** Runs the tests on versions of a change, within a budget of time. */

import { delimiter, join } from 'node:path';
import type { CheckJob } from '@open-autonomy/core';
import { logExcerpt, redact } from '@open-autonomy/gates';
import type { Failure } from '@open-autonomy/runtime';
import { type FileVersions, listSetup, type Proving, runCommand } from '@open-autonomy/runtime';
import { findErrorLine, lacksName } from '../reports/report.ts';
import { type Plan, readReport, type Step } from './plan.ts';

export interface Outcome {
  /** `broken`: it did not build or load, or failed outside any test. That shows nothing. */
  state: 'passed' | 'failed' | 'broken' | 'hung';
  failures: Failure[];
  /** Whether a part of the tests did not load, even if others failed. */
  isPartial: boolean;
  ran: number | undefined;
  log: string;
}

/** `changed`: only the changed files of tests, where the runner can do that. */
export type Scope = 'changed' | 'whole';

/** How many runs of the whole suite are not charged to the budget of time. */
const WHOLE_RUNS = 3;
/** A run that takes this much longer than the change's own has hung. */
const PATIENCE = { times: 3, extraMs: 10_000 };

export class Suite {
  /** Set once it is known that `ci.setup` builds or installs the project itself. */
  setsUpEachTime = false;
  readonly #steps: Record<Scope, Step[]>;
  readonly #milliseconds: Record<Scope, number>;
  #wholeRuns = 0;
  #spent = 0;
  readonly #proving: Omit<Proving, 'base'>;
  readonly plan: Plan;

  constructor(proving: Omit<Proving, 'base'>, plan: Plan) {
    this.#proving = proving;
    this.plan = plan;
    this.#steps = { whole: plan.steps, changed: plan.steps };
    this.#milliseconds = { whole: plan.milliseconds, changed: plan.milliseconds };
  }

  get isNarrowed(): boolean {
    return this.#steps.changed !== this.#steps.whole;
  }

  /** Whether a run that no rule demands still leaves time for many others. */
  get hasTimeToSpare(): boolean {
    return 10 * this.#milliseconds.whole < this.#proving.policy.proof.minutes * 60_000;
  }

  /** Uses these steps for `changed` from now on, if tests run with them on this version. */
  async narrow(steps: Step[], versions: FileVersions): Promise<Outcome | undefined> {
    this.#steps.changed = steps;
    const began = performance.now();
    const outcome = await this.#run('changed', versions);
    if (outcome.ran && (outcome.state === 'passed' || outcome.state === 'failed')) {
      this.#milliseconds.changed = performance.now() - began;
      return outcome;
    }
    this.#steps.changed = this.#steps.whole;
    return undefined;
  }

  /** Runs the tests on these versions. Gives undefined when there is no time for that. */
  async run(wanted: Scope, versions: FileVersions): Promise<Outcome | undefined> {
    const scope = this.isNarrowed ? wanted : 'whole';
    const { policy, deadline, signal } = this.#proving;
    const isFree = scope === 'whole' && this.#wholeRuns < WHOLE_RUNS;
    const needed = this.#milliseconds[scope];
    if (signal.aborted || performance.now() + needed > deadline) return undefined;
    if (!isFree && this.#spent + needed > policy.proof.minutes * 60_000) return undefined;
    const began = performance.now();
    const outcome = await this.#run(scope, versions);
    if (isFree) this.#wholeRuns += 1;
    else this.#spent += performance.now() - began;
    // Give no outcome where the job ran out of time, since that does not show that the tests hung.
    return outcome.state === 'hung' && (signal.aborted || performance.now() >= deadline - 100) ? undefined : outcome;
  }

  get hasSetup(): boolean {
    return (
      listSetup(
        this.#proving.policy,
        this.plan.steps.map(({ job }) => job),
      ).length > 0
    );
  }

  /**
   * Learns whether the set-up must run each time to fill a service, as a migration does. Without it every run would
   * fail, and pass for a test that noticed.
   */
  async learnWhatServicesNeed(): Promise<void> {
    if (this.setsUpEachTime || !this.hasSetup || !this.plan.steps.some(({ job }) => job.services.length > 0)) return;
    this.setsUpEachTime = (await this.#run('whole', new Map())).state !== 'passed';
  }

  /** Gives the job its own tree with these versions, and clean services. Says why, if it could not be set up. */
  async #enter(job: CheckJob, versions: FileVersions): Promise<string | undefined> {
    const { workspace, sandbox, head, policy, secrets, deadline } = this.#proving;
    await workspace.switchTo(job.name);
    await workspace.layOut(head, versions);
    await sandbox.useServices(job.services);
    for (const [command, place] of this.setsUpEachTime ? listSetup(policy, [job]) : []) {
      const { exitCode, output } = await runCommand(this.#proving, command, deadline, place);
      if (exitCode !== 0) return redact(logExcerpt(output), secrets);
    }
    return undefined;
  }

  async #run(scope: Scope, versions: FileVersions): Promise<Outcome> {
    const { workspace, secrets, deadline, env } = this.#proving;
    let patience = PATIENCE.times * this.#milliseconds[scope] + PATIENCE.extraMs;
    let ran: number | undefined;
    let entered: CheckJob | undefined;
    for (const { job, command, kind } of this.#steps[scope]) {
      const unprepared = job === entered ? undefined : await this.#enter(job, versions);
      if (unprepared !== undefined) return { state: 'broken', failures: [], isPartial: true, ran, log: unprepared };
      entered = job;
      // A script of package.json that was spelt out needs the programs that its package manager would find.
      const programs = [job.folder, '.'].map((folder) => join(workspace.folder, folder, 'node_modules/.bin'));
      const runner = { ...this.#proving, env: { ...env, PATH: [...programs, env.PATH].join(delimiter) } };
      const began = performance.now();
      const run = await runCommand(runner, command, Math.min(deadline, began + patience), job);
      patience -= performance.now() - began;
      const report = kind === 'build' ? undefined : readReport(workspace.folder, run);
      if (report?.ran) ran = (ran ?? 0) + report.ran;
      if (run.exitCode === 0) continue;
      const output = redact(run.output.slice(-64_000), secrets);
      const isPlainFailure = kind === 'plain' && !report?.ran && !lacksName(output);
      const failures = isPlainFailure
        ? [{ name: command, message: findErrorLine(output.replace(/^# /gm, '')) }]
        : (report?.failures ?? []);
      const state = run.exitCode === undefined ? 'hung' : failures.length > 0 ? 'failed' : 'broken';
      return {
        state,
        failures,
        isPartial: state === 'broken' || (!isPlainFailure && !!report?.isBroken),
        ran,
        log: `$ ${command}\n${logExcerpt(output)}`,
      };
    }
    return { state: 'passed', failures: [], isPartial: false, ran, log: '' };
  }
}
