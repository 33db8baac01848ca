import type { CounterExample, Finding } from '../log/kinds.ts';

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Shortens a text and keeps both ends, since a request often follows a long log. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = Math.floor(limit / 2);
  const tail = text.slice(-end).replace(/^[\udc00-\udfff]/, '');
  return `${clip(text, end)}\n[${text.length - 2 * end} characters are left out here.]\n${tail}`;
}

export function oneLine(text: string, limit: number): string {
  return clip(text.replace(/\s+/g, ' ').trim(), limit);
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

export function codeSpan(text: string): string {
  const line = oneLine(text, 200);
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

export function codeBlock(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

export function paragraphs(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Names the first few, so that a message stays readable. */
export function firstFew(entries: readonly string[], most = 5): string {
  const shown = entries.slice(0, most).join(', ');
  return entries.length > most ? `${shown} and ${entries.length - most} more` : shown;
}

export function listSome(names: readonly string[]): string {
  return firstFew(names.map(codeSpan));
}

export function describeFinding({ rule, message, path, line }: Finding): string {
  const place = path ? ` (${codeSpan(line ? `${path}:${line}` : path)})` : '';
  return `${codeSpan(rule)}${place}: ${message}`;
}

export function dollars(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`;
}

export function describeCounterExample({ path, content, log }: CounterExample): string {
  return paragraphs(
    `This test, as ${codeSpan(path)}, was run on the change, and fails. The next version must pass it.`,
    codeBlock(content),
    codeBlock(log),
  );
}
