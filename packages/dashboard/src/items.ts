/** The list of all items, with its search and its filters. */

import { type DecisionRecord, foldThread, sameActor } from '@open-autonomy/gates';
import { openArchive, openLogView } from '@open-autonomy/runtime';
import type { Page, Shown } from './frame.ts';
import { lineMaker, listTwins } from './inbox.ts';
import { render } from './render.ts';
import { readReverts } from './reverts.ts';
import { GROUPS, isInGroup } from './standing.ts';

const PAGE_SIZE = 100;
/** How many days of closed items are listed, since each hundred costs a request. Older ones are found by a search. */
const CLOSED_DAYS = 90;

export async function showItems(shown: Shown, query: Record<string, string>): Promise<Page> {
  const { host, agentsHost, log, local } = shown.connection;
  const { q = '', state = '' } = query;
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const isWhole = local?.name === 'local-git';
  const since = new Date(Date.now() - CLOSED_DAYS * 86_400_000).toISOString();
  const { snapshot, index } = await openLogView(log);
  const [records, ...lists] = await Promise.all([
    openArchive(log, snapshot).then((archive) => archive.outline(new Date().toISOString())),
    isWhole ? [] : host.items({ state: 'open' }),
    host.items(isWhole ? { state: 'all' } : { state: 'all', since }),
    isWhole || words.length === 0 ? [] : host.search(words, PAGE_SIZE),
  ]);
  const threads = new Map<number | null, DecisionRecord[]>();
  for (const record of records) threads.get(record.issue)?.push(record) ?? threads.set(record.issue, [record]);
  const reverted = new Set((await readReverts(shown, records)).map(({ pr }) => pr));
  const items = [...new Map(lists.flat().map((item) => [item.number, item])).values()];
  const [toLine, twins] = [await lineMaker(shown, index, items), listTwins(index)];
  const lines = items
    .filter(
      ({ number, kind, author }) => kind === 'issue' || threads.has(number) || !sameActor(author, agentsHost.self),
    )
    .filter(({ number }) => !twins.has(number))
    .sort((one, other) => other.number - one.number)
    .flatMap((item) => {
      const thread = foldThread(threads.get(item.number) ?? []);
      const line = toLine(item, { thread, isReverted: reverted.has(thread.branch.merges.at(-1)?.record.pr ?? 0) });
      const numbers = [item.number, ...thread.branch.pulls].map((number) => `#${number}`);
      const text = [...numbers, item.title, item.body, line.reason].join(' ').toLowerCase();
      return words.every((word) => text.includes(word)) ? [line] : [];
    });
  const chosen = lines.filter((line) => isInGroup(line, state));
  const page = Math.max(1, Math.floor(Number(query.page)) || 1);
  const linkTo = (more: object): string => shown.link('/items', { q, state, ...more });
  const body = render('items', {
    q,
    state,
    action: shown.link('/items'),
    filters: Object.entries({ '': 'All', ...GROUPS }).map(([group, name]) => ({
      name,
      count: lines.filter((line) => isInGroup(line, group)).length,
      link: linkTo({ state: group }),
      isChosen: group === state,
    })),
    lines: chosen.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    earlier: page > 1 && linkTo({ page: page - 1 }),
    later: chosen.length > page * PAGE_SIZE && linkTo({ page: page + 1 }),
    closedDays: !isWhole && CLOSED_DAYS,
  });
  return { title: 'All items', body };
}
