import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { plural, printable } from '@open-autonomy/core';
import { dollars, shortSha } from '@open-autonomy/gates';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { pageRenderer } from '@open-autonomy/pages';
import { renderInlineMarkdown, renderMarkdown } from '@open-autonomy/pages/markdown';
import { TEMPLATES } from './generated/templates.ts';
import type { Tone } from './tone.ts';

const SIGNS: Record<Tone, string> = { good: '✓', bad: '✗', wait: '!', info: 'i', plain: '–' };

/** Formats times in this machine's zone. A served page then puts them into the browser's. */
let localTime: Intl.DateTimeFormat | undefined;

export const render = pageRenderer(TEMPLATES, {
  ...{ dollars, shortSha, plural, plain: printable },
  prose: renderMarkdown,
  inline: renderInlineMarkdown,
  sign: (tone: Tone) => SIGNS[tone],
  localTime(at: string) {
    localTime ??= new Intl.DateTimeFormat(undefined, {
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
    });
    return localTime.format(new Date(at));
  },
});

export function readPageFile(...names: string[]): string {
  return names.map((name) => readFileSync(join(PACKAGE_ROOT, 'packages/dashboard/pages', name), 'utf8')).join('\n');
}
