import { printable } from '@open-autonomy/core';

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Prints `value` as JSON if that was asked for, and else its description. */
export function show(options: { json?: boolean | undefined }, value: unknown, describe: () => string): void {
  if (options.json) process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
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

/** Advice that is written for comments, as commands for this terminal. */
export function forTerminal(text: string, item: number): string {
  return text
    .replace(/<!--.*?-->\n?/g, '')
    .replace(/(?:([Cc])omment(?:ing)? )?`\/agent ([^`]+)`/g, (_all, initial: string | undefined, command: string) => {
      const verb = initial === undefined ? '' : initial === 'C' ? 'Run ' : 'run ';
      return `${verb}\`open-autonomy agent ${item} ${command}\``;
    });
}

/** The same for lines that each name their own task first. */
export function taskAdvice(text: string): string {
  return text.replace(/^.*?#(\d+).*$/gm, (line, item: string) => forTerminal(line, Number(item)));
}

export function eventLine(line: string): string {
  return `${new Date().toTimeString().slice(0, 8)} ${printable(taskAdvice(line))}`;
}
