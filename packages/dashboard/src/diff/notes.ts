/** What stands at a diff's lines: the evidence, and the reviewer's findings. */

import { codeSpan, type Finding, type HunkEvidence, oneLine } from '@open-autonomy/gates';
import type { Tone } from '../tone.ts';

export interface LineNote {
  path: string;
  /** The note's first line in the new file. */
  start: number;
  end: number;
  tone: Tone;
  title: string;
  /** Markdown. */
  text: string;
  isFinding?: boolean;
}

const EVIDENCE: Record<HunkEvidence['state'], [Tone, title: string, say: (test: string) => string]> = {
  needed: ['good', 'Needed', (test) => `${test} fails without this.`],
  guarded: ['info', 'Guarded', (test) => `${test} fails if this is broken. None is seen to need the change.`],
  declares: ['good', 'Needed', () => 'The rest of the change needs this declaration.'],
  unmissed: ['info', 'Not missed', () => 'No test misses what was deleted here.'],
  untested: ['bad', 'Untested', () => 'This can be undone or broken, and all tests still pass.'],
  'not-tried': ['wait', 'Not tried', () => 'The tests were not tried on this.'],
};

export function noteEvidence({ path, start, end, state, by, why }: HunkEvidence): LineNote {
  const [tone, title, say] = EVIDENCE[state];
  const text = say(by ? codeSpan(oneLine(by, 200)) : 'A test');
  return { path, start, end, tone, title, text: why ? text.replace(/\.$/, `: ${why}.`) : text };
}

export function noteFinding({ path, line = 0, rule, message }: Finding): LineNote[] {
  return path
    ? [{ path, start: line, end: line, tone: 'wait', title: `Reviewer: ${rule}`, text: message, isFinding: true }]
    : [];
}
