import type { Level } from '@open-autonomy/core';
import {
  buildReport,
  findUnmetRule,
  foldThread,
  type History,
  type LogIndex,
  latestWord,
  MINUTES_A_DAY,
  minutesBefore,
  type RuleName,
  sumSpend,
  type TaskState,
  taskState,
} from '@open-autonomy/gates';
import { type Trail, timeAfter } from './trail.ts';

export interface ItemStatus {
  item: number;
  state: TaskState;
  pr: number | null;
  /** The first rule that it does not meet. Null once nothing more will happen by itself. */
  rule: RuleName | null;
  reason: string;
  /** What a person should do, where one is needed. */
  next: string | null;
}

export interface Status {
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

function itemStatuses(records: History, index: LogIndex): ItemStatus[] {
  const threads = new Map<number, History[number][]>();
  for (const record of records) {
    if (record.issue !== null) threads.get(record.issue)?.push(record) ?? threads.set(record.issue, [record]);
  }
  return [...threads].map(([item, history]) => {
    const state = foldThread(history);
    return {
      item,
      state: taskState(state),
      pr: state.branch.pulls.at(-1) ?? null,
      rule: findUnmetRule(index, item) ?? null,
      reason: latestWord(state)?.reason ?? '',
      next: state.stint.stop?.next_action ?? null,
    };
  });
}

export async function toStatus(trail: Trail): Promise<Status> {
  const { name, index } = trail;
  const weekAgo = minutesBefore(new Date().toISOString(), 7 * MINUTES_A_DAY);
  const [records, { version, profile, policy }, labelled] = await Promise.all([
    trail.archive.outline(weekAgo),
    trail.installation(),
    trail.pauses(),
  ]);
  const now = timeAfter(records);
  const week = buildReport(records, index, minutesBefore(now, 7 * MINUTES_A_DAY), now);
  const items = itemStatuses(records, index);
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
