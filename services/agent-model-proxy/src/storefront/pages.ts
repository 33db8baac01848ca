import { templateRenderer } from '@open-autonomy/core';
import { TEMPLATES } from '../generated/templates.ts';
import { describeState, type RunRow } from '../ledger/rows.ts';
import { dollars } from '../money.ts';
import { isoTime } from '../time.ts';
import { layOutChart, shortDate } from './chart.ts';
import { type Activity, BURN_DAYS, describeRunway, type Funding, judgeHealth } from './funding.ts';
import { STYLE } from './style.ts';

export interface Visit {
  now: number;
  /** The proxy's own address, and that of the GitHub which it serves. */
  origin: string;
  github: string;
  /** Whose GitHub Sponsors listing funds this account. */
  sponsorable: string | undefined;
}

interface Figure {
  name: string;
  value: string;
  note: string;
  tone?: string;
}

const STATES = {
  open: ['running', 'good'],
  closed: ['ended', 'soft'],
  expired: ['expired', 'soft'],
  revoked: ['revoked', 'empty'],
};

function renderPage(name: keyof typeof TEMPLATES, data: object): string {
  return String(templateRenderer(TEMPLATES)(name, { ...data, style: STYLE }));
}

function describeOutlook(funding: Funding): Omit<Figure, 'name'> {
  const [{ balance, runway }, tone] = [funding, judgeHealth(funding)];
  if (balance === 0) return { value: 'none', note: 'this project needs funding', tone };
  if (runway === undefined) return { value: 'idle', note: 'nothing was spent lately' };
  return { value: describeRunway(runway), note: 'at the current burn', tone };
}

function listFigures(funding: Funding): Figure[] {
  const { balance, funded, spent, burn } = funding;
  const daily = { name: 'Daily burn', value: dollars(burn), note: `average of up to ${BURN_DAYS} days` };
  if (balance === undefined)
    return [{ name: 'Spent', value: dollars(spent), note: "paid by the proxy's operator" }, daily];
  return [
    { name: 'Balance', value: dollars(balance), note: `${dollars(spent)} spent of ${dollars(funded)}` },
    daily,
    { name: 'Runway', ...describeOutlook(funding) },
  ];
}

function describeRun(run: RunRow, { github, now }: Visit): object {
  const [state, tone] = run.exhausted ? ['hit its cap', 'low'] : STATES[describeState(run, now)];
  return {
    ...{ state, tone, item: run.item, requests: run.requests, githubRun: run.github_run_id },
    repository: `${github}/${run.account}`,
    agent: run.agent ?? 'manual',
    started: `${shortDate(run.created_at)}, ${isoTime(run.created_at).slice(11, 16)}`,
    spent: dollars(run.spent),
    cap: dollars(run.max_spend),
  };
}

export function accountPage(funding: Funding, { runs, sponsors }: Activity, visit: Visit): string {
  const { name, days } = funding;
  return renderPage('account', {
    ...visit,
    name,
    sponsors,
    title: `${name}: agent funding`,
    figures: listFigures(funding),
    total: dollars(days.reduce((sum, day) => sum + day.spent, 0)),
    chart: layOutChart(days),
    runs: runs.map((run) => describeRun(run, visit)),
  });
}

export function indexPage(names: string[]): string {
  return renderPage('index', { names });
}

export function missingPage(): string {
  return renderPage('missing', {});
}
