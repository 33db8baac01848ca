import {
  type DecisionRecord,
  type Draft,
  enqueue,
  foldRecord,
  foldThread,
  type History,
  isRoutineApproval,
  type LogIndex,
  oneLine,
  seal,
  type ThreadState,
  withoutEchoes,
} from '@open-autonomy/gates';
import type { Job } from '../job/job.ts';
import { HostError } from '../ports/code-host.ts';
import { catchUp } from './catch-up.ts';
import { INDEX_FILE, readThread, recordFile } from './layout.ts';
import { type LogView, openLogView } from './view.ts';

/** One look at the log and the host, and the decisions taken on it. They count only once it is committed. */
export interface Pass {
  job: Job;
  view: LogView;
  /** A copy, which follows the pass's own records. */
  index: LogIndex;
  records: DecisionRecord[];
  now(): Promise<string>;
  history(thread: number): Promise<History>;
  state(thread: number): Promise<ThreadState>;
  record(drafts: readonly Draft[]): Promise<DecisionRecord[]>;
}

const MAX_CONFLICTS = 40;
const LONGEST_BACKOFF_MS = 3000;

export async function beginPass(job: Job): Promise<Pass> {
  job.view ??= await openLogView(job.log);
  const { view, installation, run, secrets } = job;
  const index = structuredClone(view.index);
  const records: DecisionRecord[] = [];
  let time: Promise<string> | undefined;
  const now = (): Promise<string> => {
    time ??= job.host.now();
    return time;
  };
  const history = async (thread: number): Promise<History> => {
    const stored = view.threads.get(thread) ?? (await readThread(view.snapshot, thread));
    view.threads.set(thread, stored);
    return [...stored, ...records.filter(({ issue }) => issue === thread)];
  };

  return {
    job,
    view,
    index,
    records,
    now,
    history,
    state: async (thread) => foldThread(await history(thread)),
    async record(drafts) {
      if (drafts.length === 0) return [];
      const stamp = {
        runId: run.id,
        actor: job.name,
        now: await now(),
        version: installation.version,
        profile: installation.profile.name,
        secrets,
      };
      return drafts.map((draft) => {
        const record = seal(draft, { ...stamp, seq: index.seq + 1 });
        foldRecord(index, record);
        enqueue(index, record, job);
        records.push(record);
        return record;
      });
    },
  };
}

function headline({ issue, stage, decision }: DecisionRecord): string {
  return `${issue === null ? '' : `#${issue} `}${stage}: ${decision}`;
}

async function commit({ job, view, index, records }: Pass): Promise<boolean> {
  const indexText = JSON.stringify(index);
  if (indexText === JSON.stringify(view.index)) return true;
  const files = new Map([...records.map(recordFile), [INDEX_FILE, `${indexText}\n`]]);
  // Keep `#` out of the message, since it would put a mention of this commit on the issue's timeline.
  const message = `${oneLine(records.map(headline).join(', '), 200).replaceAll('#', 'item ') || 'Update the index'} [skip ci]`;
  const snapshot = await job.log.commit(view.snapshot, files, message);
  if (!snapshot) return false;

  const threads = new Map(
    [...view.threads].map(([thread, stored]) => [
      thread,
      [...stored, ...records.filter(({ issue }) => issue === thread)],
    ]),
  );
  job.view = { snapshot, index: JSON.parse(indexText), threads };
  job.written.push(...records);
  for (const record of withoutEchoes(records))
    job.say(
      isRoutineApproval(record)
        ? `#${record.issue} waits for approval. ${record.next_action}`
        : `${headline(record)}. ${oneLine(record.reason, 500)}`,
    );
  return true;
}

/** Decides and records as one. When another job got there first, `decide` runs again on what that one left. */
export async function transact<T>(job: Job, decide: (pass: Pass) => Promise<T>): Promise<T> {
  for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts += 1) {
    const pass = await beginPass(job);
    const decided = await decide(pass);
    if (await commit(pass)) return decided;
    await job.sleep(Math.random() * Math.min(100 * conflicts, LONGEST_BACKOFF_MS));
    await catchUp(job, pass.view);
  }
  throw new HostError(
    'unavailable',
    `Other jobs wrote to the decision log ${MAX_CONFLICTS} times before this one could.`,
  );
}
