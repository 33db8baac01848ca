import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printable } from '@open-autonomy/core';
import { dollars, shortSha } from '@open-autonomy/gates';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { pageRenderer } from '@open-autonomy/pages';
import { TEMPLATES } from './generated/templates.ts';

/** Anybody's text. Only what stands in backticks is set apart. */
function splitCode(words: string): { text: string; isCode: boolean }[] {
  return printable(words)
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((text, at) => ({ text, isCode: at % 2 === 1 }));
}

export const render = pageRenderer(TEMPLATES, {
  ...{ dollars, shortSha, splitCode, plain: printable },
  shortTime: (at: string) => at.slice(5, 16).replace('T', ' '),
});

export function readPageFile(name: string): string {
  return readFileSync(join(PACKAGE_ROOT, 'packages/dashboard/pages', name), 'utf8');
}
