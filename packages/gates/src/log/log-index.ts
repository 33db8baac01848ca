import type { Effect } from './effect.ts';
import { type Assignment, type Attempt, type DecisionRecord, is, type LaunchRequest, type Stage } from './record.ts';

export const INDEX_SCHEMA = 'open-autonomy.log-index.v1';

export interface ActiveRun extends Assignment {
  /** The id of its admission record. */
  admission: string;
  agent: string;
  item: number | null;
  pr: number | null;
  head: string | null;
  attempt: Attempt | null;
  startedAt: string;
}

export interface PendingLaunch extends LaunchRequest {
  agent: string;
  item: number | null;
  state: 'requested' | 'queued';
  since: string;
  /** Launches in a row that no run has answered. */
  launches: number;
}

export interface Proposal {
  agent: string;
  /** Null until a proposal without an issue has its pull request, which is then its thread. */
  item: number | null;
  pr: number | null;
}

/** Effects that were recorded and are not yet known to be done. */
export interface OutboxEntry {
  id: string;
  record: string;
  /** The run that wrote the record, and when. */
  run: string;
  recordedAt: string;
  stage: Stage;
  item: number | null;
  agent: string | null;
  effects: (Effect & { key: string })[];
  /** The job that is performing them. */
  owner: string | null;
  since: string;
  /** How often a job has taken them on. After the first, one of them may have been done unnoticed. */
  tries: number;
}

/** What is under way across the repository, so that no decision needs the whole log. */
export interface LogIndex {
  schema: typeof INDEX_SCHEMA;
  seq: number;
  runs: ActiveRun[];
  launches: PendingLaunch[];
  /** By branch. */
  proposals: Record<string, Proposal>;
  /** Threads that the sweep looks at until they are idle. */
  live: number[];
  stops: Record<number, { state: string; since: string; reminded: boolean }>;
  /** `input` is what the triager judged. `stamp` lets a sweep skip the issue without reading its timeline. */
  triaged: Record<number, { input: string; stamp?: string }>;
  /** The digest of the roadmap that the planner last saw. */
  planned?: string;
  /** The last tip of the default branch whose goals were measured. */
  measured?: string;
  /** The last head of other people's pull requests that a sweep took up. */
  served: Record<number, string>;
  /** The signature of the last error that was reported on each thread. */
  faulted?: Record<number, string>;
  publicReviews: { day: string; count: number };
  /** When the present week's report began to count. */
  reportedAt: string | null;
  outbox: OutboxEntry[];
}

export function emptyIndex(): LogIndex {
  return {
    schema: INDEX_SCHEMA,
    seq: 0,
    runs: [],
    launches: [],
    proposals: {},
    live: [],
    stops: {},
    triaged: {},
    served: {},
    publicReviews: { day: '', count: 0 },
    reportedAt: null,
    outbox: [],
  };
}

/** Folds one record into the index, in place. */
export function indexRecord(index: LogIndex, record: DecisionRecord): void {
  index.seq = record.seq;
  indexLaunches(index, record);
  indexProposals(index, record);
  if (record.detail.ends) index.runs = index.runs.filter((run) => run.admission !== record.detail.ends);
  if (index.reportedAt === null || is(record, 'notice/reported')) index.reportedAt = record.created_at;
  if (record.issue !== null) indexThread(index, record, record.issue);
}

function indexLaunches(index: LogIndex, record: DecisionRecord): void {
  const { agent, issue: item, created_at: now, detail } = record;
  if (is(record, 'control/cancelled')) index.launches = index.launches.filter((launch) => launch.item !== item);
  if (!is(record, 'dispatch') || is(record, 'dispatch/released') || agent === null) return;

  const earlier = pendingLaunch(index, agent, item);
  if (detail.request && is(record, 'dispatch/requested', 'dispatch/queued')) {
    const state = record.decision === 'queued' ? 'queued' : 'requested';
    const launches = state === 'queued' ? 0 : (earlier?.launches ?? 0) + 1;
    const launch: PendingLaunch = { ...detail.request, agent, item, state, since: now, launches };
    // A launch keeps its place in the queue.
    if (earlier) index.launches[index.launches.indexOf(earlier)] = launch;
    else index.launches.push(launch);
    if (!earlier && launch.cause === 'public') {
      const day = now.slice(0, 10);
      index.publicReviews = { day, count: (index.publicReviews.day === day ? index.publicReviews.count : 0) + 1 };
    }
    return;
  }
  // A refusal withdraws only the launch that it answers.
  if (detail.assignment || detail.request) index.launches = index.launches.filter((launch) => launch !== earlier);
  if (detail.assignment) {
    const { id: admission, pr, attempt, subject } = record;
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
  }
}

function indexProposals(index: LogIndex, record: DecisionRecord): void {
  const { branch } = record.detail;
  if (branch === undefined) return;
  const known = index.proposals[branch];
  if (is(record, 'publish/accepted', 'publish/opened') && record.agent !== null) {
    index.proposals[branch] = { agent: record.agent, item: record.issue, pr: record.pr ?? known?.pr ?? null };
  } else if (is(record, 'close') || (is(record, 'publish/rejected') && known?.pr === null)) {
    delete index.proposals[branch];
  }
}

function indexThread(index: LogIndex, record: DecisionRecord, item: number): void {
  const needsAStep = is(record, 'dispatch/admitted', 'publish', 'ci') || record.detail.ending === 'unanswered';
  if (needsAStep && !index.live.includes(item)) index.live.push(item);
  if (is(record, 'escalation'))
    index.stops[item] = { state: record.decision, since: record.created_at, reminded: false };
  if (is(record, 'control/cleared', 'close')) delete index.stops[item];
  const stop = index.stops[item];
  if (stop && is(record, 'notice/reminded')) stop.reminded = true;
  if (is(record, 'notice/faulted')) index.faulted = { ...index.faulted, [item]: record.failure_signature ?? '' };
  if (is(record, 'close')) delete index.faulted?.[item];
  if (record.detail.retriage) delete index.triaged[item];
  if (record.detail.input !== undefined) index.triaged[item] = { input: record.detail.input };
}

export function pendingLaunch(index: LogIndex, agent: string, item: number | null): PendingLaunch | undefined {
  return index.launches.find((launch) => launch.agent === agent && launch.item === item);
}

export function requestOf({ cause, by, at, note, params, depth }: PendingLaunch): LaunchRequest {
  return { cause, by, at, note, params, depth };
}

export function proposalOf(index: LogIndex, item: number): (Proposal & { branch: string }) | undefined {
  const found = Object.entries(index.proposals).find(([, proposal]) => proposal.item === item);
  return found && { ...found[1], branch: found[0] };
}

export function pendingEffects(index: LogIndex): Effect[] {
  return index.outbox.flatMap((entry) => entry.effects);
}
