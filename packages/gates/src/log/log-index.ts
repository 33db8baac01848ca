import { RULES, type RuleName } from '../thread/rule-names.ts';
import type { Write } from '../writes/write.ts';
import type { Assignment, Declined, Landed, LaunchRequest, Note, SeenIssue, Suspect } from './kinds.ts';
import type { Attempt, Stage } from './record.ts';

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
  /** Its budget in cents, once an admission has looked at it. */
  wants?: number | undefined;
}

export interface Proposal {
  agent: string;
  /** Null until a proposal without an issue has its pull request, which is then its thread. */
  item: number | null;
  pr: number | null;
  /** The digest of its diff. */
  change?: string | undefined;
  /** Somebody else opened it, and its branch is theirs. */
  isTheirs?: boolean;
  /** Set for a revert, with the commit that code made for it. */
  reverts?: Landed & { commit: string };
}

/** `closed` is closed without a merge. It is `skipped` once a maintainer has had the others go on. */
export interface Part {
  title: string;
  /** Absent until it is filed. */
  item?: number;
  state: 'open' | 'merged' | 'closed' | 'skipped';
}

/** An issue whose work is done in parts, one after another. */
export interface Split {
  parts: Part[];
  spentCents: number;
  isAuthorised?: boolean;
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
  effects: (Write & { key: string })[];
  /** The job that is performing them. */
  owner: string | null;
  since: string;
  /** How often a job has taken them on. After the first, one of them may have been done unnoticed. */
  tries: number;
}

/**
 * What is under way across the repository, so that no decision needs the whole log. `foldRecord` alone writes it, but
 * for `live`, `unmet` and `outbox`, which are the jobs' list of work in hand.
 */
export interface LogIndex {
  schema: typeof INDEX_SCHEMA;
  seq: number;
  runs: ActiveRun[];
  launches: PendingLaunch[];
  /** By branch. */
  proposals: Record<string, Proposal>;
  /** By the issue that was split, until that is closed. */
  splits: Record<number, Split>;
  /** Threads that the sweep looks at until they are idle. */
  live: number[];
  /** The rule at which each live thread last came to rest. */
  unmet: Record<number, RuleName>;
  stops: Record<
    number,
    { state: string; since: string; reminded: boolean; reason?: string; ask?: string; awaitsApproval?: true }
  >;
  /** Why a merge is held, by thread. */
  holds: Record<number, string>;
  /** The newest merges and the newest closed proposals, oldest first. */
  merged: { item: number; pr: number; at: string }[];
  declined: Declined[];
  /** The newest checks that failed and then passed. */
  flaky: { at: string; reason: string; log: string }[];
  /** Oldest first. An agent's note `isVouchedFor` once a person has approved it. */
  memory: (Note & { at: string; isVouchedFor?: boolean })[];
  /** Model spend in cents on the last days that had any. */
  centsByDay: Record<string, number>;
  /** By agent: the default branch's tip at its last completed run without an item. */
  lastBase: Record<string, string>;
  /** By agent: when that run began, unless its change was refused, which leaves its work undone. */
  lastRun: Record<string, string>;
  findingsFiled: { day: string; count: number };
  /** `input` is what the triager judged. `stamp` lets a sweep skip the issue without reading its timeline. */
  triaged: Record<number, Omit<SeenIssue, 'item'>>;
  /** The digest of the roadmap that the planner last saw. */
  planned?: string;
  /** The last tip of the default branch whose goals were measured. */
  measured?: string;
  /** The last head of other people's pull requests that a sweep took up. */
  served: Record<number, string>;
  /** The signature of the last error that was reported on each thread. */
  faulted?: Record<number, string>;
  /** What the ended runs and the conversations that began on `day` have cost. */
  spent?: { day: string; cents: number };
  /** By meter: what was charged for those whose cost is not known yet. */
  unsettled?: Record<string, { day: string; cents: number }>;
  /** The threads that are ready to merge. Only the first may be brought up to date and merged. */
  line: number[];
  defaultBranch: {
    /** Our merges since the branch was last checked, oldest first. */
    unchecked: (Landed & { isRevert?: boolean })[];
    /** Our newest merges, at which the repository's own checks may still report. */
    watched?: (Landed & { before?: string | undefined; at: string })[];
    /** `deaths` counts the jobs that ended without a result. It `isVacant` while no further one has been started. */
    checking?: { sha: string; since: string; suspects: Suspect[]; deaths?: number; isVacant?: boolean } | undefined;
    /** The last tip that was checked, and whether it failed. */
    checked?: string;
    isRed?: boolean;
    /** When it was found that `ci.setup` fails there. */
    setupFailedAt?: string | undefined;
    /** The last tip on which another's check was reported as failing. */
    reported?: string;
  };
  /** The place of the last record that pauses or resumes anything. */
  pausedSeq?: number;
  /** The end of the last hour in which new work had to wait for the host's limit on requests. */
  limitedUntil?: string;
  /** The thread whose revert has suspended unattended merges. */
  suspendedBy?: number | undefined;
  /** The issues that report what code has found, by their markers. */
  findings: Record<string, number>;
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
    splits: {},
    live: [],
    unmet: {},
    stops: {},
    triaged: {},
    served: {},
    line: [],
    holds: {},
    merged: [],
    declined: [],
    flaky: [],
    memory: [],
    lastRun: {},
    centsByDay: {},
    lastBase: {},
    findingsFiled: { day: '', count: 0 },
    defaultBranch: { unchecked: [] },
    findings: {},
    publicReviews: { day: '', count: 0 },
    reportedAt: null,
    outbox: [],
  };
}

export function pendingLaunch(index: LogIndex, agent: string, item: number | null): PendingLaunch | undefined {
  return index.launches.find((launch) => launch.agent === agent && launch.item === item);
}

export function toRequest({ cause, by, at, note, params, depth, inReview }: PendingLaunch): LaunchRequest {
  return { cause, by, at, note, params, depth, inReview };
}

export function findProposal(index: LogIndex, item: number): (Proposal & { branch: string }) | undefined {
  const found = Object.entries(index.proposals).find(([, proposal]) => proposal.item === item);
  return found && { ...found[1], branch: found[0] };
}

/** The item, and the issue or pull request that makes one thread with it. */
export function listThreadItems({ proposals }: LogIndex, number: number): number[] {
  const { item, pr } = Object.values(proposals).find((one) => one.pr === number || one.item === number) ?? {};
  return [...new Set([number, item ?? number, pr ?? number])];
}

export function pendingWrites(index: LogIndex): Write[] {
  return index.outbox.flatMap((entry) => entry.effects);
}

export function setLive(index: LogIndex, thread: number, isLive: boolean): void {
  if (!isLive) index.live = index.live.filter((other) => other !== thread);
  else if (!index.live.includes(thread)) index.live.push(thread);
}

/** Notes where a thread has come to rest, so that every surface can say so without asking the host. */
export function noteRest(
  index: LogIndex,
  thread: number,
  { rule, isIdle }: { rule?: RuleName | undefined; isIdle: boolean },
): void {
  setLive(index, thread, !isIdle);
  if (rule && !isIdle) index.unmet[thread] = rule;
  else delete index.unmet[thread];
}

export function findUnmetRule({ unmet, stops }: LogIndex, thread: number): RuleName | undefined {
  return stops[thread]?.awaitsApproval ? 'approved' : (unmet[thread] ?? (stops[thread] && 'not-stopped'));
}

export function describeUnmetRule(index: LogIndex, thread: number): string | undefined {
  const rule = findUnmetRule(index, thread);
  return rule && `First unmet rule: \`${rule}\`. It asks: ${RULES[rule]}`;
}
