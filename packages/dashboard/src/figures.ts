import type { Rendered } from '@open-autonomy/core';
import {
  dollars,
  FATES,
  FIGURES_KINDS,
  type Figures,
  MINUTES_A_DAY,
  measureFigures,
  minutesBefore,
} from '@open-autonomy/gates';
import { openArchive, openLogView } from '@open-autonomy/runtime';
import type { Page, Shown } from './frame.ts';
import { render } from './render.ts';
import { readReverts } from './reverts.ts';

const FIGURES_DAYS = 30;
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

function scaleBars(bars: readonly Bar[]): object[] {
  const longest = Math.max(1, ...bars.map(({ parts }) => parts.reduce((sum, [, size]) => sum + size, 0)));
  return bars.map(({ parts, ...bar }) => ({
    ...bar,
    parts: parts.filter(([, size]) => size > 0).map(([kind, size]) => ({ kind, percent: (100 * size) / longest })),
  }));
}

function describeMinutes(minutes: number | undefined): string {
  if (minutes === undefined) return 'none';
  if (minutes < 120) return `${Math.ceil(minutes)} min`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / 1440)} days`;
}

export function renderFigures({ report, days, minutesToMerge, trust }: Figures): Rendered {
  const most = Math.max(...days.map(({ usdCents }) => usdCents));
  const agents = Object.entries(report.usd_cents_by_agent)
    .sort(([, one], [, other]) => other - one)
    .map(([label, cents]): Bar => ({ label, parts: [['plain', cents]], value: dollars(cents) }));
  const times = SPANS.map(([label, under], at): Bar => {
    const { length } = minutesToMerge.filter((minutes) => minutes < under && minutes >= (SPANS[at - 1]?.[1] ?? 0));
    return { label, parts: [['plain', length]], value: String(length) };
  });
  const folders = trust.folders.map(
    (counts): Bar => ({
      label: counts.folder === '.' ? 'Files at the root' : counts.folder,
      parts: FATES.map((fate) => [fate, counts[fate]]),
      value: FATES.map((fate) => counts[fate]).join(' / '),
    }),
  );
  return render('figures', {
    since: report.since.slice(0, 10),
    until: report.until.slice(0, 10),
    warnings: report.warnings,
    figures: {
      Merged: report.merges,
      Reverted: report.reverts.length,
      Spent: dollars(report.usd_cents),
      'Median to merge': describeMinutes(minutesToMerge[Math.floor((minutesToMerge.length - 1) / 2)]),
      Runs: report.runs,
      Escalations: report.escalations.length,
    },
    most,
    days: days.map((day) => ({ ...day, percent: (100 * day.usdCents) / (most || 1) })),
    lastDay: days.at(-1)?.day,
    agents: scaleBars(agents),
    times: scaleBars(times),
    folders: scaleBars(folders),
    fates: FATE_WORDS,
    supported: trust.supported_paths.join(', '),
  });
}

export async function showFigures(shown: Shown): Promise<Page> {
  const { log } = shown.connection;
  const { snapshot, index } = await openLogView(log);
  const now = new Date().toISOString();
  const since = minutesBefore(now, FIGURES_DAYS * MINUTES_A_DAY);
  const records = await (await openArchive(log, snapshot)).select(FIGURES_KINDS, since);
  const reverts = await readReverts(shown, records);
  const figures = measureFigures(records, index, reverts, now, FIGURES_DAYS);
  return { title: 'Figures', body: render('figuresPage', { figures: renderFigures(figures) }) };
}
