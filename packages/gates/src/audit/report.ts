/** What the repository did over a period, from the log alone. */

import type { Item } from '../facts.ts';
import { listCited } from '../log/citations.ts';
import { showsFlakyCheck } from '../log/fold-recent.ts';
import { countRecords, type History, isRoutineApproval, ofKind, sumSpend } from '../log/history.ts';
import type { LogIndex } from '../log/log-index.ts';
import { type DecisionRecord, type Draft, is } from '../log/record.ts';
import { LABEL } from '../shared/labels.ts';
import type { World } from '../situation.ts';
import { bullets, dollars, oneLine, paragraphs } from '../text/format.ts';
import { readMarker } from '../text/marker.ts';
import { MINUTES_A_DAY, minutesBetween, notBefore } from '../time.ts';
import type { Write } from '../writes/write.ts';
import { describeRevert, listMergedChanges, type Revert } from './reverts.ts';

export interface Report {
  since: string;
  until: string;
  runs: number;
  failed_runs: number;
  merges: number;
  /** Of those merges, the ones that have been taken back since. */
  reverts: Revert[];
  /** Checks that failed and then passed. */
  flaky: number;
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

/** What a report needs of the time before its period. */
export const LASTING_KINDS = ['control/paused', 'control/resumed', 'merge_gate/merged', 'revert/landed'] as const;

const RETRY_CAUSES = ['ci', 'review', 'failure'];
const SUSPICIOUS_RUNS = 5;
const LISTED = 20;

function standingPauses(records: History): string[] {
  const paused = new Set<string>();
  for (const record of records.filter((one) => is(one, 'control/paused', 'control/resumed'))) {
    const what = listCited(record, 'label').includes(LABEL.repoPaused) ? 'repo' : `#${record.issue}`;
    if (record.decision === 'paused') paused.add(what);
    else paused.delete(what);
  }
  return [...paused];
}

function warnOfUnsettled({ unsettled = {} }: LogIndex, since: string): string[] {
  const charged = Object.values(unsettled).filter(({ day }) => day >= since.slice(0, 10));
  const cents = charged.reduce((sum, one) => sum + one.cents, 0);
  return charged.length > 0
    ? [`${charged.length} run(s) have not reported their cost, which is at most ${dollars(cents)} more.`]
    : [];
}

function listWarnings(period: History): string[] {
  const green = countRecords(period, 'develop/completed', 'run/completed');
  const moved = countRecords(period, 'publish/accepted', 'merge_gate/merged', 'plan/created', 'review', 'escalation');
  const lost = countRecords(period, 'run/effect_failed');
  return [
    ...(green >= SUSPICIOUS_RUNS && moved === 0
      ? [
          `${green} runs ended well, yet nothing was planned, proposed, reviewed, merged or escalated. Check \`autonomy.level\` and \`autonomy.intake\`.`,
        ]
      : []),
    ...(lost > 0 ? [`${lost} effect(s) were refused or failed. \`open-autonomy why\` shows them.`] : []),
  ];
}

export function buildReport(
  records: History,
  index: LogIndex,
  since: string,
  until: string,
  reverts: readonly Revert[] = [],
): Report {
  const period = records.filter(({ created_at }) => notBefore(created_at, since));
  const admissions = ofKind(period, 'dispatch/admitted');
  const landed = new Set(ofKind(period, 'merge_gate/merged', 'revert/landed').map(({ pr }) => pr));
  const agents = [...new Set(period.flatMap(({ agent, detail }) => (agent && 'spend' in detail ? [agent] : [])))];
  const skipped = (record: DecisionRecord): boolean =>
    is(record, 'dispatch/refused', 'pm_triage/wait', 'pm_triage/duplicate', 'pm_triage/spam', 'pm_triage/wont_fix');
  return {
    since,
    until,
    runs: admissions.length,
    failed_runs: countRecords(period, 'develop/failed', 'run/failed'),
    merges: listMergedChanges(period).length,
    reverts: reverts.filter(({ pr }) => landed.has(pr)),
    flaky: period.filter(showsFlakyCheck).length,
    usd_cents: sumSpend(period),
    usd_cents_by_agent: Object.fromEntries(
      agents.map((agent) => [agent, sumSpend(period.filter((record) => record.agent === agent))]),
    ),
    retries: Object.fromEntries(
      RETRY_CAUSES.map((cause) => [
        cause,
        admissions.filter(({ detail }) => detail.assignment.request.cause === cause).length,
      ]),
    ),
    skips: period.filter(skipped).map(({ issue, reason }) => ({ item: issue, reason })),
    escalations: period
      .filter((record) => is(record, 'escalation') && !isRoutineApproval(record))
      .map(({ issue, decision, reason }) => ({ item: issue, state: decision, reason })),
    open_pulls: Object.values(index.proposals).flatMap(({ pr }) => pr ?? []),
    waiting_for_people: Object.entries(index.stops).map(([item, { state, since: from }]) => ({
      item: Number(item),
      state,
      since: from,
    })),
    pauses: standingPauses(records),
    warnings: [
      ...(index.suspendedBy === undefined ? [] : [`Unattended merges are suspended since #${index.suspendedBy}.`]),
      ...warnOfUnsettled(index, since),
      ...listWarnings(period),
    ],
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
      `Reverted: ${report.reverts.length}`,
      `Flaky checks: ${report.flaky}`,
      `Runs: ${report.runs}, of which ${report.failed_runs} failed`,
      `Cost: ${dollars(report.usd_cents)}${byAgent && ` (${byAgent})`}`,
      `Retries: ${counted(report.retries, String)}`,
      `Skipped: ${report.skips.length}`,
      `Escalations: ${report.escalations.length}`,
      `Open pull requests: ${report.open_pulls.map(name).join(', ') || 'none'}`,
      `Paused: ${report.pauses.join(', ') || 'nothing'}`,
    ]),
    section('Warnings', report.warnings),
    section('Reverts', report.reverts.map(describeRevert)),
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

const REPORT_MARKER = 'report';

export function reportIsDue({ index, now }: World): boolean {
  return index.reportedAt !== null && minutesBetween(index.reportedAt, now) >= 7 * MINUTES_A_DAY;
}

/** One issue holds the reports, for as long as nobody closes it. `ours` are the open items that we made. */
export function weeklyReport(
  { index, now }: World,
  records: History,
  ours: readonly Item[],
  reverts: readonly Revert[],
  pauses: string[],
): Draft {
  const body = reportText({ ...buildReport(records, index, index.reportedAt ?? now, now, reverts), pauses });
  const earlier = ours.find((item) => readMarker(item.body) === REPORT_MARKER);
  const effect: Write = earlier
    ? { type: 'comment', item: earlier.number, body }
    : { type: 'create_issue', title: 'Weekly autonomy report', body, labels: [], marker: REPORT_MARKER };
  return { kind: 'notice/reported', issue: null, reason: 'The weekly report is posted.', effects: [effect] };
}
