import { DEFAULT_BRANCH_ITEM, listRecentMerges } from '@open-autonomy/gates';
import { beginPass } from '../log/transaction.ts';
import type { Rest } from './advance.ts';
import { informedStep } from './advance.ts';
import { drive } from './drive.ts';
import type { Job } from './job.ts';
import { lookAgain } from './job.ts';
import { observeThread } from './observe.ts';
import { readOthersChecks } from './own-ci.ts';

/** GitHub sends no event that we can safely take when a run of Actions ends, so a job waits for it. */

/** About ten minutes in all, within the fifteen that a slim runner allows. */
const POLL_SECONDS = [1, 2, 4, 8, 15, 30, ...Array<number>(9).fill(60)];

function isWaiting(rest: Rest | undefined): boolean {
  return rest?.do === 'wait' && rest.on === 'workflows';
}

async function hasNews(job: Job, thread: number): Promise<boolean> {
  const step = await informedStep(job, await observeThread(await beginPass(job), thread), new Map());
  return step.do !== 'wait' || !isWaiting(step);
}

/**
 * Waits for a thread's workflows. When this job's time is up it starts another that goes on waiting, so a workflow may
 * take as long as it likes.
 */
export async function followWorkflows(job: Job, thread: number, first: Rest | undefined): Promise<void> {
  let rest = first;
  for (const seconds of POLL_SECONDS) {
    if (!isWaiting(rest)) return;
    await job.sleep(seconds * 1000);
    if (!(await hasNews(job, thread))) continue;
    lookAgain(job);
    rest = (await drive(job, { decide: async () => [thread] })).get(thread);
  }
  if (isWaiting(rest)) await job.jobs.wakeControl(thread, true);
}

/**
 * Waits for the workflows that run at our recent merges. With `only` it waits for those merges alone, since each other
 * merge has a job of its own.
 */
export async function followDefaultBranch(job: Job, only?: string[]): Promise<void> {
  let awaited = only;
  for (const seconds of [0, ...POLL_SECONDS]) {
    if (seconds > 0) await job.sleep(seconds * 1000);
    if (seconds > 0) lookAgain(job);
    let running: string[] = [];
    await drive(job, {
      async decide(pass) {
        const recent = listRecentMerges({ index: pass.index, now: await pass.now() });
        const merges = recent.filter(({ sha }) => awaited?.includes(sha) ?? true);
        const news = merges.length > 0 ? await readOthersChecks(pass, merges) : undefined;
        running = news?.running ?? [];
        return news?.threads ?? [];
      },
    });
    if (running.length === 0) return;
    awaited = running;
  }
  await job.jobs.wakeControl(DEFAULT_BRANCH_ITEM, true);
}
