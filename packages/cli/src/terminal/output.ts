import { printable, spellOutControls } from '@open-autonomy/core';

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Prints `value` as JSON if that was asked for, and else its description. */
export function show(options: { json?: boolean | undefined }, value: unknown, describe: () => string): void {
  if (options.json) process.stdout.write(`${spellOutControls(JSON.stringify(value, undefined, 2))}\n`);
  else print(describe());
}

export function columns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/\s+/g, ' ')));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function indent(text: string, by = '  '): string {
  return text.trimEnd().replace(/^(?=.)/gm, by);
}

export function eventLine(line: string): string {
  return `${new Date().toTimeString().slice(0, 8)} ${printable(line)}`;
}
