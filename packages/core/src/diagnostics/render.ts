import type { Diagnostic } from './diagnostic.ts';

const EXCERPT_WIDTH = 140;

/** A file's text must not move the terminal's cursor, or start a line that a CI runner would obey. */
function onOneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, ' ');
}

function excerpt({ source, line, column, length }: Diagnostic): string[] {
  if (source.trim() === '') return [];
  const start = source.length > EXCERPT_WIDTH ? Math.max(0, column - 1 - EXCERPT_WIDTH / 2) : 0;
  const shown = onOneLine(source.slice(start, start + EXCERPT_WIDTH)).trimEnd();
  const offset = column - 1 - start;
  const carets = '^'.repeat(Math.max(1, Math.min(length, shown.length - offset)));
  return [`  ${line} | ${shown}`, `  ${' '.repeat(String(line).length)} | ${' '.repeat(offset)}${carets}`];
}

/** Past this, a reader mends the first ones and runs again. */
const MOST_SHOWN = 50;

function firstOf(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  if (diagnostics.length <= MOST_SHOWN) return diagnostics;
  return diagnostics
    .toSorted((a, b) => Number(a.severity !== 'error') - Number(b.severity !== 'error'))
    .slice(0, MOST_SHOWN);
}

export function renderText(diagnostics: readonly Diagnostic[]): string {
  const rest = diagnostics.length > MOST_SHOWN ? [`… and ${diagnostics.length - MOST_SHOWN} more.`] : [];
  return firstOf(diagnostics)
    .map((diagnostic) => {
      const { file, line, column, severity, message, rule, hint } = diagnostic;
      const heading = onOneLine(`${file}:${line}:${column}: ${severity}: ${message} [${rule}]`);
      return [heading, ...excerpt(diagnostic), ...(hint ? [onOneLine(`  hint: ${hint}`)] : [])].join('\n');
    })
    .concat(rest)
    .join('\n\n');
}

/** Workflow commands, which GitHub shows beside the lines of a pull request. */
export function renderAnnotations(diagnostics: readonly Diagnostic[]): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  return firstOf(diagnostics)
    .map(({ severity, file, line, column, rule, message, hint }) => {
      const text = hint ? `${message}\n${hint}` : message;
      return `::${severity} file=${property(file)},line=${line},col=${column},title=${rule}::${data(text)}`;
    })
    .join('\n');
}
