/** The loop of every trusted job: decide, record, perform, and look again until nothing is left to do. */

import {
  asksForStatus,
  type Draft,
  is,
  isOverdueInLine,
  listRelatives,
  mayPerform,
  type OutboxEntry,
  startWaiting,
} from '@open-autonomy/gates';
import { followOwnWrites } from '../backlog/wake.ts';
import { type Pass, transact } from '../log/transaction.ts';
import { showDashboard } from '../outbox/dashboard-issue.ts';
import { claim, type Delivered, deliver, settle } from '../outbox/deliver.ts';
import { showStatus } from '../outbox/status-comment.ts';
import { advance, type KnownFacts, type Rest } from './advance.ts';
import { tendDefaultBranch } from './default-branch.ts';
import { despiteFaults, type Job } from './job.ts';
import { mergeThread } from './merge.ts';
import { observeWorld } from './observe.ts';

export interface JobPlan {
  /** The job's own decisions. It gives the threads to take further, and runs again after a conflict. */
  decide(pass: Pass): Promise<number[]>;
  /** The unattended writes that the job takes on besides its own. */
  adopts?: (entry: OutboxEntry) => boolean;
}

/** The most rounds that one job takes. The sweep finishes whatever is left. */
const MAX_ROUNDS = 50;

/**
 * The threads that may have a next step now, because their writes are finished or they got a pull request of their own.
 */
function touchedThreads(pass: Pass, delivered: Delivered[]): number[] {
  const opened = pass.records.filter((record) => is(record, 'publish/opened')).map(({ issue }) => issue);
  return [...delivered.map(({ entry }) => entry.item), ...opened]
    .filter((item) => item !== null)
    .filter((item) => pass.index.live.includes(item));
}

/** No event tells that a check has stayed silent, so any job looks at the first in line when others wait behind it. */
async function findOverdueFirst(pass: Pass): Promise<number[]> {
  const [first, second] = pass.index.line;
  if (first === undefined || second === undefined || pass.job.role !== 'control') return [];
  const { policy } = pass.job.installation;
  return isOverdueInLine({ policy, now: await pass.now() }, await pass.state(first)) ? [first] : [];
}

async function handOver(job: Job, rests: Map<number, Rest>): Promise<void> {
  const left = (job.view?.index.outbox ?? []).filter(({ run, owner }) => owner === null && run === job.run.id);
  const threads = [...rests].filter(([, rest]) => rest.do === 'handover').map(([thread]) => thread);
  // Wake only one control job for the writes that are left, since any control job takes on all of them.
  const items = threads.length > 0 ? threads : left.slice(0, 1).map(({ item }) => item ?? undefined);
  for (const item of items) await despiteFaults(job, () => job.jobs.wakeControl(item));
}

async function showStatuses(job: Job, rests: Map<number, Rest>, since: number): Promise<void> {
  const written = job.written.slice(since);
  for (const [thread, rest] of rests) {
    const records = written.filter(({ issue }) => issue === thread);
    const waiting = rest.do === 'wait' && rest.on !== 'idle' ? rest.reason : undefined;
    if (records.length === 0 && !waiting) continue;
    const creator = records.find(asksForStatus)?.run_id;
    await despiteFaults(job, () => showStatus(job, thread, job.notes.get(thread) || waiting, creator));
  }
}

/** Runs the job's loop, and gives where each thread came to rest. */
export async function drive(job: Job, { decide, adopts }: JobPlan): Promise<Map<number, Rest>> {
  const since = job.written.length;
  const tried = { effects: new Set<string>(), merges: new Set<number>() };
  const isWanted = (entry: OutboxEntry): boolean =>
    !!adopts?.(entry) &&
    entry.effects.some(({ key }) => !tried.effects.has(key)) &&
    entry.effects.every((write) => mayPerform(job.role, write));
  const facts: KnownFacts = new Map();
  let rests = new Map<number, Rest>();
  let delivered: Delivered[] = [];
  let afterMerge: Draft[] = [];

  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    rests = await transact(job, async (pass) => {
      let [first] = pass.index.line;
      // A job that is started again after a crash may have done some of its writes already.
      if (round === 0) for (const entry of pass.index.outbox) if (entry.owner === job.id) entry.tries += 1;
      for (const delivery of delivered) await settle(pass, delivery);
      await pass.record(afterMerge);
      const threads = new Set([
        ...(round === 0 ? await decide(pass) : rests.keys()),
        ...touchedThreads(pass, delivered),
        ...(round === 0 ? await findOverdueFirst(pass) : []),
      ]);
      const reached = new Map<number, Rest>();
      for (const thread of threads) {
        reached.set(thread, await advance(pass, thread, facts));
        for (const relative of listRelatives(pass.index, thread)) threads.add(relative);
      }
      while (pass.index.line[0] !== undefined && pass.index.line[0] !== first) {
        first = pass.index.line[0];
        reached.set(first, await advance(pass, first, facts));
      }
      await despiteFaults(job, () => tendDefaultBranch(pass));
      if (pass.records.some((record) => is(record, 'plan/created', 'control/cleared')))
        await despiteFaults(job, () => followOwnWrites(pass));
      if (pass.index.launches.length > 0)
        await despiteFaults(job, async () => pass.record(startWaiting(await observeWorld(pass))));
      await claim(pass, isWanted);
      return reached;
    });
    [delivered, afterMerge] = [[], []];
    for (const entry of job.view?.index.outbox.filter(({ owner }) => owner === job.id) ?? []) {
      for (const { key } of entry.effects) tried.effects.add(key);
      delivered.push(await deliver(job, entry));
    }
    if (delivered.length > 0) continue;

    const [mergeable] = [...rests].find(([thread, rest]) => rest.do === 'merge' && !tried.merges.has(thread)) ?? [];
    if (mergeable === undefined) break;
    tried.merges.add(mergeable);
    afterMerge = (await despiteFaults(job, () => mergeThread(job, mergeable, facts))) ?? [];
  }
  await showStatuses(job, rests, since);
  if (job.written.length > since) await despiteFaults(job, () => showDashboard(job));
  if (job.role !== 'control') await handOver(job, rests);
  return rests;
}
