/** How the index follows from the records. Folding a whole log gives the same index as keeping it up did. */

import { foldMemory } from '../memory/notes.ts';
import { writesRepoPause } from '../shared/labels.ts';
import { foldSplits } from '../split/splits.ts';
import { oneLine } from '../text/format.ts';
import { foldLanding } from './fold-landing.ts';
import { foldRecent } from './fold-recent.ts';
import { foldSpend } from './fold-spend.ts';
import { endedAdmission, type History } from './history.ts';
import { emptyIndex, type LogIndex, type PendingLaunch, pendingLaunch, setLive } from './log-index.ts';
import { type DecisionRecord, is } from './record.ts';

export function foldRecords(records: History): LogIndex {
  const index = emptyIndex();
  for (const record of records) foldRecord(index, record);
  return index;
}

/** Changes `index` in place. */
export function foldRecord(index: LogIndex, record: DecisionRecord): void {
  index.seq = record.seq;
  if (record.stage === 'seen') {
    foldSeen(index, record);
    return;
  }
  if (record.stage === 'dispatch' && record.agent !== null) foldDispatch(index, record, record.agent);
  if (is(record, 'control/cancelled')) index.launches = index.launches.filter(({ item }) => item !== record.issue);
  foldProposal(index, record);
  foldEnd(index, record);
  if (is(record, 'publish/rejected') && record.issue === null) delete index.lastRun[record.agent ?? ''];
  foldLanding(index, record);
  foldRecent(index, record);
  if (is(record, 'memory')) foldMemory(index, record);
  if (is(record, 'control/paused', 'control/resumed') || record.effects.some(writesRepoPause))
    index.pausedSeq = record.seq;
  if (is(record, 'notice/limited')) index.limitedUntil = record.detail.until;
  if (index.reportedAt === null || is(record, 'notice/reported')) index.reportedAt = record.created_at;
  if (record.issue === null) return;
  foldItem(index, record, record.issue);
  foldSplits(index, record, record.issue);
}

function foldEnd(index: LogIndex, record: DecisionRecord): void {
  const run = index.runs.find(({ admission }) => admission === endedAdmission(record));
  index.runs = index.runs.filter((other) => other !== run);
  if (run?.item === null && record.decision === 'completed') {
    index.lastBase[run.agent] = run.base;
    index.lastRun[run.agent] = run.startedAt;
  }
  foldSpend(index, record, run);
}

function foldSeen(index: LogIndex, record: DecisionRecord<'seen'>): void {
  if (record.decision === 'roadmap') index.planned = record.detail.digest;
  else if (record.decision === 'goals') index.measured = record.detail.commit;
  else if (record.decision === 'pulls') {
    Object.assign(index.served, record.detail.heads);
    for (const number of record.detail.gone) delete index.served[number];
  } else {
    for (const { item, ...seen } of record.detail.issues) index.triaged[item] = seen;
    for (const number of record.detail.gone) delete index.triaged[number];
  }
}

function foldDispatch(index: LogIndex, record: DecisionRecord<'dispatch'>, agent: string): void {
  const { issue: item, created_at: now } = record;
  const earlier = pendingLaunch(index, agent, item);
  const others = index.launches.filter((launch) => launch !== earlier);
  if (record.decision === 'admitted') {
    const { id: admission, pr, attempt, subject, detail } = record;
    index.launches = others;
    index.runs.push({
      ...detail.assignment,
      admission,
      agent,
      item,
      pr,
      head: subject.head_sha,
      attempt,
      startedAt: now,
    });
  } else if (record.decision === 'refused') {
    // A refusal withdraws only the launch that it answers.
    if (record.detail.request) index.launches = others;
  } else if (record.decision !== 'released') {
    const launches = record.decision === 'queued' ? 0 : (earlier?.launches ?? 0) + 1;
    const launch: PendingLaunch = {
      ...record.detail.request,
      agent,
      item,
      state: record.decision,
      since: now,
      launches,
      wants: record.detail.wants ?? earlier?.wants,
    };
    // A launch keeps its place in the queue.
    index.launches = earlier ? index.launches.with(index.launches.indexOf(earlier), launch) : [...others, launch];
    if (earlier || launch.cause !== 'public') return;
    const day = now.slice(0, 10);
    index.publicReviews = { day, count: (index.publicReviews.day === day ? index.publicReviews.count : 0) + 1 };
  }
}

function foldProposal({ proposals }: LogIndex, record: DecisionRecord): void {
  if (is(record, 'publish/accepted', 'publish/opened') && record.agent !== null) {
    const { branch } = record.detail;
    const reverts = record.decision === 'accepted' && record.detail.reverts;
    proposals[branch] = {
      ...proposals[branch],
      agent: record.agent,
      item: record.issue,
      pr: record.pr ?? proposals[branch]?.pr ?? null,
      ...(record.decision === 'accepted' && record.detail.change && { change: record.detail.change }),
      ...(reverts && { reverts: { ...reverts, commit: record.subject.head_sha ?? '' } }),
    };
  } else if (is(record, 'publish/adopted') && record.agent !== null && record.detail.branch !== undefined) {
    proposals[record.detail.branch] = { agent: record.agent, item: record.issue, pr: record.pr, isTheirs: true };
  } else if (is(record, 'close', 'publish/rejected') && record.detail.branch !== undefined) {
    const { branch } = record.detail;
    if (record.stage === 'close' || proposals[branch]?.pr === null) delete proposals[branch];
  }
}

function foldItem(index: LogIndex, record: DecisionRecord, item: number): void {
  const isUnanswered = is(record, 'dispatch/refused') && record.detail.ending === 'unanswered';
  if (isUnanswered || is(record, 'dispatch/admitted', 'publish', 'ci', 'revert/requested')) setLive(index, item, true);
  if (is(record, 'escalation'))
    index.stops[item] = {
      ...(record.detail.awaits === 'approval' && { awaitsApproval: true }),
      state: record.decision,
      since: record.created_at,
      reminded: false,
      reason: oneLine(record.reason, 300),
      ask: oneLine(record.next_action ?? '', 300),
    };
  if (is(record, 'control/cleared', 'close')) delete index.stops[item];
  const stop = index.stops[item];
  if (stop && is(record, 'notice/reminded')) stop.reminded = true;
  if (is(record, 'notice/faulted')) index.faulted = { ...index.faulted, [item]: record.failure_signature ?? '' };
  if (is(record, 'close')) delete index.faulted?.[item];
  if (is(record, 'plan/created') && record.detail.finding) index.findings[record.detail.finding] = item;
  if (is(record, 'plan/met') && record.detail.finding) delete index.findings[record.detail.finding];
  if (is(record, 'control/cleared') && record.detail.retriage) delete index.triaged[item];
  if (is(record, 'pm_triage') && record.detail.input !== undefined)
    index.triaged[item] = { input: record.detail.input };
}
