/** The goal loop. It chooses what to work on and when to stop. The gates decide what lands. */

import { existsSync } from 'node:fs';
import { plural, UserError } from '@open-autonomy/core';
import { logExcerpt, shortSha } from '@open-autonomy/gates';
import { computeFitness, findGaps, type Reading } from '../rules/fitness.ts';
import { GOALS_FILE } from '../rules/goals-file.ts';
import { PROGRAM_FILE } from '../rules/program-file.ts';
import type { GoalFiles } from '../steps/measure.ts';
import type { CycleEnd, CycleHistory, CycleOutcome, CycleStart, Snapshot } from './history.ts';

const WATCH_MS = 250;
const HEARTBEAT_MS = 5000;

export interface Measurement {
  commit: string;
  goalFiles: GoalFiles;
  readings: Reading[];
}

export interface Experiment {
  task: number;
  outcome: CycleOutcome;
  reason: string;
}

/** What the loop works with. Each method returns early, or throws, once the signal has fired. */
export interface Experiments {
  /** Finishes what is under way, such as a change that was approved since the last run. */
  catchUp(signal: AbortSignal): Promise<void>;
  /** All goals, on the tip of the default branch. */
  measure(signal: AbortSignal): Promise<Measurement>;
  /** Gives each gap its task. The tasks that can be worked on are in `ready`, by goal. The rest say why not. */
  plan(measurement: Measurement): Promise<{ ready: Map<string, number>; parked: Map<string, string> }>;
  /** Takes the task through develop, checks and review, from wherever it stands. */
  attempt(task: number, maxMinutes: number, signal: AbortSignal): Promise<Experiment>;
}

export type StopReason = 'met' | 'waiting' | 'max-cycles' | 'max-failures' | 'kill-switch' | 'interrupted';

export interface Evolution {
  stopped: StopReason;
  reason: string;
  cycles: CycleEnd[];
  /** The last measurement. */
  last: Snapshot | undefined;
}

export interface LoopSettings {
  experiments: Experiments;
  history: CycleHistory;
  maxCycles: number | undefined;
  signal: AbortSignal;
  tell(line: string): void;
}

export function takeSnapshot({ commit, readings }: Measurement): Snapshot {
  return {
    commit,
    fitness: computeFitness(readings),
    goals: readings.map(({ id, weight, state }) => ({ id, weight, state })),
  };
}

/** Without an answer from every check, a regression could go unseen. */
export function requireAnswers({ commit, readings }: Measurement): void {
  if (readings.length === 0)
    throw new UserError(`${GOALS_FILE} has no goals. Add one with \`open-autonomy goals add\`.`);
  const broken = readings.find(({ state }) => state === 'broken');
  if (!broken) return;
  const fix = `Checks run in a fresh checkout: list what that needs under "Setup commands" in ${PROGRAM_FILE}, or see \`open-autonomy goals prune\`.`;
  throw new UserError(
    `The goal ${broken.id} cannot be measured on ${shortSha(commit)}, so the loop stops.\n${logExcerpt(broken.output)}\n${fix}`,
  );
}

class Loop {
  readonly cycles: CycleEnd[] = [];
  last: Snapshot | undefined;
  doing = 'starting';
  readonly #settings: LoopSettings;

  constructor(settings: LoopSettings) {
    this.#settings = settings;
  }

  async run(): Promise<[StopReason, string]> {
    const { experiments, history, signal, tell } = this.#settings;
    const latest = history.read().at(-1);
    let count = latest?.cycle ?? 0;
    let now: Measurement;
    if (latest?.event === 'started') {
      tell(`Cycle ${count} goes on: ${latest.goal}, task #${latest.task}.`);
      now = await this.#finish(latest);
    } else {
      this.#begin('catching up');
      await experiments.catchUp(signal);
      now = await this.#measure();
    }

    for (;;) {
      const { program } = now.goalFiles;
      const { ready, parked } = await experiments.plan(now);
      const gaps = findGaps(now.readings);
      if (gaps.length === 0) return ['met', 'Every goal is met.'];
      const tried = new Set(this.cycles.filter(({ outcome }) => outcome !== 'kept').map(({ goal }) => goal));
      const gap = gaps.find(({ id }) => ready.has(id) && !tried.has(id));
      const task = gap && ready.get(gap.id);
      if (!gap || task === undefined) {
        const why = ({ id }: Reading): string | undefined =>
          parked.get(id) ?? this.cycles.findLast(({ goal }) => goal === id)?.reason;
        return [
          'waiting',
          ['Every goal that is not met waits for you.', ...gaps.map((one) => `${one.id}: ${why(one)}`)].join('\n'),
        ];
      }
      const cap = this.#settings.maxCycles ?? program.maxCycles;
      if (this.cycles.length >= cap) return ['max-cycles', `The cap of ${plural(cap, 'cycle')} is reached.`];
      const failures = this.cycles.length - 1 - this.cycles.findLastIndex(({ outcome }) => outcome !== 'refused');
      if (failures >= program.maxFailures) return ['max-failures', `${failures} experiment(s) in a row were refused.`];

      signal.throwIfAborted();
      count += 1;
      const at = new Date().toISOString();
      const start: CycleStart = {
        event: 'started',
        cycle: count,
        at,
        goal: gap.id,
        task,
        maxMinutes: program.maxMinutes,
        before: takeSnapshot(now),
      };
      history.append(start);
      tell(`Cycle ${count}: ${gap.id} (weight ${gap.weight}), task #${task}.`);
      now = await this.#finish(start);
    }
  }

  #begin(doing: string): void {
    this.#settings.signal.throwIfAborted();
    this.doing = doing;
    this.#settings.history.beat(doing);
  }

  async #measure(): Promise<Measurement> {
    this.#begin('measuring');
    const measurement = await this.#settings.experiments.measure(this.#settings.signal);
    requireAnswers(measurement);
    this.last = takeSnapshot(measurement);
    const met = measurement.readings.filter(({ state }) => state === 'passed').length;
    this.#settings.tell(
      `${met} of ${measurement.readings.length} goals are met on ${shortSha(this.last.commit)}: ${this.last.fitness}% by weight.`,
    );
    return measurement;
  }

  async #finish({ cycle, goal, task, maxMinutes, before }: CycleStart): Promise<Measurement> {
    const { experiments, history, signal, tell } = this.#settings;
    this.#begin(`cycle ${cycle}: ${goal}`);
    const experiment = await experiments.attempt(task, maxMinutes, signal);
    signal.throwIfAborted();
    tell(`Cycle ${cycle}, task #${task}: ${experiment.outcome}. ${experiment.reason}`);
    const measurement = await this.#measure();
    const after = takeSnapshot(measurement);
    const end: CycleEnd = { event: 'ended', cycle, at: new Date().toISOString(), goal, ...experiment, after };
    history.append(end);
    this.cycles.push(end);

    const passed = new Set(before.goals.filter(({ state }) => state === 'passed').map(({ id }) => id));
    const lost = findGaps(measurement.readings).find(({ id }) => passed.has(id) || id === goal);
    if (!lost || experiment.outcome !== 'kept') return measurement;
    throw new UserError(
      `The goal ${lost.id} fails on ${shortSha(after.commit)}, though the change of #${task} passed the checks. Its check may be flaky, or another commit broke it. The loop stops.`,
    );
  }
}

/** Throws a `UserError` when it cannot measure or record. A cycle that is cut short goes on in the next run. */
export async function evolve(settings: LoopSettings): Promise<Evolution> {
  const { history } = settings;
  const halt = new AbortController();
  const loop = new Loop({ ...settings, signal: AbortSignal.any([settings.signal, halt.signal]) });
  let thrown: string | undefined;
  const watch = (): void => {
    thrown ??= history.killSwitches.find((file) => existsSync(file));
    if (thrown) halt.abort();
  };
  const beat = (): void => {
    try {
      history.beat(loop.doing);
    } catch (error) {
      halt.abort(error);
    }
  };
  watch();
  const timers = [setInterval(watch, WATCH_MS), setInterval(beat, HEARTBEAT_MS)];
  try {
    const [stopped, reason] = await loop.run().catch((error: unknown): [StopReason, string] => {
      if (thrown) return ['kill-switch', `The kill switch is on. To go on, remove ${thrown}.`];
      if (settings.signal.aborted) return ['interrupted', 'It was interrupted. Run it again to go on.'];
      throw halt.signal.aborted ? halt.signal.reason : error;
    });
    return { stopped, reason, cycles: loop.cycles, last: loop.last };
  } finally {
    timers.forEach(clearInterval);
    loop.doing = 'stopped';
    beat();
  }
}
