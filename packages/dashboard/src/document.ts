/** The frame of our pages. The `html` tag escapes all that is put into it, and a page loads nothing from elsewhere. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spellOutControls } from '@open-autonomy/core';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { STYLE } from '@open-autonomy/scenarios/style';
import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

/** The first row is the heading. */
export function renderTable([heading = [], ...rows]: readonly (readonly (string | Html)[])[]): Html {
  return html`<div class="card scrolls" tabindex="0"><table><thead><tr>${heading.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody></table></div>`;
}

export function renderDocument(title: string, body: Html, style = ''): string {
  return spellOutControls(
    String(html`<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>${title}</title><style>${raw(STYLE + style)}</style></head><body><main>${body}</main></body></html>`),
  );
}

export function readPageFile(name: string): string {
  return readFileSync(join(PACKAGE_ROOT, 'packages/dashboard/pages', name), 'utf8');
}
