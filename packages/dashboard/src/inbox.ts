/** The first page. It reads the log's index and the open items, and no thread. */

import type { Rendered } from '@open-autonomy/core';
import { findDeveloper, findProposal, type Item, type LogIndex, oneLine } from '@open-autonomy/gates';
import { readRepoPause } from '@open-autonomy/operator/operations';
import { openLogView, readThreads } from '@open-autonomy/runtime';
import { inButtonWords } from './buttons.ts';
import type { Shown } from './frame.ts';
import { render } from './render.ts';
import { readReverts } from './reverts.ts';
import { findStanding, isInGroup, type Known, type Standing } from './standing.ts';

const MERGES_SHOWN = 10;

/** What the template `line` shows. */
export interface ItemLine extends Standing {
  number: number | null;
  title: string;
  link: string | undefined;
}

export async function lineMaker(
  shown: Shown,
  index: LogIndex,
  items: readonly Item[],
): Promise<(item: Item, more?: Partial<Known>) => ItemLine> {
  const developer = findDeveloper((await shown.operations.installation()).profile)?.name ?? '';
  const labels = new Map(items.map((item) => [item.number, item.labels]));
  const isWorking = shown.isWorking();
  return (item, more) => {
    const { number, title } = item;
    const moreLabels = labels.get(findProposal(index, number)?.pr ?? 0);
    const standing = findStanding(item, { index, isWorking, moreLabels, ...more });
    const reason = standing.reason && oneLine(inButtonWords(standing.reason, developer), 300);
    return { ...standing, reason, number, title, link: shown.link(`/items/${number}`) };
  };
}

/** The pull requests that are shown with their issue. */
export function listTwins(index: LogIndex): Set<number | null> {
  return new Set(Object.values(index.proposals).flatMap(({ item, pr }) => (item !== null && item !== pr ? [pr] : [])));
}

/** Where work is owed and nothing on this machine carries it out, the address that starts it. */
export function findStartLink({ isWorking, link }: Shown, { runs, launches, outbox, unmet }: LogIndex): string | false {
  const isOwed = runs.length + launches.length + outbox.length > 0 || Object.values(unmet).includes('checks-pass');
  return isOwed && !isWorking() && link('/start');
}

export async function renderInbox(shown: Shown, isNamed: boolean): Promise<Rendered> {
  const { connection, link, operations } = shown;
  const [{ snapshot, index }, open] = await Promise.all([
    openLogView(connection.log),
    connection.host.items({ state: 'open' }),
  ]);
  const newest = index.merged.slice(-MERGES_SHOWN).toReversed();
  const threads = readThreads(snapshot, [...new Set(newest.map(({ item }) => item))]);
  const [reverts, toLine, pause, merged] = await Promise.all([
    threads.then((all) => readReverts(shown, [...all.values()].flat())),
    lineMaker(shown, index, open),
    readRepoPause(connection, index),
    Promise.all(newest.map(({ item }) => connection.host.item(item))),
  ]);
  const twins = listTwins(index);
  const lines = open
    .filter(({ number }) => !twins.has(number))
    .map((item) => toLine(item, { isReverted: reverts.some((revert) => revert.item === item.number) }));
  const isWorking = shown.isWorking();
  const runs = index.runs.map(({ agent, item, run, startedAt: since }) => ({
    ...(lines.find(({ number }) => number === item) ?? {
      title: 'The repository',
      words: `${agent} is at work`,
      tone: 'info',
    }),
    since,
    transcript: link(`/runs/${run.id}`, { item: item ?? undefined }),
  }));
  const isRunning = (number: number | null): boolean => index.runs.some(({ item }) => item === number);
  const pausedOn = pause && /#(\d+)/.exec(pause)?.[1];
  const warnings = [
    pause && { text: inButtonWords(pause, ''), item: pausedOn },
    index.suspendedBy !== undefined && {
      text: 'Unattended merges are suspended after a revert.',
      item: index.suspendedBy,
    },
  ];
  return render('inbox', {
    id: link('').split('?', 1)[0]?.slice(1),
    name: isNamed && operations.name,
    pages: { 'All items': link('/items'), Figures: link('/figures'), Conversation: link('/conversation') },
    warnings: warnings.flatMap((one) => (one ? [{ ...one, link: one.item && link(`/items/${one.item}`) }] : [])),
    start: findStartLink(shown, index),
    waiting: lines
      .filter((line) => isInGroup(line, 'waiting'))
      .sort((one, other) => (one.since ?? '').localeCompare(other.since ?? '')),
    running: isWorking
      ? [...runs, ...lines.filter(({ group, number }) => group === 'working' && !isRunning(number))]
      : [],
    merged: newest.map(({ item, pr, at }, place) => ({
      number: item,
      title: merged[place]?.title ?? '',
      link: link(`/items/${item}`),
      since: at,
      ...(reverts.some((revert) => revert.pr === pr)
        ? { words: 'Reverted', tone: 'bad' }
        : { words: 'Merged', tone: 'good' }),
    })),
  });
}
