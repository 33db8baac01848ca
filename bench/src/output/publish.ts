import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '@open-autonomy/install/package-files';
import { type BenchResult, type Cell, RESULT_SCHEMA } from '../result.ts';
import { renderComparison } from './page.ts';
import { cellText, progress } from './terminal.ts';

export function print(asJson: boolean | undefined, value: unknown, text: string): void {
  process.stdout.write(`${asJson ? JSON.stringify(value, undefined, 2) : text}\n`);
}

/** Prints the result, writes it as JSON and as a page, and sets the exit code. */
export function publish(cells: Cell[], folder: string, asJson: boolean | undefined): void {
  const scenarios = cells.flatMap(({ trials }) => trials.flatMap(({ coverage }) => coverage?.scenarios ?? []));
  const result: BenchResult = {
    schema: RESULT_SCHEMA,
    version: VERSION,
    passed: cells.every(({ passed }) => passed),
    scenarios,
    cells,
  };
  print(asJson, result, cells.map(cellText).join('\n\n'));
  if (!result.passed) process.exitCode = 1;

  mkdirSync(folder, { recursive: true });
  const stem = join(folder, `bench-${new Date().toISOString().replace(/[:.]/g, '-')}`);
  writeFileSync(`${stem}.json`, `${JSON.stringify(result, undefined, 2)}\n`);
  writeFileSync(`${stem}.html`, renderComparison(result));
  progress(`Wrote ${stem}.json and .html`);
}
