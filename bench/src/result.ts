export const RESULT_SCHEMA = 'open-autonomy.bench.v1';

export interface ScenarioOutcome {
  id: string;
  /** `not_run`: it needs something that this target lacks. It counts neither way. */
  outcome: 'passed' | 'failed' | 'not_run';
  failures: string[];
  seconds?: number;
}

export interface Coverage {
  passed: boolean;
  scenarios: ScenarioOutcome[];
}

export interface Merge {
  item: number;
  pull: number | null;
  human_touches: number;
  retries: number;
  minutes: number;
  usd_cents: number;
}

export interface Autonomy {
  passed: boolean;
  tasks: number;
  /** The share of the tasks that were merged with no person's touch. */
  share: number;
  /** With triage and planning, which belong to no one merge. */
  usd_cents: number;
  merges: Merge[];
  unfinished: { item: number; state: string; reason: string }[];
}

export interface Judgment {
  model: string;
  /** From 0 to 1, by weight. */
  score: number;
  criteria: { id: string; score: number; reason: string }[];
}

export interface RubricGrade {
  passed: boolean;
  hidden_tests: { total: number; failed: string[] } | null;
  /** Null when no judge was asked for. */
  judgment: Judgment | null;
  problems: string[];
}

/** One run of a cell. */
export interface Trial {
  passed: boolean;
  seconds: number;
  coverage?: Coverage;
  autonomy?: Autonomy;
  rubric?: RubricGrade;
}

export interface Spread {
  min: number;
  median: number;
  max: number;
}

export interface Cell {
  workload: string;
  profile: string;
  substrate: string;
  /** `simulator`, or the address of a live repository. */
  target: string;
  /** `scripted`, or the names of the models that the installation asks the proxy for. */
  model: string;
  passed: boolean;
  trials: Trial[];
  distribution: Record<string, Spread>;
}

export interface BenchResult {
  schema: typeof RESULT_SCHEMA;
  version: string;
  passed: boolean;
  /** Every scenario of every trial. */
  scenarios: ScenarioOutcome[];
  cells: Cell[];
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function measureSpread(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  const middle = (sorted.length - 1) / 2;
  return { min: at(0), median: (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2, max: at(sorted.length - 1) };
}

function computeFigures({ seconds, coverage, autonomy, rubric }: Trial): Record<string, number | undefined> {
  const each = (figure: keyof Omit<Merge, 'item' | 'pull'>): number | undefined =>
    autonomy?.merges.length ? sum(autonomy.merges.map((merge) => merge[figure])) / autonomy.merges.length : undefined;
  const tests = rubric?.hidden_tests;
  return {
    scenarios_passed: coverage?.scenarios.filter(({ outcome }) => outcome === 'passed').length,
    autonomy_share: autonomy?.share,
    merges: autonomy?.merges.length,
    human_touches_a_merge: each('human_touches'),
    retries_a_merge: each('retries'),
    minutes_a_merge: each('minutes'),
    usd_cents_a_merge: each('usd_cents'),
    hidden_tests_share: tests?.total ? 1 - tests.failed.length / tests.total : undefined,
    judge_score: rubric?.judgment?.score,
    seconds,
  };
}

export function toCell(identity: Omit<Cell, 'passed' | 'trials' | 'distribution'>, trials: Trial[]): Cell {
  const figures = trials.map(computeFigures);
  const distribution = Object.keys(figures[0] ?? {}).flatMap((name) => {
    const values = figures.flatMap((figure) => figure[name] ?? []);
    return values.length > 0 ? [[name, measureSpread(values)]] : [];
  });
  return {
    ...identity,
    passed: trials.every(({ passed }) => passed),
    trials,
    distribution: Object.fromEntries(distribution),
  };
}

export function measureCoverage(scenarios: ScenarioOutcome[]): Coverage {
  const outcomes = scenarios.map(({ outcome }) => outcome);
  return { passed: outcomes.includes('passed') && !outcomes.includes('failed'), scenarios };
}
