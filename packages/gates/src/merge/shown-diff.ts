/** How much of a change an agent is shown. The merge gate asks the same function what the reviewer did not see. */
import { CONTROL_CHARACTERS } from '@open-autonomy/core';
import type { FileDiff } from '../facts.ts';
import { pathMatcher } from '../shared/globs.ts';
import { clip } from '../text/format.ts';

export const REVIEW_DIFF_CHARS = 150_000;

const isGenerated = pathMatcher(
  [
    '**/{*.lock,*.lockb,*-lock.json,*-lock.yaml,npm-shrinkwrap.json,go.sum}',
    '**/*.{min.js,min.css,map,snap,svg,pb.go,generated.*}',
    '**/{*_pb2.py,dist,vendor,third_party,node_modules,generated,__generated__}',
  ],
  { anyCase: true },
);

export interface ShownDiff {
  text: string;
  unseen: { path: string; why: string }[];
}

/** Spells out control characters, which can make code read differently from how it runs. */
function spelledOut(patch: string): string {
  const spell = (character: string): string =>
    `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
  return patch.replace(CONTROL_CHARACTERS, spell).replace(/\r(?!\n)/g, spell);
}

/**
 * Fits a diff into `limit` characters. Hand-written files come first, and a file that does not fit gives way to the
 * smaller ones after it.
 */
export function showDiff(files: readonly FileDiff[], limit: number): ShownDiff {
  const unseen: ShownDiff['unseen'] = [];
  let text = '';
  for (const group of [files.filter(({ path }) => !isGenerated(path)), files.filter(({ path }) => isGenerated(path))]) {
    let firstCut: string | undefined;
    for (const { path, patch, unreadable } of group) {
      const shown = spelledOut(patch);
      const fits = text.length + shown.length <= limit;
      if (fits) text += shown;
      else firstCut ??= shown;
      if (unreadable || !fits) unseen.push({ path, why: unreadable ?? 'too large' });
    }
    if (firstCut && limit - text.length > 1000) text += `${clip(firstCut, limit - text.length - 1)}\n`;
  }
  return { text, unseen };
}
