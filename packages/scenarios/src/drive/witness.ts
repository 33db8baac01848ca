import { type Installation, loadInstallation, UserError } from '@open-autonomy/core';
import { type Decision, decisionReader, LOG_BRANCH, toKind } from '../decisions.ts';
import type { Conditions, Evidence } from '../invariants/evidence.ts';
import type { ModelRun } from '../model/stage.ts';
import type { Moment } from '../result.ts';
import type { Hosting } from '../stage/hosting.ts';
import { type Job, readRunId } from '../state.ts';
import type { JobObserver } from '../substrate.ts';

const ERROR_LINE = /^##\[error\](?!Process completed with exit code)(.*)$/gm;

type Unstamped<M> = M extends unknown ? Omit<M, 'elapsed_ms'> : never;

export interface Listeners {
  /** Leaves decisions out of the timeline, which saves two git processes a job. */
  briefTimeline?: boolean | undefined;
  onMoment?: ((moment: Moment) => void) | undefined;
  onLog?: ((job: string, line: string) => void) | undefined;
}

/** The raw facts of one moment. Reading the policy can wait, since git keeps it. */
interface Circumstances {
  tip: string;
  variables: Record<string, string>;
  labels: Map<number, string[]>;
}

/** Watches a simulation from outside: it keeps the timeline, and what the invariants need to know of past moments. */
export class Witness implements JobObserver {
  readonly timeline: Moment[] = [];
  readonly decisionsAt: (commit: string | undefined) => Decision[];
  readonly #hosting: Hosting;
  readonly #listeners: Listeners;
  readonly #began: number;
  readonly #runStarts = new Map<string, Circumstances>();
  readonly #modelStarts = new Map<ModelRun, Circumstances>();
  readonly #shown = new Set<Decision>();
  readonly #installations = new Map<string, Promise<Installation | undefined>>();
  #shownLog: string | undefined;

  constructor(hosting: Hosting, began: number, listeners: Listeners) {
    this.#hosting = hosting;
    this.#began = began;
    this.#listeners = listeners;
    this.decisionsAt = decisionReader(hosting.git);
  }

  get elapsed(): number {
    return Math.round(performance.now() - this.#began);
  }

  note(unstamped: Unstamped<Moment>): void {
    const moment = { elapsed_ms: this.elapsed, ...unstamped };
    this.timeline.push(moment);
    this.#listeners.onMoment?.(moment);
  }

  noteDecisions(): void {
    const tip = this.#hosting.tip(LOG_BRANCH);
    if (tip === this.#shownLog || this.#listeners.briefTimeline) return;
    this.#shownLog = tip;
    for (const record of this.decisionsAt(tip).filter((candidate) => !this.#shown.has(candidate))) {
      this.#shown.add(record);
      this.note({ kind: 'decision', name: toKind(record), item: record.issue, reason: record.reason });
    }
  }

  runStarted(run: string, variables?: Record<string, string>): void {
    this.#runStarts.set(readRunId(run), this.#circumstances(variables));
  }

  jobEnded(name: string, { conclusion, durationMs, apiRequests, log }: Job): void {
    if (conclusion === 'skipped') return;
    const errors = [...log.matchAll(ERROR_LINE)].map(([, message = '']) => message);
    this.note({
      kind: 'job',
      name,
      conclusion: conclusion ?? 'pending',
      duration_ms: Math.round(durationMs),
      api_requests: apiRequests,
      errors: conclusion === 'success' ? [] : errors,
    });
    this.noteDecisions();
  }

  logged(name: string, line: string): void {
    this.#listeners.onLog?.(name, line);
  }

  modelAsked(run: ModelRun): void {
    if (this.#modelStarts.has(run)) return;
    this.#modelStarts.set(run, this.#circumstances());
    this.note({ kind: 'model', agent: run.agent, item: run.item });
  }

  /** Undefined while it is missing or broken. */
  installationAt(commit: string, variables: Record<string, string> = {}): Promise<Installation | undefined> {
    const key = JSON.stringify([commit, variables]);
    const installation =
      this.#installations.get(key) ??
      loadInstallation((path) => this.#hosting.git.file(commit, path), variables).catch((error: unknown) => {
        if (error instanceof UserError) return undefined;
        throw error;
      });
    this.#installations.set(key, installation);
    return installation;
  }

  /** A run whose start or first request nobody saw is judged on the other moment. */
  modelStarts(runs: ModelRun[]): Promise<Evidence['modelStarts']> {
    const starts = runs.map(async (run) => {
      const asked = this.#modelStarts.get(run);
      const before = this.#runStarts.get(readRunId(run.run)) ?? asked ?? this.#circumstances();
      return { run, before: await this.#conditions(before), during: await this.#conditions(asked ?? before) };
    });
    return Promise.all(starts);
  }

  #circumstances(variables: Record<string, string> = this.#hosting.variables()): Circumstances {
    const tip = this.#hosting.tip(this.#hosting.address.defaultBranch) ?? '';
    return { tip, variables, labels: this.#hosting.labelsOfOpenItems() };
  }

  async #conditions({ tip, variables, labels }: Circumstances): Promise<Conditions> {
    const installation = await this.installationAt(tip, variables);
    const carriers = (label: string): number[] =>
      [...labels].filter(([, names]) => names.some((name) => name.toLowerCase() === label)).map(([item]) => item);
    return {
      installation,
      repoPaused: Boolean(installation?.policy.autonomy.paused) || carriers('agent-repo-paused').length > 0,
      pausedItems: carriers('agent-paused'),
    };
  }
}
