import { printable } from '@open-autonomy/core';
import type { Cell, ScenarioOutcome, Spread, Trial } from '../result.ts';

/** Standard output is kept for the result. */
export function progress(line: string): void {
  process.stderr.write(`${line.split('\n').map(printable).join('\n')}\n`);
}

export function scenarioLine({ id, outcome, failures, seconds = 0 }: ScenarioOutcome): string {
  const heading = `${outcome === 'passed' ? 'passed' : 'FAILED'}  ${id}  ${seconds.toFixed(1)}s`;
  return [heading, ...failures.map((failure) => `          ${failure}`)].join('\n');
}

export function figureName(name: string): string {
  return name.replaceAll('_', ' ').replace('usd cents', 'cents');
}

export function spreadText({ min, median, max }: Spread): string {
  const [least, middle, most] = [min, median, max].map((value) => String(Number(value.toFixed(2))));
  return least === most ? `${middle}` : `${middle} (${least} to ${most})`;
}

export function listProblems({ coverage, autonomy, rubric }: Trial): string[] {
  return [
    ...(coverage?.scenarios ?? []).flatMap(({ id, failures }) => failures.map((failure) => `${id}: ${failure}`)),
    ...(autonomy?.tasks === 0 ? ['No task was filed.'] : []),
    ...(autonomy?.unfinished ?? []).map(({ item, state, reason }) => `#${item} is ${state}: ${reason}`),
    ...(rubric?.problems ?? []),
  ];
}

/** What a cell's figures leave out. */
export function listCaveats({ trials, model }: Cell): string[] {
  const unrun = trials[0]?.coverage?.scenarios.filter(({ outcome }) => outcome === 'not_run').length;
  return [
    ...(model === 'scripted' ? ['A scripted model proves the gates, not the quality of an agent.'] : []),
    ...(unrun ? [`${unrun} scenarios cannot run on this target or substrate, and were not run.`] : []),
    ...(trials[0]?.rubric && !trials[0].rubric.judgment ? ['No judge has scored the rubric.'] : []),
  ];
}

export function cellText(cell: Cell): string {
  const { workload, profile, substrate, target, model, passed, trials, distribution } = cell;
  const lines = [
    `target: ${target}; model: ${model}`,
    ...Object.entries(distribution).map(([name, spread]) => `${figureName(name)}: ${spreadText(spread)}`),
    ...listCaveats(cell),
    ...new Set(trials.flatMap(listProblems)),
  ];
  return [
    `${passed ? 'passed' : 'FAILED'}  ${workload}, ${profile} on ${substrate}`,
    ...lines.map((line) => `  ${printable(line)}`),
  ].join('\n');
}
