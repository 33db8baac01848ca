import { describeError, type Level, UserError } from '@open-autonomy/core';
import {
  buildReport,
  currentStop,
  dollars,
  type History,
  latestWord,
  MINUTES_A_DAY,
  minutesBefore,
  oneLine,
  paragraphs,
  sumSpend,
  type TaskState,
  taskState,
} from '@open-autonomy/gates';
import { columns, indent, show } from '../terminal/output.ts';
import { type AuditFlags, type Trail, timeAfter, withTrail } from './trail.ts';

export interface StatusFlags extends Omit<AuditFlags, 'repo'> {
  repo: string[];
}

interface ItemStatus {
  item: number;
  state: TaskState;
  pr: number | null;
  reason: string;
  /** What a person should do, where one is needed. */
  next: string | null;
}

interface Status {
  repository: string;
  version: string;
  profile: string;
  level: Level;
  pauses: string[];
  usd_cents: { week: number; total: number };
  runs: { agent: string; item: number | null; run: string; since: string }[];
  queued: { agent: string; item: number | null; since: string }[];
  items: ItemStatus[];
  /** The items that wait for a person. */
  stuck: number[];
  warnings: string[];
}

type Entry = Status | { repository: string; error: string };

function itemStatuses(records: History): ItemStatus[] {
  const threads = new Map<number, History[number][]>();
  for (const record of records) {
    if (record.issue !== null) threads.get(record.issue)?.push(record) ?? threads.set(record.issue, [record]);
  }
  return [...threads].map(([item, history]) => ({
    item,
    state: taskState(history),
    pr: history.findLast(({ pr }) => pr !== null)?.pr ?? null,
    reason: latestWord(history)?.reason ?? '',
    next: currentStop(history)?.next_action ?? null,
  }));
}

async function toStatus(trail: Trail): Promise<Status> {
  const { name, index } = trail;
  const weekAgo = minutesBefore(new Date().toISOString(), 7 * MINUTES_A_DAY);
  const [records, { version, profile, policy }, labelled] = await Promise.all([
    trail.archive.outline(weekAgo),
    trail.installation(),
    trail.pauses(),
  ]);
  const now = timeAfter(records);
  const week = buildReport(records, index, minutesBefore(now, 7 * MINUTES_A_DAY), now);
  const items = itemStatuses(records);
  const unread = trail.knowsVariables
    ? []
    : ["This login may not read the repository's variables, which can change the level or pause it."];
  return {
    repository: name,
    version,
    profile: profile.name,
    level: policy.autonomy.level,
    pauses: [...new Set([...(policy.autonomy.paused ? ['repo'] : []), ...(labelled ?? week.pauses)])],
    usd_cents: { week: week.usd_cents, total: sumSpend(records) },
    runs: index.runs.map(({ agent, item, run, startedAt }) => ({ agent, item, run: run.id, since: startedAt })),
    queued: index.launches.map(({ agent, item, since }) => ({ agent, item, since })),
    items,
    stuck: items.filter(({ state }) => state === 'blocked' || state === 'input-required').map(({ item }) => item),
    warnings: [...week.warnings, ...unread],
  };
}

function describeOne(status: Status): string {
  const { repository, version, profile, level, pauses, usd_cents: spend, items, stuck } = status;
  const part = (title: string, lines: string[]): string | false =>
    lines.length > 0 && `${title}\n${indent(lines.join('\n'))}`;
  const launch = ({ agent, item, since }: Status['queued'][number]): string =>
    `${agent}${item === null ? '' : ` on #${item}`}, since ${since}`;
  const line = ({ item, state, reason, next }: ItemStatus): string =>
    `#${item} ${state}: ${oneLine(reason, 200)}${next ? `\n    Next: ${next}` : ''}`;
  const count = (wanted: TaskState): number => items.filter(({ state }) => state === wanted).length;
  return paragraphs(
    `${repository}: ${profile} ${version}, level ${level}${pauses.length > 0 ? `, paused: ${pauses.join(', ')}` : ''}\n` +
      `Done: ${count('done')}. Spent: ${dollars(spend.week)} in 7 days, ${dollars(spend.total)} in all.`,
    part('Waiting for a person', items.filter(({ item }) => stuck.includes(item)).map(line)),
    part('Under way', items.filter(({ state }) => ['ready', 'working', 'in-review'].includes(state)).map(line)),
    part('Running', status.runs.map(launch)),
    part('Queued', status.queued.map(launch)),
    part('Warnings', status.warnings),
  );
}

function describeFleet(entries: Entry[]): string {
  const rows = entries.flatMap((entry) => {
    if ('error' in entry) return [];
    const { repository, version, level, pauses, usd_cents: spend, runs, stuck } = entry;
    return [
      [
        repository,
        version,
        pauses.includes('repo') ? `${level} (paused)` : level,
        dollars(spend.week),
        String(runs.length),
        stuck.map((item) => `#${item}`).join(' ') || '-',
      ],
    ];
  });
  const failures = entries.flatMap((entry) =>
    'error' in entry ? [`${entry.repository} could not be read: ${entry.error}`] : [],
  );
  return paragraphs(
    columns([['REPOSITORY', 'VERSION', 'LEVEL', '7 DAYS', 'RUNNING', 'STUCK'], ...rows]).join('\n'),
    ...failures,
  );
}

export async function runStatus(flags: StatusFlags): Promise<void> {
  const read = (repo: string | undefined): Promise<Status> => withTrail({ ...flags, repo }, toStatus);
  if (flags.repo.length < 2) {
    const status = await read(flags.repo[0]);
    return show(flags, status, () => describeOne(status));
  }
  const entries: Entry[] = [];
  for (const repository of flags.repo) {
    entries.push(
      await read(repository).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        process.exitCode = 1;
        return { repository, error: describeError(error) };
      }),
    );
  }
  show(flags, { repositories: entries }, () => describeFleet(entries));
}
