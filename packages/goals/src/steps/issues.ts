/** The goals' part in the trusted jobs: asking for a measurement, and keeping one issue for each gap. */

import { isMapping, parseJson, UserError } from '@open-autonomy/core';
import { DEFAULT_BRANCH_ITEM, type Item, logExcerpt, seeGoals } from '@open-autonomy/gates';
import {
  baseTip,
  beginPass,
  drive,
  endJob,
  handedOver,
  type Job,
  type JobOutcome,
  lookAgain,
  observeWorld,
  type Services,
  startJob,
  transact,
} from '@open-autonomy/runtime';
import { type Reading, toReading } from '../rules/fitness.ts';
import { goalDrafts, goalOfIssue, type MeasuredGoal, mayFileGoals } from '../rules/goal-issues.ts';
import { GOALS_FILE } from '../rules/goals-file.ts';
import { READINGS_FILE } from './checks.ts';
import { type GoalFiles, readGoalFiles } from './measure.ts';

/** Each tip of the default branch is measured once. A repository without goals pays no request for this. */
export async function requestMeasurement(job: Job): Promise<void> {
  const pass = await beginPass(job);
  const tip = await baseTip(job);
  // A check of the branch that is under way measures the goals too.
  if (
    pass.index.measured === tip ||
    pass.index.defaultBranch.checking?.sha === tip ||
    (await job.repository.readFile(tip, GOALS_FILE)) === undefined
  )
    return;
  if (mayFileGoals(await observeWorld(pass))) await job.jobs.startChecks(DEFAULT_BRANCH_ITEM, tip);
}

async function newestIssues({ host }: Job, { goals }: GoalFiles): Promise<Map<string, Item>> {
  const ours = (await host.items({ state: 'all', creator: host.self.login })).toSorted((a, b) => a.number - b.number);
  return new Map(
    ours.flatMap((issue): [string, Item][] => {
      const goal = goalOfIssue(host.self, goals, issue);
      return goal ? [[goal.id, issue]] : [];
    }),
  );
}

async function file(job: Job, commit: string, goalFiles: GoalFiles, readings: readonly Reading[]): Promise<void> {
  await drive(job, {
    async decide(pass) {
      const world = await observeWorld(pass);
      // Ignore readings of an earlier tip, which could file an issue for a goal that has been met since.
      if (!mayFileGoals(world) || commit !== (await baseTip(job))) return [];
      const issues = await newestIssues(job, goalFiles);
      const measured: MeasuredGoal[] = [];
      for (const goal of goalFiles.goals) {
        const [reading, issue] = [readings.find(({ id }) => id === goal.id), issues.get(goal.id)];
        if (reading) measured.push({ goal, reading, filed: issue && { issue, state: await pass.state(issue.number) } });
      }
      const records = await pass.record(goalDrafts(world, goalFiles.program, commit, measured));
      await pass.record(seeGoals(pass.index, commit));
      return records.flatMap(({ issue }) => issue ?? []);
    },
  });
}

/** For a caller that has measured the tip itself. It gives each goal's newest issue. */
export async function fileGoals(
  services: Services,
  commit: string,
  goalFiles: GoalFiles,
  readings: readonly Reading[],
): Promise<Map<string, Item>> {
  const job = startJob(services, 'control', 'goals');
  await file(job, commit, goalFiles, readings);
  endJob(job);
  lookAgain(job);
  return newestIssues(job, goalFiles);
}

/**
 * Parses the untrusted job's readings, and takes only the state and the output of each goal that the commit defines.
 */
function readingsIn(text: string | undefined, { goals }: GoalFiles): Reading[] {
  const listed = parseJson(text);
  return goals.flatMap((goal) => {
    const found = Array.isArray(listed) ? listed.filter(isMapping).find(({ id }) => id === goal.id) : undefined;
    if (found?.state !== 'passed' && found?.state !== 'failed') return [];
    return [toReading(goal, found.state === 'passed' ? 0 : 1, logExcerpt(String(found.output)))];
  });
}

export async function reportMeasurement(
  job: Job,
  commit: string,
  folder: string,
  verifyJob: JobOutcome,
): Promise<void> {
  const goalFiles = await readGoalFiles(job.repository, commit).catch(async (error: unknown) => {
    // A broken file is told of once, and not at every sweep.
    if (error instanceof UserError) await transact(job, (pass) => pass.record(seeGoals(pass.index, commit)));
    throw error;
  });
  if (!goalFiles) return;
  const allMet = goalFiles.goals.map((goal) => toReading(goal, 0, ''));
  await file(
    job,
    commit,
    goalFiles,
    verifyJob === 'success' ? allMet : readingsIn(handedOver(folder, READINGS_FILE), goalFiles),
  );
  endJob(job);
}
