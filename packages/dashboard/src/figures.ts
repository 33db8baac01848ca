import { dollars, FATES, type Figures, type Trust } from '@open-autonomy/gates';
import { html } from 'hono/html';
import type { Html } from './document.ts';

const SPANS: [label: string, minutes: number][] = [
  ['Under 15 minutes', 15],
  ['Under an hour', 60],
  ['Under 6 hours', 360],
  ['Under a day', 1440],
  ['Under a week', 10_080],
  ['Longer', Infinity],
];
const FATE_WORDS = {
  unchanged: 'merged unchanged',
  mended: 'mended by a person',
  closed: 'closed',
  reverted: 'reverted',
};

interface Bar {
  label: string;
  parts: [kind: string, size: number][];
  value: string;
}

function renderBars(bars: readonly Bar[]): Html {
  const longest = Math.max(1, ...bars.map(({ parts }) => parts.reduce((sum, [, size]) => sum + size, 0)));
  const rows = bars.map(
    ({ label, parts, value }) => html`<span>${label}</span>
<span class="bar" aria-hidden="true">${parts.map(([kind, size]) => size > 0 && html`<span class="${kind}" style="width:${(100 * size) / longest}%"></span>`)}</span><span class="number">${value}</span>`,
  );
  return html`<div class="part bars">${rows}</div>`;
}

function describeMinutes(minutes: number | undefined): string {
  if (minutes === undefined) return 'none';
  if (minutes < 120) return `${Math.ceil(minutes)} min`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / 1440)} days`;
}

function renderSpend({ days, report }: Figures): Html {
  const most = Math.max(...days.map(({ usdCents }) => usdCents));
  const summary = `By day. The highest is ${dollars(most)}.`;
  const columns = days.map(
    ({ day, usdCents }) =>
      html`<span title="${day}: ${dollars(usdCents)}" style="height:${(100 * usdCents) / (most || 1)}%"></span>`,
  );
  const agents = Object.entries(report.usd_cents_by_agent).sort(([, one], [, other]) => other - one);
  return html`<div class="card"><div class="part"><p class="dim">${summary}</p><div class="columns" role="img" aria-label="${summary}">${columns}</div>
<div class="axis dim"><span>${days[0]?.day}</span><span>${days.at(-1)?.day}</span></div></div>
${agents.length > 0 && renderBars(agents.map(([label, cents]) => ({ label, parts: [['plain', cents]], value: dollars(cents) })))}</div>`;
}

function renderTimeToMerge(all: readonly number[]): Html {
  const bars = SPANS.map(([label, under], at): Bar => {
    const { length } = all.filter((minutes) => minutes < under && minutes >= (SPANS[at - 1]?.[1] ?? 0));
    return { label, parts: [['plain', length]], value: String(length) };
  });
  return html`<div class="card"><div class="part dim">Merges, by the time from the first run on the change.</div>${renderBars(bars)}</div>`;
}

function renderTrust({ folders, supported_paths: paths }: Trust): Html {
  if (folders.length === 0) return html`<p class="dim">No proposal has been merged or closed yet.</p>`;
  const bars = folders.map(
    (counts): Bar => ({
      label: counts.folder === '.' ? 'Files at the root' : counts.folder,
      parts: FATES.map((fate) => [fate, counts[fate]]),
      value: FATES.map((fate) => counts[fate]).join(' / '),
    }),
  );
  const legend = FATES.map(
    (fate, at) => html`${at > 0 && ' / '}<span class="swatch ${fate}"></span>${FATE_WORDS[fate]}`,
  );
  const earned =
    paths.length > 0
      ? `This record supports unattended merges in ${paths.join(', ')}.`
      : 'No folder supports unattended merges yet.';
  return html`<div class="card"><div class="part dim">All proposals so far, by folder: ${legend}</div>${renderBars(bars)}<div class="part">${earned}</div></div>`;
}

export function renderFigures(figures: Figures): Html {
  const { report, minutesToMerge, trust } = figures;
  const totals = {
    Merged: report.merges,
    Reverted: report.reverts.length,
    Spent: dollars(report.usd_cents),
    'Median to merge': describeMinutes(minutesToMerge[Math.floor((minutesToMerge.length - 1) / 2)]),
    Runs: report.runs,
    Escalations: report.escalations.length,
  };
  return html`<p class="dim">From ${report.since.slice(0, 10)} to ${report.until.slice(0, 10)}.</p>
${report.warnings.map((warning) => html`<p class="notice wait">${warning}</p>`)}
<dl class="figures">${Object.entries(totals).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
<h2>Spend</h2>${renderSpend(figures)}<h2>Time to merge</h2>${renderTimeToMerge(minutesToMerge)}<h2>Trust record</h2>${renderTrust(trust)}`;
}
