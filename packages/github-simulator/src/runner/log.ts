const COMMAND = /^\s*::([\w-]+)(?: (.*?))?::(.*)$/s;
const SHOWN_COMMANDS = ['error', 'warning', 'notice', 'group', 'endgroup'];
const MAX_LINES = 100_000;

function unescaped(text: string): string {
  return text.replace(/%(0D|0A|25)/g, (code) => decodeURIComponent(code));
}

/** A job's log, with its masks and its workflow commands. */
export class JobLog {
  readonly #lines: string[];
  readonly #onLine: (line: string) => void;
  /** Longest first, so that no part of a secret is left beside a shorter one that it contains. */
  #masks: string[] = [];
  #resumeToken: string | undefined;

  constructor(lines: string[], onLine: (line: string) => void) {
    this.#lines = lines;
    this.#onLine = onLine;
  }

  mask(secret: string): void {
    const parts = secret
      .split(/\r?\n/)
      .map((part) => part.trim())
      .filter(Boolean);
    const forms = parts.flatMap((part) => [
      part,
      Buffer.from(part).toString('base64'),
      JSON.stringify(part).slice(1, -1),
    ]);
    this.#masks = [...new Set([...this.#masks, ...forms])].sort((a, b) => b.length - a.length);
  }

  masked(text: string): string {
    return this.#masks.reduce((result, secret) => result.replaceAll(secret, '***'), text);
  }

  write(text: string): void {
    for (const line of this.masked(text).split('\n')) {
      if (this.#lines.length > MAX_LINES) return;
      const kept = this.#lines.length < MAX_LINES ? line : `##[warning]The log ends here, at ${MAX_LINES} lines.`;
      this.#lines.push(kept);
      this.#onLine(kept);
    }
  }

  /** A line that a step printed. `outputs` takes what `::set-output` sets. */
  print(line: string, outputs: Record<string, string>): void {
    const [, name = '', properties = '', raw = ''] = COMMAND.exec(line) ?? [];
    const value = unescaped(raw);
    if (this.#resumeToken !== undefined) {
      if (name === this.#resumeToken) this.#resumeToken = undefined;
      else this.write(line);
    } else if (name === 'add-mask') this.mask(value);
    else if (name === 'stop-commands') this.#resumeToken = value;
    else if (name === 'set-output') outputs[properties.replace(/^name=/, '')] = value;
    else if (SHOWN_COMMANDS.includes(name)) this.write(`##[${name}]${value}`);
    else if (name !== 'debug') this.write(line);
  }
}
