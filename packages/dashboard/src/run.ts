/** A run's page: whose it is, what it has cost, and all that it did. */

import { readRunCost } from '@open-autonomy/engine/embedded-proxy';
import { type ActiveRun, type DecisionRecord, foldThread, sumSpend } from '@open-autonomy/gates';
import { locateRun, readTranscript } from '@open-autonomy/operator/transcripts';
import { openLogView, readThread } from '@open-autonomy/runtime';
import type { Page, Shown } from './frame.ts';
import { findStartLink } from './inbox.ts';
import { render } from './render.ts';

const PAGE_SIZE = 400;
/** Longer output starts folded. */
const OPEN_LINES = 12;

function describeState(active: ActiveRun | undefined, end: DecisionRecord | undefined, isWorking: boolean): object {
  if (active) return isWorking ? { words: 'At work', tone: 'info' } : { words: 'Interrupted', tone: 'wait' };
  if (!end) return { words: 'Ended', tone: 'plain' };
  if (end.decision === 'completed') return { words: 'Finished', tone: 'good' };
  return { words: end.decision === 'failed' ? 'Failed' : 'Stopped', tone: 'bad' };
}

export async function showRun(shown: Shown, id: string, query: Record<string, string>): Promise<Page> {
  const { connection, link } = shown;
  const { snapshot, index } = await openLogView(connection.log);
  const active = index.runs.find(({ run }) => run.id === id);
  const number = active?.item ?? (/^\d{1,9}$/.test(query.item ?? '') ? Number(query.item) : undefined);
  const { runs } = foldThread(number ? await readThread(snapshot, number) : []);
  const admission = runs.admitted.findLast(({ detail }) => detail.assignment.run.id === id);
  const [assignment, end] = [active ?? admission?.detail.assignment, runs.ends.get(admission?.id ?? '')];
  const [entries, item] = await Promise.all([
    readTranscript(connection, id, assignment?.run.attempt),
    number ? connection.host.item(number) : undefined,
  ]);
  const folder = locateRun(connection, id);
  const pages = Math.max(1, Math.ceil((entries?.length ?? 0) / PAGE_SIZE));
  const page = Math.min(pages, Number(query.page) || (active ? pages : 1));
  const agent = active?.agent ?? admission?.agent;
  const title = agent ? `The run of ${agent}` : `Run ${id}`;
  const cents = Math.max(end ? sumSpend([end]) : 0, folder ? readRunCost(folder) : 0);
  const body = render('run', {
    title,
    standing: describeState(active, end, shown.isWorking()),
    item: item && { ...item, link: link(`/items/${number}`) },
    since: active?.startedAt ?? admission?.created_at,
    spend: (end || folder) && { cents },
    budget: assignment?.reserved,
    start: active && findStartLink(shown, index),
    stop: active && (item ? link(`/items/${number}`) : folder && link(`/runs/${id}/stop`)),
    isActive: !!active,
    url: !connection.local && connection.urlOf(`actions/runs/${id}`),
    isMissing: !entries,
    pages:
      pages > 1 &&
      Array.from({ length: pages }, (_, at) => ({
        name: `${at * PAGE_SIZE + 1}–${Math.min((at + 1) * PAGE_SIZE, entries?.length ?? 0)}`,
        link: link(`/runs/${id}`, { item: number, page: at + 1 }),
        isChosen: at + 1 === page,
      })),
    entries: entries?.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((entry, at) => {
      const lines = entry.text.trimEnd().split('\n').length;
      const isOpen = !['prompt', 'aside'].includes(entry.kind) && (lines <= OPEN_LINES || entry.kind === 'output');
      return { ...entry, id: `entry-${page}-${at}`, isOpen, lines: lines > OPEN_LINES && lines };
    }),
  });
  return { title, body, pinned: { item: number } };
}
