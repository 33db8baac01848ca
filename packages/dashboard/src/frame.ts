import { printable, type Rendered } from '@open-autonomy/core';
import type { Operated } from '@open-autonomy/operator/operations';
import { renderDocument } from '@open-autonomy/pages';
import { readPageFile, render } from './render.ts';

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
export function renderFrame(site: Site, here: string, title: string, body: Rendered, said?: string): string {
  const several = site.repositories.length > 1;
  const pages = [
    { name: 'Now', href: site.link('/') },
    ...site.repositories.flatMap(({ operations, link }) => {
      const of = several ? `${operations.name}: ` : '';
      return [
        { name: `${of}Figures`, href: link('/figures') },
        { name: `${of}Conversation`, href: link('/conversation') },
      ];
    }),
  ];
  return renderDocument({
    title: `${printable(title)} · open-autonomy`,
    body: render('frame', { pages, here, title, said, body }),
    style: readPageFile('dashboard.css'),
    isServed: true,
  });
}
