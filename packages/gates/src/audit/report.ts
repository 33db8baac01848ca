/** What the repository did over a period, from the log alone. */
import { countOf, type History } from '../log/history.ts';
import type { LogIndex } from '../log/log-index.ts';
import { type DecisionRecord, is } from '../log/record.ts';
import { LABEL } from '../rules/labels.ts';
import { bullets, dollars, oneLine, paragraphs } from '../text/format.ts';
import { notBefore } from '../time.ts';
import { spendOf } from './status.ts';

export interface Report {
  since: string;
  until: string;
  runs: number;
  failed_runs: number;
  merges: number;
  usd_cents: number;
  usd_cents_by_agent: Record<string, number>;
  retries: Record<string, number>;
  skips: { item: number | null; reason: string }[];
  escalations: { item: number | null; state: string; reason: string }[];
  open_pulls: number[];
  waiting_for_people: { item: number; state: string; since: string }[];
  /** What commands have paused and not resumed: `repo`, or `#` and a number. */
  pauses: string[];
  warnings: string[];
}

const RETRY_CAUSES = ['ci', 'review', 'failure'];
const SUSPICIOUS_RUNS = 5;
const LISTED = 20;

export function standingPauses(records: History): string[] {
  const paused = new Set<string>();
  for (const record of records.filter((one) => is(one, 'control/paused', 'control/resumed'))) {
    const what = record.evidence.includes(`label:${LABEL.repoPaused}`) ? 'repo' : `#${record.issue}`;
    if (record.decision === 'paused') paused.add(what);
    else paused.delete(what);
  }
  return [...paused];
}

function warningsOf(period: History): string[] {
  const green = countOf(period, 'develop/completed', 'run/completed');
  const moved = countOf(period, 'publish/accepted', 'merge_gate/merged', 'plan/created', 'review', 'escalation');
  const lost = countOf(period, 'run/effect_failed');
  return [
    ...(green >= SUSPICIOUS_RUNS && moved === 0
      ? [
          `${green} runs ended well, yet nothing was planned, proposed, reviewed, merged or escalated. Check \`autonomy.level\` and \`autonomy.intake\`.`,
        ]
      : []),
    ...(lost > 0 ? [`${lost} effect(s) were refused or failed. \`open-autonomy why\` shows them.`] : []),
  ];
}

export function buildReport(records: History, index: LogIndex, since: string, until: string): Report {
  const period = records.filter(({ created_at }) => notBefore(created_at, since));
  const admissions = period.filter((record) => is(record, 'dispatch/admitted'));
  const agents = [...new Set(period.flatMap(({ agent, detail }) => (agent && detail.spend ? [agent] : [])))];
  const skipped = (record: DecisionRecord): boolean =>
    is(record, 'dispatch/refused', 'pm_triage/wait', 'pm_triage/duplicate', 'pm_triage/spam', 'pm_triage/wont_fix');
  return {
    since,
    until,
    runs: admissions.length,
    failed_runs: countOf(period, 'develop/failed', 'run/failed'),
    merges: countOf(period, 'merge_gate/merged'),
    usd_cents: spendOf(period),
    usd_cents_by_agent: Object.fromEntries(
      agents.map((agent) => [agent, spendOf(period.filter((record) => record.agent === agent))]),
    ),
    retries: Object.fromEntries(
      RETRY_CAUSES.map((cause) => [
        cause,
        admissions.filter(({ detail }) => detail.assignment?.request.cause === cause).length,
      ]),
    ),
    skips: period.filter(skipped).map(({ issue, reason }) => ({ item: issue, reason })),
    escalations: period
      .filter((record) => is(record, 'escalation'))
      .map(({ issue, decision, reason }) => ({ item: issue, state: decision, reason })),
    open_pulls: Object.values(index.proposals).flatMap(({ pr }) => pr ?? []),
    waiting_for_people: Object.entries(index.stops).map(([item, { state, since: from }]) => ({
      item: Number(item),
      state,
      since: from,
    })),
    pauses: standingPauses(records),
    warnings: warningsOf(period),
  };
}

function section(title: string, lines: string[]): string | false {
  const more = lines.length > LISTED ? [`and ${lines.length - LISTED} more`] : [];
  return lines.length > 0 && paragraphs(`**${title}**`, bullets([...lines.slice(0, LISTED), ...more]));
}

export function reportText(report: Report): string {
  const name = (item: number | null): string => (item === null ? 'The repository' : `#${item}`);
  const counted = (counts: Record<string, number>, show: (count: number) => string): string =>
    Object.entries(counts)
      .map(([key, count]) => `${key} ${show(count)}`)
      .join(', ');
  const byAgent = counted(report.usd_cents_by_agent, dollars);
  return paragraphs(
    `**Report from ${report.since.slice(0, 10)} to ${report.until.slice(0, 10)}**`,
    bullets([
      `Merged: ${report.merges}`,
      `Runs: ${report.runs}, of which ${report.failed_runs} failed`,
      `Cost: ${dollars(report.usd_cents)}${byAgent && ` (${byAgent})`}`,
      `Retries: ${counted(report.retries, String)}`,
      `Skipped: ${report.skips.length}`,
      `Escalations: ${report.escalations.length}`,
      `Open pull requests: ${report.open_pulls.map(name).join(', ') || 'none'}`,
      `Paused: ${report.pauses.join(', ') || 'nothing'}`,
    ]),
    section('Warnings', report.warnings),
    section(
      'Waiting for a person',
      report.waiting_for_people.map(({ item, state, since }) => `#${item}: \`${state}\` since ${since.slice(0, 10)}`),
    ),
    section(
      'Escalations',
      report.escalations.map(({ item, state, reason }) => `${name(item)}: \`${state}\`. ${oneLine(reason, 200)}`),
    ),
    section(
      'Skipped',
      report.skips.map(({ item, reason }) => `${name(item)}: ${oneLine(reason, 200)}`),
    ),
  );
}
