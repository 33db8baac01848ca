import { printable, type Rendered } from '@open-autonomy/core';
import type { Operated } from '@open-autonomy/operator/operations';
import { renderDocument } from '@open-autonomy/pages';
import { readPageFile, render } from './render.ts';

export type Query = Record<string, string | number | undefined>;

/** One repository of the dashboard. */
export interface Shown extends Operated {
  /** The address of one of its pages, with the token. */
  link(path: string, query?: Query): string;
}

export interface Site {
  repositories: Shown[];
  link(path: string, query?: Query): string;
}

export interface Page {
  title: string;
  /** Each element at its top has an id, by which the browser replaces what has changed. */
  body: Rendered;
  /** Added to the address when the page asks for itself again. */
  pinned?: Query;
}

const PAGES = { '/items': 'All items', '/figures': 'Figures', '/conversation': 'Conversation' };

export function spellQuery(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value);
  return String(new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])));
}

/** `stamp` changes whenever the page may have. Without one, the page stays as it is. */
export function renderFrame(site: Site, path: string, page: Page, shown?: Shown, stamp?: string): string {
  const [only, ...others] = site.repositories;
  const own = shown ?? (others.length === 0 ? only : undefined);
  const pages = [
    { name: 'Inbox', href: site.link('/') },
    ...(own ? Object.entries(PAGES).map(([to, name]) => ({ name, href: own.link(to) })) : []),
  ];

  return renderDocument({
    title: `${printable(page.title)} · open-autonomy`,
    banner: render('frame', {
      pages,
      stamp,
      here: site.link(path),
      name: own?.operations.name ?? 'open-autonomy',
      pinned: spellQuery(page.pinned ?? {}),
      pollMs: (own ? [own] : site.repositories).every(({ connection }) => connection.local?.name === 'local-git')
        ? 700
        : 4000,
    }),
    body: page.body,
    style: readPageFile('dashboard.css', 'diff.css'),
    isServed: true,
  });
}
