import { appendFileSync } from 'node:fs';
import { codeBlock, redact } from '@open-autonomy/gates';

/** The runner obeys `::command::` at the start of a line, and the older `##[command]` anywhere in it. */
function inert(text: string): string {
  return text.replace(/^(?=\s*::)/gm, '| ').replaceAll('##[', '## [');
}

export interface JobLog {
  say(line: string): void;
  /** Redacted, and safe to print. */
  clean(text: string): string;
  writeSummary(): void;
}

export function jobLog(secrets: readonly string[]): JobLog {
  const lines: string[] = [];
  const clean = (text: string): string => inert(redact(text, secrets));
  return {
    clean,
    say(line) {
      lines.push(clean(line));
      console.log(clean(line));
    },
    writeSummary() {
      const file = process.env.GITHUB_STEP_SUMMARY;
      if (file) appendFileSync(file, `${codeBlock(lines.join('\n') || 'There was nothing to do.', 'text')}\n`);
    },
  };
}
