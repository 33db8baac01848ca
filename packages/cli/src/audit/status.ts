import { describeError, UserError } from '@open-autonomy/core';
import { dollars, oneLine, paragraphs, type TaskState } from '@open-autonomy/gates';
import { type ItemStatus, type Status, toStatus } from '@open-autonomy/operator/audit/status';
import { type AuditFlags, withTrail } from '@open-autonomy/operator/audit/trail';
import { columns, indent, show } from '../terminal/output.ts';

export interface StatusFlags extends Omit<AuditFlags, 'repo'> {
  repo: string[];
}

type Entry = Status | { repository: string; error: string };

function describeOne(status: Status): string {
  const { repository, version, profile, level, pauses, usd_cents: spend, items, stuck } = status;
  const part = (title: string, lines: string[]): string | false =>
    lines.length > 0 && `${title}\n${indent(lines.join('\n'))}`;
  const launch = ({ agent, item, since }: Status['queued'][number]): string =>
    `${agent}${item === null ? '' : ` on #${item}`}, since ${since}`;
  const line = ({ item, state, rule, reason, next }: ItemStatus): string =>
    `#${item} ${state}: ${oneLine(reason, 200)}${rule ? `\n    First unmet rule: ${rule}` : ''}${next ? `\n    Next: ${next}` : ''}`;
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
