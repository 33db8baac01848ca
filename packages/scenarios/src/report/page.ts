/** One page that needs no network and runs no script. The `html` tag escapes everything that is put into it. */
import { printable } from '@open-autonomy/core';
import { html, raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { toKind } from '../decisions.ts';
import { type Moment, type PullReport, type Report, type RunReport, sumTotals } from '../result.ts';
import { chooseTone, counted, dollars, findPlace, seconds, type Tone } from './format.ts';
import { STYLE } from './style.ts';

type Html = ReturnType<typeof html>;

const MAX_DIFF_LINES = 2000;

// Links lead to a simulator that is gone, so they are shown as their text.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable('image');
markdown.renderer.rules.link_open = () => '';
markdown.renderer.rules.link_close = () => '';

function prose(text: string): Html {
  const visible = text.replace(/^<!--.*-->$|^<\/?details>$/gm, '').replace(/<\/?(details|summary|sub)>/g, '');
  return html`<div class="prose">${raw(markdown.render(visible))}</div>`;
}

function tag(text: string, tone: Tone = chooseTone(text)): Html {
  return html`<span class="tag ${tone}">${text}</span> `;
}

function kindCell(kind: string): Html {
  return html`<span class="kind">${tag(kind)}</span>`;
}

function about(item: number | null): string {
  return item === null ? '' : `#${item}`;
}

function momentRow(moment: Moment): Html {
  const row = (content: Html): Html =>
    html`<li class="${moment.kind}"><time>${seconds(moment.elapsed_ms)}</time><div>${content}</div></li>`;
  switch (moment.kind) {
    case 'step':
      return row(html`${moment.text}`);
    case 'job':
      return row(html`<strong>${moment.name}</strong> ${tag(moment.conclusion)} ${moment.errors.join(' ')}`);
    case 'model':
      return row(
        html`<span class="dim">${moment.agent} asks its model ${moment.item && `about #${moment.item}`}</span>`,
      );
    case 'decision':
      return row(html`${kindCell(moment.name)}<span>${raw(markdown.renderInline(moment.reason))}</span>`);
  }
}

function diffBlock(diff: string): Html {
  const lines = diff.trimEnd().split('\n');
  const toneOfLine = (line: string): string => {
    if (/^(diff |index |@@|\+\+\+ |--- |new file|deleted file)/.test(line)) return 'dim';
    return { '+': 'good', '-': 'bad' }[line.charAt(0)] ?? '';
  };
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => html`<span class="${toneOfLine(line)}">${line}</span>`);
  const rest = lines.length > MAX_DIFF_LINES && html`<span>… ${lines.length - MAX_DIFF_LINES} more lines</span>`;
  return html`<details open><summary>Diff</summary><pre class="diff">${shown}${rest}</pre></details>`;
}

function said(author: string, body: string, how = 'commented'): Html {
  return html`<div class="part"><strong>${author}</strong> <span class="dim">${how}</span>${prose(body)}</div>`;
}

function threadCard(thread: Report['issues'][number] | PullReport): Html {
  const pull = 'head' in thread ? thread : undefined;
  return html`<article class="card" id="item-${thread.number}">
    <div class="part">
      <h3>${thread.title} <span class="dim">#${thread.number}</span></h3>
      ${tag(pull?.merged ? 'merged' : thread.state)}${thread.labels.map((label) => tag(label, 'plain'))}
      ${Object.entries(pull?.statuses ?? {}).map(([context, state]) => tag(`${context}: ${state}`, chooseTone(state)))}
      ${pull && html`<code class="dim">${pull.head} → ${pull.base} at ${pull.head_sha.slice(0, 7)}</code>`}
    </div>
    ${said(thread.author, thread.body, 'opened it')} ${pull && diffBlock(pull.diff)}
    ${pull?.reviews.map(({ author, body }) => said(author, body, 'reviewed'))}
    ${thread.comments.map(({ author, body }) => said(author, body))}
  </article>`;
}

function jobRows({ workflow, event, jobs }: RunReport): Html[] {
  return jobs
    .filter(({ log }) => log !== '')
    .map(
      (job) => html`<details>
        <summary>${tag(job.conclusion ?? 'pending')} <strong>${workflow}/${job.id}</strong>
          <span class="dim">${event} · ${seconds(job.duration_ms)} · ${counted(job.api_requests, 'API request')}</span>
        </summary>
        <pre>${job.log}</pre>
      </details>`,
    );
}

function decisionRow(record: Report['decisions'][number]): Html {
  return html`<details>
    <summary>${kindCell(toKind(record))} <span class="dim item">${about(record.issue)}</span>
      ${raw(markdown.renderInline(record.reason))}</summary>
    <pre>${JSON.stringify(record, null, 2)}</pre>
  </details>`;
}

function spendTable({ model_runs: runs }: Report): Html {
  const rows = runs.map(
    ({ agent, item, requests, usd_cents: cents }) =>
      html`<tr><td>${agent}</td><td>${about(item)}</td><td class="number">${requests}</td><td class="number">${dollars(cents)}</td></tr>`,
  );
  const prompts = runs.map(
    ({ agent, item, prompt }) =>
      html`<details><summary>The prompt of ${agent} ${about(item)}</summary><pre>${prompt}</pre></details>`,
  );
  return html`<div class="card"><table>
    <tr><th>Agent</th><th>Item</th><th class="number">Requests</th><th class="number">Metered</th></tr>${rows}
  </table>${prompts}</div>`;
}

function listSections(report: Report): [title: string, content: Html[]][] {
  const card = (rows: Html[]): Html[] => (rows.length > 0 ? [html`<div class="card">${rows}</div>`] : []);
  const failures = report.failures.map(
    (failure) =>
      html`<div><div class="part bad"><code>${findPlace(failure)}</code></div><pre>${failure.message}</pre></div>`,
  );
  const sections: [string, Html[]][] = [
    ['Failures', card(failures)],
    ['Timeline', [html`<ol class="card timeline">${report.timeline.map(momentRow)}</ol>`]],
    ['Issues', report.issues.map(threadCard)],
    ['Pull requests', report.pulls.map(threadCard)],
    ['Jobs', card(report.runs.flatMap(jobRows))],
    ['Decisions', card(report.decisions.map(decisionRow))],
    ['Spend', report.model_runs.length > 0 ? [spendTable(report)] : []],
  ];
  return sections.filter(([, content]) => content.length > 0);
}

export async function renderPage(report: Report): Promise<string> {
  const totals = sumTotals(report);
  const sections = listSections(report);
  const anchor = (title: string): string => title.toLowerCase().replace(' ', '-');
  const figures = {
    Merged: `${report.pulls.filter(({ merged }) => merged).length} of ${report.pulls.length}`,
    Jobs: totals.jobs,
    'API requests': totals.apiRequests,
    Decisions: report.decisions.length,
    'Metered spend': dollars(totals.usdCents),
    Time: seconds(report.duration_ms),
  };
  const standIns =
    report.model === 'scripted' ? 'GitHub was simulated and the model scripted.' : 'GitHub was simulated.';
  const page = await html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>${report.id} · open-autonomy simulate</title>
  <style>${raw(STYLE)}</style>
</head>
<body><main>
  <header>
    <h1>${report.id} ${tag(report.passed ? 'passed' : 'failed')}</h1>
    <div>${report.description}</div>
    <div class="dim">${standIns} The workflows, the runtime and the proxy were the real ones.</div>
    <dl class="figures">${Object.entries(figures).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
    <nav>${sections.map(([title]) => html`<a href="#${anchor(title)}">${title}</a>`)}</nav>
  </header>
  ${sections.map(([title, content]) => html`<section id="${anchor(title)}"><h2>${title}</h2>${content}</section>`)}
</main></body>
</html>
`;
  return printable(page.toString());
}
