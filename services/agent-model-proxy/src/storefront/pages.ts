import { html, raw } from 'hono/html';
import { describeState, type RunRow } from '../ledger/rows.ts';
import { dollars } from '../money.ts';
import { isoTime } from '../time.ts';
import { type Markup, shortDate, spendChart } from './chart.ts';
import { type Activity, BURN_DAYS, CHART_DAYS, describeRunway, type Funding, judgeHealth } from './funding.ts';
import { STYLE } from './style.ts';

export interface Visit {
  now: number;
  /** The proxy's own address, and that of the GitHub which it serves. */
  origin: string;
  github: string;
  /** Whose GitHub Sponsors listing funds this account. */
  sponsorable: string | undefined;
}

function layout(title: string, content: Markup): Markup {
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <link rel="icon" href="data:,">
  <style>${raw(STYLE)}</style>
</head>
<body><main>${content}
  <footer>Metered by the open-autonomy model proxy, which stores no prompts. Times are in UTC.</footer>
</main></body>
</html>`;
}

function figure(name: string, value: string, note: string, tone = ''): Markup {
  return html`<div><dt>${name}</dt><dd class="figure ${tone}">${value}</dd><dd class="note soft">${note}</dd></div>`;
}

function figures(funding: Funding): Markup {
  const { balance, funded, spent, burn, runway } = funding;
  const daily = figure('Daily burn', dollars(burn), `average of up to ${BURN_DAYS} days`);
  if (balance === undefined) return html`${figure('Spent', dollars(spent), "paid by the proxy's operator")}${daily}`;
  const tone = judgeHealth(funding);
  const outlook =
    balance === 0
      ? figure('Runway', 'none', 'this project needs funding', tone)
      : runway === undefined
        ? figure('Runway', 'idle', 'nothing was spent lately')
        : figure('Runway', describeRunway(runway), 'at the current burn', tone);
  return html`${figure('Balance', dollars(balance), `${dollars(spent)} spent of ${dollars(funded)}`)}${daily}${outlook}`;
}

const STATES = {
  open: ['running', 'good'],
  closed: ['ended', 'soft'],
  expired: ['expired', 'soft'],
  revoked: ['revoked', 'empty'],
};

function runRow(run: RunRow, { github, now }: Visit): Markup {
  const [state, tone] = run.exhausted ? ['hit its cap', 'low'] : STATES[describeState(run, now)];
  const repository = `${github}/${run.account}`;
  const agent = run.agent ?? 'manual';
  return html`<tr>
    <td>${run.github_run_id ? html`<a href="${repository}/actions/runs/${run.github_run_id}">${agent}</a>` : agent}</td>
    <td>${run.item ? html`<a href="${repository}/issues/${run.item}">#${run.item}</a>` : ''}</td>
    <td class="wide soft">${shortDate(run.created_at)}, ${isoTime(run.created_at).slice(11, 16)}</td>
    <td class="state ${tone}">${state}</td>
    <td class="number wide">${run.requests}</td>
    <td class="number">${dollars(run.spent)}<span class="soft wide"> of ${dollars(run.max_spend)}</span></td>
  </tr>`;
}

function runTable(runs: RunRow[], visit: Visit): Markup {
  if (runs.length === 0) return html`<p class="soft">No agent has run yet.</p>`;
  return html`<table>
    <thead><tr><th>Agent</th><th>Issue</th><th class="wide">Started</th><th>State</th>
      <th class="number wide">Calls</th><th class="number">Spent</th></tr></thead>
    <tbody>${runs.map((run) => runRow(run, visit))}</tbody>
  </table>`;
}

function links(names: string[], base: string): Markup {
  return html`<ul class="names">${names.map((name) => html`<li><a href="${base}/${name}">${name}</a></li>`)}</ul>`;
}

export function accountPage(funding: Funding, { runs, sponsors }: Activity, visit: Visit): Markup {
  const { name, days } = funding;
  const { origin, github, sponsorable } = visit;
  const total = days.reduce((sum, day) => sum + day.spent, 0);
  return layout(
    `${name}: agent funding`,
    html`<header>
      <div>
        <p class="eyebrow">Agent funding</p>
        <h1><a href="${github}/${name}">${name}</a></h1>
        <p class="soft">What this project's agents spend on models, and how long its funding lasts.</p>
      </div>
      ${sponsorable && html`<a class="button" href="${github}/sponsors/${sponsorable}">Sponsor this project</a>`}
    </header>
    <dl class="figures">${figures(funding)}</dl>
    <section>
      <div class="heading"><h2>Daily spend</h2><p class="note soft">${dollars(total)} in ${CHART_DAYS} days</p></div>
      ${spendChart(days)}
    </section>
    <section><h2>Recent runs</h2>${runTable(runs, visit)}</section>
    <div class="pair">
      ${sponsors.length > 0 ? html`<section><h2>Sponsors</h2>${links(sponsors, github)}</section>` : ''}
      <section>
        <div class="heading"><h2>README badge</h2><img src="/badges/${name}.svg" alt="The badge" height="20"></div>
        <code>[![Agent funding](${origin}/badges/${name}.svg)](${origin}/accounts/${name})</code>
      </section>
    </div>`,
  );
}

export function indexPage(names: string[]): Markup {
  const list = names.length > 0 ? links(names, '/accounts') : html`<p class="soft">No account is public.</p>`;
  return layout(
    'Agent funding',
    html`<header><div><p class="eyebrow">Model proxy</p><h1>Agent funding</h1></div></header>
    <section><h2>Public accounts</h2>${list}</section>`,
  );
}

export function missingPage(): Markup {
  return layout(
    'No such page',
    html`<section>
      <h1>No such page</h1>
      <p class="soft">A public repository gets its page with its first run. See the <a href="/">public accounts</a>.</p>
    </section>`,
  );
}
