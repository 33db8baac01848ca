/** What all our pages share. A template escapes all that is put into it, and a page loads nothing from elsewhere. */

import { createHash } from 'node:crypto';
import { type Helpers, type Rendered, spellOutControls, templateRenderer } from '@open-autonomy/core';
import { TEMPLATES } from './generated/templates.ts';
import { STYLE } from './style.ts';

interface Document {
  title: string;
  body: Rendered;
  /** CSS that is added to the shared style. */
  style?: string;
  /** Stands before the page's own content. */
  banner?: Rendered;
  /** The one script that a file may run. */
  script?: string;
  /** Whether a server sends the page, with a security policy of its own. */
  isServed?: boolean;
}

const render = templateRenderer(TEMPLATES);

const HELPERS: Helpers = {
  is: (one: unknown, other: unknown) => one === other,
  list: (...entries: unknown[]) => entries,
  /** The first row is the heading. */
  table: ([heading, ...rows]: string[][]) => render('table', { heading, rows }),
  totals: (figures: object) => render('totals', figures),
};

export function pageRenderer<Name extends string>(
  templates: Record<Name, object>,
  helpers: Helpers = {},
): (name: Name, data: object) => Rendered {
  return templateRenderer(templates, { ...HELPERS, ...helpers });
}

export function renderDocument({ style = '', ...document }: Document): string {
  const digest = document.script && createHash('sha256').update(document.script).digest('base64');
  return spellOutControls(String(render('document', { ...document, digest, style: STYLE + style })));
}
