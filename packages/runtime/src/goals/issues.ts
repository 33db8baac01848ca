/** The goals' part in the trusted jobs: asking for a measurement, and keeping one issue for each gap. */
import { isMapping, UserError } from '@open-autonomy/core';
import {
  DEFAULT_BRANCH_ITEM,
  GOALS_FILE,
  goalDrafts,
  goalOfIssue,
  type Item,
  logExcerpt,
  type MeasuredGoal,
  mayFileGoals,
  type Reading,
  readingOf,
} from '@open-autonomy/gates';
import { drive } from '../job/drive.ts';
import { baseTip } from '../job/evidence.ts';
import { endJob, type Job, lookAgain, startJob } from '../job/job.ts';
import { observeWorld } from '../job/observe.ts';
import { beginPass, transact } from '../log/transaction.ts';
import { handedOver } from '../results/handover.ts';
import type { Services } from '../services.ts';
import type { JobOutcome } from '../steps/apply.ts';
import { READINGS_FILE } from './checks.ts';
import { type Exam, readExam } from './measure.ts';

/** Each tip of the default branch is measured once. A repository without goals pays no request for this. */
export async function requestMeasurement(job: Job): Promise<void> {
  const pass = await beginPass(job);
  const tip = await baseTip(job);
  if (pass.index.measured === tip || (await job.repository.readFile(tip, GOALS_FILE)) === undefined) return;
  if (mayFileGoals(await observeWorld(pass))) await job.jobs.startChecks(DEFAULT_BRANCH_ITEM, tip);
}

async function newestIssues({ host }: Job, { goals }: Exam): Promise<Map<string, Item>> {
  const ours = (await host.items({ state: 'all', creator: host.self.login })).toSorted((a, b) => a.number - b.number);
  return new Map(
    ours.flatMap((issue): [string, Item][] => {
      const goal = goalOfIssue(host.self, goals, issue);
      return goal ? [[goal.id, issue]] : [];
    }),
  );
}

async function file(job: Job, commit: string, exam: Exam, readings: readonly Reading[]): Promise<void> {
  await drive(job, {
    async decide(pass) {
      const world = await observeWorld(pass);
      // Readings of an earlier tip could file an issue for a goal that has been met since.
      if (!mayFileGoals(world) || commit !== (await baseTip(job))) return [];
      const issues = await newestIssues(job, exam);
      const measured: MeasuredGoal[] = [];
      for (const goal of exam.goals) {
        const [reading, issue] = [readings.find(({ id }) => id === goal.id), issues.get(goal.id)];
        if (reading)
          measured.push({ goal, reading, filed: issue && { issue, history: await pass.history(issue.number) } });
      }
      const records = await pass.record(goalDrafts(world, exam.program, commit, measured));
      pass.index.measured = commit;
      return records.flatMap(({ issue }) => issue ?? []);
    },
  });
}

/** For a caller that has measured the tip itself. It gives each goal's newest issue. */
export async function fileGoals(
  services: Services,
  commit: string,
  exam: Exam,
  readings: readonly Reading[],
): Promise<Map<string, Item>> {
  const job = startJob(services, 'control', 'goals');
  await file(job, commit, exam, readings);
  endJob(job);
  lookAgain(job);
  return newestIssues(job, exam);
}

/** Only the state and the output of a goal that the commit defines are taken from the untrusted job. */
function readingsIn(text: string | undefined, { goals }: Exam): Reading[] {
  let listed: unknown;
  try {
    listed = JSON.parse(text ?? '');
  } catch {
    return [];
  }
  return goals.flatMap((goal) => {
    const found = Array.isArray(listed) ? listed.filter(isMapping).find(({ id }) => id === goal.id) : undefined;
    if (found?.state !== 'passed' && found?.state !== 'failed') return [];
    return [readingOf(goal, found.state === 'passed' ? 0 : 1, logExcerpt(String(found.output)))];
  });
}

export async function reportMeasurement(
  job: Job,
  commit: string,
  folder: string,
  verifyJob: JobOutcome,
): Promise<void> {
  const exam = await readExam(job.repository, commit).catch(async (error: unknown) => {
    // A broken file is told of once, and not at every sweep.
    if (error instanceof UserError)
      await transact(job, async ({ index }) => Object.assign(index, { measured: commit }));
    throw error;
  });
  if (!exam) return;
  const allMet = exam.goals.map((goal) => readingOf(goal, 0, ''));
  await file(job, commit, exam, verifyJob === 'success' ? allMet : readingsIn(handedOver(folder, READINGS_FILE), exam));
  endJob(job);
}
