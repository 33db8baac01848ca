import { printable } from '@open-autonomy/core';
import type { Operated } from '@open-autonomy/operator/operations';
import { html } from 'hono/html';
import { type Html, readPageFile, renderDocument } from './document.ts';

/** One repository of the dashboard. */
export interface Shown extends Operated {
  /** The address of one of its pages, with the token. */
  link(path: string): string;
}

export interface Site {
  repositories: Shown[];
  link(path: string): string;
}

/** `here` is the page's own link. `said` is the answer to the button that led to it. */
export function renderFrame(site: Site, here: string, title: string, body: Html, said?: string): string {
  const several = site.repositories.length > 1;
  const pages = [
    ['Now', site.link('/')],
    ...site.repositories.flatMap(({ operations, link }) => {
      const of = several ? `${operations.name}: ` : '';
      return [
        [`${of}Figures`, link('/figures')],
        [`${of}Conversation`, link('/conversation')],
      ];
    }),
  ];
  const links = pages.map(([name, href]) =>
    href === here ? html`<a href="${href}" aria-current="page">${name}</a>` : html`<a href="${href}">${name}</a>`,
  );
  const page = html`<header><nav aria-label="Pages">${links}</nav></header>
${said && html`<p class="notice wait lines" role="status">${said}</p>`}<h1>${printable(title)}</h1>${body}`;
  return renderDocument(`${printable(title)} · open-autonomy`, page, readPageFile('dashboard.css'));
}

/** Anybody's text. Only what stands in backticks is set apart. */
export function renderWords(text: string): Html {
  return html`${printable(text)
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}

export function renderTime(at: string): Html {
  return html`<time datetime="${at}" title="${at}">${at.slice(5, 16).replace('T', ' ')}</time>`;
}
