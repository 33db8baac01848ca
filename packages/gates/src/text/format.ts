import type { Finding } from '../log/record.ts';

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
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
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, 5).map(codeSpan).join(', ');
  return names.length > 5 ? `${shown} and ${names.length - 5} more` : shown;
}

export function describeFinding({ rule, message, path, line }: Finding): string {
  const place = path ? ` (${codeSpan(line ? `${path}:${line}` : path)})` : '';
  return `${codeSpan(rule)}${place}: ${message}`;
}

export function dollars(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`;
}
