/** The dashboard's pages. Only the figures read the whole log. */

import { readExchanges, type Waiting } from '@open-autonomy/chat';
import { printable, UserError } from '@open-autonomy/core';
import {
  asRead,
  dollars,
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
import { html } from 'hono/html';
import { type Html, renderTable } from './document.ts';
import { renderFigures } from './figures.ts';
import { renderTime, renderWords, type Shown } from './frame.ts';
import { renderAnswerForm, renderProposal } from './proposal.ts';

/** Each diff costs a few processes. The rest are on their own pages. */
const PROPOSALS_SHOWN = 10;
const FIGURES_DAYS = 30;

const NOTHING = html`<p class="dim">Nothing.</p>`;

function linkItem({ link }: Shown, item: number | null, title = ''): Html | string {
  return item === null ? '' : html`<a href="${link(`/items/${item}`)}">${`#${item} ${printable(title)}`.trim()}</a>`;
}

function linkRun({ link }: Shown, run: string, text: string): Html {
  return html`<a href="${link(`/runs/${encodeURIComponent(run)}`)}">${text}</a>`;
}

async function renderWaiting(
  shown: Shown,
  { item, title, reason, next, change }: Waiting,
  at: number,
  held: readonly number[],
): Promise<Html> {
  const rest =
    at >= PROPOSALS_SHOWN
      ? ''
      : change
        ? await renderProposal(shown, item, change, held.includes(item))
        : renderAnswerForm(shown, item, next);
  return html`<article class="card"><div class="part"><h3>${linkItem(shown, item, title)}</h3><p>${renderWords(reason)}</p></div>${rest}</article>`;
}

export async function renderNow(shown: Shown): Promise<Html> {
  const { operations, connection } = shown;
  const [waiting, { index }, open] = await Promise.all([
    operations.listWaiting(),
    openLogView(connection.log),
    connection.host.items({ state: 'open' }),
  ]);
  const held = open.filter(({ labels }) => hasLabel(labels, LABEL.paused)).map(({ number }) => number);
  const name = (item: number | null): Html | string =>
    linkItem(shown, item, open.find(({ number }) => number === item)?.title);
  const cards = await Promise.all(waiting.map((one, at) => renderWaiting(shown, one, at, held)));
  const holds = Object.entries(index.holds)
    .filter(([item]) => !index.stops[Number(item)])
    .map(([item, why]) => [name(Number(item)), renderWords(why)]);
  const runs = [
    ...index.runs.map(({ agent, item, run, startedAt }) => [
      agent,
      name(item),
      renderTime(startedAt),
      linkRun(shown, run.id, 'Transcript'),
    ]),
    ...index.launches.map(({ agent, item, since }) => [agent, name(item), renderTime(since), 'Queued']),
  ];
  const merged = index.merged.toReversed().map(({ item, pr, at }) => [linkItem(shown, item), `#${pr}`, renderTime(at)]);
  const warnings = [
    await readRepoPause(connection, index),
    index.suspendedBy !== undefined && `Unattended merges are suspended since #${index.suspendedBy}.`,
  ];
  return html`${warnings.map((warning) => warning && html`<p class="notice bad">${renderWords(warning)}</p>`)}
<h2>Waiting for you</h2>${cards}${holds.length > 0 && renderTable([['Held', 'Why'], ...holds])}${cards.length + holds.length === 0 && NOTHING}
<h2>Running</h2>${runs.length > 0 ? renderTable([['Agent', 'Item', 'Since (UTC)', 'Run'], ...runs]) : NOTHING}
<h2>Merged lately</h2>${merged.length > 0 ? renderTable([['Item', 'Change', 'When (UTC)'], ...merged]) : NOTHING}`;
}

export async function renderItem(shown: Shown, number: number): Promise<[title: string, body: Html]> {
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
  const proposal = change && (await renderProposal(shown, number, change, hasLabel(item.labels, LABEL.paused)));
  const question = stop && stop.detail.awaits !== 'approval' && renderAnswerForm(shown, number, stop.next_action ?? '');
  const steps = withoutEchoes(history).map((record) => {
    const transcript = is(record, 'dispatch/admitted') && html` ${linkRun(shown, record.run_id, 'Transcript')}`;
    return html`<li>${renderTime(record.created_at)}<div><span class="tag">${record.stage}: ${record.decision}</span> ${renderWords(oneLine(record.reason, 1000))}${transcript}</div></li>`;
  });
  const body = html`<p><span class="tag">${taskState(state)}</span> <span class="dim">By ${item.author.login}. Model spend: ${dollars(sumSpend(history))}.</span></p>
<div class="card"><div class="part lines">${renderWords(asRead(host.wording, item.body, { keepsTags: true }).trim() || 'It has no text.')}</div>${stop && html`<div class="part wait">${renderWords(stop.reason)}</div>`}${proposal}${question}</div>
<h2>Timeline <span class="dim">(UTC)</span></h2>${steps.length > 0 ? html`<ol class="card timeline">${steps}</ol>` : NOTHING}`;
  return [`#${number} ${item.title}`, body];
}

export function renderRun({ connection }: Shown, run: string): Html {
  const entries = readTranscript(connection, run);
  const url = !connection.local && connection.urlOf(`actions/runs/${encodeURIComponent(run)}`);
  if (!entries && url)
    return html`<p>It runs on GitHub, which has <a href="${url}">its log, and its transcript once it has ended</a>.</p>`;
  if (!entries?.length) return html`<p class="dim">This machine has no transcript of it.</p>`;
  const parts = entries.map(
    ({ heading, text, input }) =>
      html`<details ${heading !== 'prompt' && 'open'}><summary>${printable(heading)}</summary><pre tabindex="0">${printable(paragraphs(input, text))}</pre></details>`,
  );
  return html`<p class="dim">Reload the page for what has happened since.</p><div class="card">${parts}</div>`;
}

export async function renderAllFigures({ connection: { log, repository, base } }: Shown): Promise<Html> {
  const { snapshot, index } = await openLogView(log);
  const records = await (await openArchive(log, snapshot)).all();
  const reverts = findReverts(records, await repository.recentCommits((await base()).tip, COMMITS_SEARCHED));
  return renderFigures(measureFigures(records, index, reverts, new Date().toISOString(), FIGURES_DAYS));
}

export async function renderConversation({ operations, connection, link }: Shown, script: string): Promise<Html> {
  const { chat } = (await operations.installation()).policy;
  const earlier = readExchanges(operations.stateDir, connection.host.self.login, chat.idle_minutes);
  const turns = earlier.map(
    ({ said, answer }) =>
      html`<div class="part"><h3>${printable(said)}</h3><p class="lines">${printable(answer)}</p></div>`,
  );
  return html`<div class="card" id="conversation" role="log"><div class="part dim">Ask a question, or describe a change. Send <code>/</code> for the commands.</div>${turns}</div>
<form id="say" class="actions" action="${link('/conversation')}" data-consent="${link('/consent')}"><label>Your message<textarea name="text" rows="2" required autofocus></textarea></label><button class="main">Send</button></form>
<script type="module" src="${script}"></script>`;
}
