/** The dashboard's pages. Only the figures read the whole log. */

import { readExchanges } from '@open-autonomy/chat';
import { type Rendered, UserError } from '@open-autonomy/core';
import {
  asRead,
  describeUnmetRule,
  findProposal,
  findReverts,
  foldThread,
  hasLabel,
  is,
  LABEL,
  measureFigures,
  oneLine,
  paragraphs,
  sumSpend,
  taskState,
  withoutEchoes,
} from '@open-autonomy/gates';
import { readRepoPause } from '@open-autonomy/operator/operations';
import { readTranscript } from '@open-autonomy/operator/transcripts';
import { describeChange } from '@open-autonomy/operator/waiting';
import { COMMITS_SEARCHED, openArchive, openLogView, readThread } from '@open-autonomy/runtime';
import { renderFigures } from './figures.ts';
import type { Shown } from './frame.ts';
import { readProposal } from './proposal.ts';
import { render } from './render.ts';

/** Each diff costs a few processes. The rest are on their own pages. */
const PROPOSALS_SHOWN = 10;
const FIGURES_DAYS = 30;

function linkRun({ link }: Shown, run: string): string {
  return link(`/runs/${encodeURIComponent(run)}`);
}

export async function renderNow(shown: Shown): Promise<Rendered> {
  const { operations, connection } = shown;
  const [waiting, { index }, open] = await Promise.all([
    operations.listWaiting(),
    openLogView(connection.log),
    connection.host.items({ state: 'open' }),
  ]);
  const held = open.filter(({ labels }) => hasLabel(labels, LABEL.paused)).map(({ number }) => number);
  const about = (item: number | null): object => ({
    item,
    link: shown.link(`/items/${item}`),
    title: open.find(({ number }) => number === item)?.title,
  });
  const cards = waiting.map(async (one, at) => {
    const [{ item, change }, isShown] = [one, at < PROPOSALS_SHOWN];
    const proposal = isShown && change && (await readProposal(shown, item, change, held.includes(item)));
    return { ...about(item), ...one, isShown, proposal };
  });
  return render('now', {
    waiting: await Promise.all(cards),
    warnings: [
      await readRepoPause(connection, index),
      index.suspendedBy !== undefined && `Unattended merges are suspended since #${index.suspendedBy}.`,
    ].filter(Boolean),
    holds: Object.entries(index.holds)
      .filter(([item]) => !index.stops[Number(item)])
      .map(([item, why]) => ({ ...about(Number(item)), why })),
    runs: [
      ...index.runs.map(({ agent, item, run, startedAt: at }) => ({
        ...about(item),
        agent,
        at,
        transcript: linkRun(shown, run.id),
      })),
      ...index.launches.map(({ agent, item, since: at }) => ({ ...about(item), agent, at })),
    ],
    merged: index.merged.toReversed().map(({ item, pr, at }) => ({ ...about(item), pr, at })),
  });
}

export async function renderItem(shown: Shown, number: number): Promise<[title: string, body: Rendered]> {
  const { host, log, base } = shown.connection;
  const [item, { snapshot, index }, { installation }] = await Promise.all([
    host.item(number),
    openLogView(log),
    base(),
  ]);
  if (!item) throw new UserError(`There is no #${number}.`);
  const history = await readThread(snapshot, number);
  const state = foldThread(history);
  const [stop, pr] = [state.stint.stop, findProposal(index, number)?.pr];
  const pull = pr ? await host.pull(pr) : undefined;
  const change = pull?.state === 'open' && describeChange(installation.policy, state, pull.number, pull.headSha);
  const body = render('item', {
    state: taskState(state),
    author: item.author.login,
    spend: sumSpend(history),
    rule: describeUnmetRule(index, number),
    text: asRead(host.wording, item.body, { keepsTags: true }).trim(),
    stop: stop?.reason,
    proposal: change && (await readProposal(shown, number, change, hasLabel(item.labels, LABEL.paused))),
    question: stop &&
      stop.detail.awaits !== 'approval' && { link: shown.link(`/items/${number}`), next: stop.next_action ?? '' },
    steps: withoutEchoes(history).map((record) => ({
      at: record.created_at,
      stage: record.stage,
      decision: record.decision,
      text: oneLine(record.reason, 1000),
      transcript: is(record, 'dispatch/admitted') && linkRun(shown, record.run_id),
    })),
  });
  return [`#${number} ${item.title}`, body];
}

export function renderRun({ connection }: Shown, run: string): Rendered {
  const entries = readTranscript(connection, run);
  return render('run', {
    entries: entries?.map(({ heading, text, input }) => ({ heading, text: paragraphs(input, text) })),
    url: !entries && !connection.local && connection.urlOf(`actions/runs/${encodeURIComponent(run)}`),
  });
}

export async function renderAllFigures({ connection: { log, repository, base } }: Shown): Promise<Rendered> {
  const { snapshot, index } = await openLogView(log);
  const records = await (await openArchive(log, snapshot)).all();
  const reverts = findReverts(records, await repository.recentCommits((await base()).tip, COMMITS_SEARCHED));
  return renderFigures(measureFigures(records, index, reverts, new Date().toISOString(), FIGURES_DAYS));
}

export async function renderConversation({ operations, connection, link }: Shown, script: string): Promise<Rendered> {
  const { chat } = (await operations.installation()).policy;
  const earlier = readExchanges(operations.stateDir, connection.host.self.login, chat.idle_minutes);
  return render('conversation', { earlier, script, action: link('/conversation'), consent: link('/consent') });
}
