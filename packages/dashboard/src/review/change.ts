/** The diff of a review page, with the evidence at its lines. */

import { decodeText, type Rendered } from '@open-autonomy/core';
import { findChange, findProof, type Situation, sameHeads } from '@open-autonomy/gates';
import { renderDiff } from '../diff/files.ts';
import { noteEvidence, noteFinding } from '../diff/notes.ts';
import type { Query, Shown } from '../frame.ts';
import { render } from '../render.ts';
import { findBase, type Version } from './versions.ts';

const MAX_LINES = { page: 10_000, file: 50_000 };

export interface ChangeView {
  version: Version;
  /** The earlier versions, oldest first, and the one that was looked at last. */
  earlier: Version[];
  lastSeen: string | undefined;
  takesComments: boolean;
  query: Record<string, string>;
}

async function renderAfresh(shown: Shown, situation: Situation, view: ChangeView, base: string): Promise<Rendered> {
  const { version, earlier, lastSeen, takesComments, query } = view;
  const { state, item } = situation;
  const { repository } = shown.connection;
  const [head, since] = [version.sha, earlier.find(({ sha }) => sha === query.since)?.sha];
  const whole = await repository.diff(base, head);
  // Compare only the files that either version changes, to leave out what the base branch brought meanwhile.
  const own = since
    ? [...whole, ...(await repository.diff(await findBase(shown.connection, situation, since), since))]
    : [];
  const compared = since
    ? (await repository.diff(since, head)).filter(({ path }) => own.some((one) => one.path === path))
    : whole;
  const files = compared.filter(({ path }) => !query.file || path === query.file);
  const linkTo = (more: Query): string =>
    `${shown.link(`/items/${item.number}`, { view: query.view, since, at: query.at, ...more })}#change`;
  const choice = (name: string, key: string, value: string | undefined, chosen: string | undefined): object => ({
    name,
    link: linkTo({ [key]: value }),
    isChosen: value === chosen,
  });
  const findings = (findChange(state, version.head).review?.detail.findings ?? []).flatMap(noteFinding);
  const widened = files
    .map(({ path }) => path)
    .filter((path) => query.file || findings.some((one) => one.path === path));
  const contents = widened.length > 0 ? [...(await repository.readFiles(head, widened))] : [];
  const isSplit = query.view === 'split';
  const nameEarlier = (one: Version, at: number): string =>
    sameHeads(state, one.head).includes(lastSeen ?? '') ? 'Since I last looked' : `Since version ${at + 1}`;
  return render('change', {
    files: files.length,
    lines: files.reduce((sum, { lines }) => sum + lines, 0),
    all: query.file && linkTo({}),
    ranges: earlier.length > 0 && [
      choice('All changes', 'since', undefined, since),
      ...earlier.map((one, at) => choice(nameEarlier(one, at), 'since', one.sha, since)).reverse(),
    ],
    views: [
      choice('Unified', 'view', undefined, isSplit ? 'split' : undefined),
      choice('Split', 'view', 'split', query.view),
    ],
    diff: renderDiff(files, {
      id: 'file',
      isSplit,
      takesComments,
      maxLines: query.file ? MAX_LINES.file : MAX_LINES.page,
      notes: [...(findProof(state, version.head)?.hunks ?? []).map(noteEvidence), ...findings],
      texts: new Map(contents.map(([path, bytes]) => [path, decodeText(bytes)])),
      isWhole: !!query.file,
      linkFile: (file) => linkTo({ file }),
      linkPicture: (side, path) => shown.link(`/pictures/${side === 'after' ? head : (since ?? base)}`, { path }),
    }),
  });
}

/** The last rendered diff. A page reloads at every decision in the repository, and its diff is seldom what changed. */
let last: { key: string; html: Rendered } | undefined;

export async function renderChange(shown: Shown, situation: Situation, view: ChangeView): Promise<Rendered> {
  const base = await findBase(shown.connection, situation, view.version.sha);
  const { proved, review } = findChange(situation.state, view.version.head);
  const key = JSON.stringify([shown.link(`/items/${situation.item.number}`), base, proved?.id, review?.id, view]);
  if (last?.key !== key) last = { key, html: await renderAfresh(shown, situation, view, base) };
  return last.html;
}
