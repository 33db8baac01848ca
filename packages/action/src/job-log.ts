import { codeBlock, redact } from '@open-autonomy/gates';
import type { Toolkit } from './toolkit.ts';

/**
 * Defuses workflow commands in a text. The runner obeys `::command::` at the start of a line, and the older
 * `##[command]` anywhere in it.
 */
function inert(text: string): string {
  return text.replace(/^(?=\s*::)/gm, '| ').replaceAll('##[', '## [');
}

export interface JobLog {
  say(line: string): void;
  /** Gives the text redacted and safe to print. */
  clean(text: string): string;
  writeSummary(): Promise<unknown>;
}

export function jobLog(kit: Toolkit, secrets: readonly string[]): JobLog {
  const lines: string[] = [];
  const clean = (text: string): string => inert(redact(text, secrets));
  return {
    clean,
    say(line) {
      lines.push(clean(line));
      kit.info(clean(line));
    },
    writeSummary: () => kit.writeSummary(codeBlock(lines.join('\n') || 'There was nothing to do.', 'text')),
  };
}
