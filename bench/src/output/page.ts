import { pageRenderer, renderDocument } from '@open-autonomy/pages';
import { TEMPLATES } from '../generated/templates.ts';
import type { BenchResult, Cell } from '../result.ts';
import { figureName, listCaveats, listProblems, spreadText } from './terminal.ts';

interface Value {
  text: string;
  tone?: string;
}

function verdict(passed: boolean): Value {
  return passed ? { text: 'passed', tone: 'good' } : { text: 'failed', tone: 'bad' };
}

function scenarioValue({ trials }: Cell, id: string): Value {
  const outcomes = trials.flatMap(
    ({ coverage }) => coverage?.scenarios.find((scenario) => scenario.id === id)?.outcome ?? [],
  );
  const passes = outcomes.filter((outcome) => outcome === 'passed').length;
  if (outcomes.every((outcome) => outcome === 'not_run')) return { text: outcomes.length > 0 ? 'not run' : '' };
  return {
    ...verdict(passes === outcomes.length),
    ...(outcomes.length > 1 && { text: `${passes} of ${outcomes.length}` }),
  };
}

/** One self-contained page, with a column for each cell. */
export function renderComparison({ version, passed, scenarios, cells }: BenchResult): string {
  const row = (name: string, value: (cell: Cell) => Value): object => ({ name, values: cells.map(value) });
  const figures = [...new Set(cells.flatMap(({ distribution }) => Object.keys(distribution)))];
  const overview = [
    row('result', (cell) => verdict(cell.passed)),
    row('target', ({ target }) => ({ text: target })),
    row('model', ({ model }) => ({ text: model })),
    row('trials', ({ trials }) => ({ text: String(trials.length) })),
    ...figures.map((name) =>
      row(figureName(name), ({ distribution }) => ({ text: distribution[name] ? spreadText(distribution[name]) : '' })),
    ),
  ];
  const outcomes = [...new Set(scenarios.map(({ id }) => id))].map((id) => row(id, (cell) => scenarioValue(cell, id)));
  const tables = [
    { title: 'Cells', rows: overview },
    { title: 'Scenarios', rows: outcomes },
  ].filter(({ rows }) => rows.length > 0);
  const named = (lines: (cell: Cell) => string[]): string[] => [
    ...new Set(cells.flatMap((cell) => lines(cell).map((line) => `${cell.workload}: ${line}`))),
  ];
  const notes = [
    { title: 'Problems', lines: named(({ trials }) => trials.flatMap(listProblems)) },
    {
      title: "The judge's reasons",
      lines: named(({ trials }) =>
        trials
          .flatMap(({ rubric }) => rubric?.judgment?.criteria ?? [])
          .map(({ id, score, reason }) => `${id}, ${score} of 4. ${reason}`),
      ),
    },
    { title: 'What this does not show', lines: [...new Set(cells.flatMap(listCaveats))] },
  ].filter(({ lines }) => lines.length > 0);
  const body = pageRenderer(TEMPLATES)('comparison', { version, verdict: verdict(passed), cells, tables, notes });
  return renderDocument({
    title: 'open-autonomy bench',
    body,
    style: 'tbody th { border-top: 1px solid var(--line); }',
  });
}
