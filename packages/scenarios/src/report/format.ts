import type { Failure } from '../result.ts';

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(1)}s`;
}

export function dollars(cents: number): string {
  return `$${(cents / 100).toFixed(cents > 0 && cents < 1 ? 4 : 2)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function findPlace({ kind, where, position }: Failure): string {
  return position ? `${position.file}:${position.line}:${position.column}: ${where}` : `${kind} ${where}`;
}

export type Tone = 'good' | 'bad' | 'wait' | 'plain';

/** The colour of a state, a conclusion or a kind of decision. */
export function chooseTone(word: string): Tone {
  if (/^escalation|human_required|develop_retry|blocked|paused|queued|pending|action_required|cancelled/.test(word)) {
    return 'wait';
  }
  if (/fail|error|rejected|refused|discarded/.test(word)) return 'bad';
  return /success|pass|merged|approved|^close\/closed/.test(word) ? 'good' : 'plain';
}
