import { STYLE } from '@open-autonomy/scenarios';
import Handlebars from 'handlebars';
import type { BenchResult, Cell } from '../result.ts';
import { figureName, listCaveats, listProblems, spreadText } from './terminal.ts';

const TEMPLATE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>open-autonomy bench</title>
<style>{{{style}}} .card { overflow-x: auto; } table { overflow-wrap: normal; } tbody th { border-top: 1px solid var(--line); }</style>
<main>
<h1>Bench <span class="tag {{verdict.tone}}">{{verdict.text}}</span></h1>
<p class="dim">open-autonomy {{version}}. A figure is the median of the trials, with the least and the most.</p>
{{#each tables}}
<h2>{{title}}</h2>
<div class="card"><table>
<thead><tr><th></th>{{#each @root.cells}}<th scope="col">{{workload}}<br><span class="dim">{{profile}} on {{substrate}}</span></th>{{/each}}</tr></thead>
<tbody>{{#each rows}}<tr><th scope="row">{{name}}</th>{{#each values}}<td>{{#if tone}}<span class="tag {{tone}}">{{text}}</span>{{else}}{{text}}{{/if}}</td>{{/each}}</tr>{{/each}}</tbody>
</table></div>
{{/each}}
{{#each notes}}
<h2>{{title}}</h2>
<div class="card">{{#each lines}}<div class="part">{{this}}</div>{{/each}}</div>
{{/each}}
</main>
</html>
`;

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
  return Handlebars.compile(TEMPLATE)({ style: STYLE, version, verdict: verdict(passed), cells, tables, notes });
}
