/** The goals' part in the checks. It runs the repository's code, so only the untrusted job does it. */

import { describeError, listDeveloperJobs, UserError } from '@open-autonomy/core';
import { logExcerpt } from '@open-autonomy/gates';
import {
  type CheckServices,
  findBaseBranch,
  handOver,
  readThreadState,
  runSetup,
  startLimit,
} from '@open-autonomy/runtime';
import { findGaps } from '../rules/fitness.ts';
import { goalMarker } from '../rules/goal-issues.ts';
import { GOALS_FILE } from '../rules/goals-file.ts';
import { judgeChange } from './judge.ts';
import { type CheckRunner, measureGoals, readGoalFiles } from './measure.ts';

export const READINGS_FILE = 'goals.json';

function toCheckRunner({ sandbox: { shell }, workspace, env, secrets, signal }: CheckServices): CheckRunner {
  return { shell, cwd: workspace.folder, env, secrets, signal };
}

async function prepare(services: CheckServices, item: number, sha: string): Promise<() => Promise<string | undefined>> {
  const { tip: base, repository, log, workspace, say } = services;
  const goalFiles = await readGoalFiles(repository, base);
  if (!goalFiles) return async () => undefined;

  // The log says which goal an issue is for, since anybody who may edit the issue could change its marker.
  const marker = (await readThreadState(await log.snapshot(), item)).triage.goal;
  const goal = goalFiles.goals.find(({ id }) => goalMarker(id) === marker);
  const experiment = goal && { goal, changes: await repository.changes(base, sha) };
  await workspace.fetch({ start: sha, merge: base });
  return async () => {
    // On its own, a branch would fail every goal that the base has met since it began.
    const { conflicts } = await workspace.open({ start: sha, merge: base });
    if (conflicts.length > 0)
      return `The goals cannot be measured: the change conflicts with ${findBaseBranch(services)}.`;
    const fault = await judgeChange(toCheckRunner(services), {
      goalFiles,
      experiment,
      async measureBase(goals) {
        await workspace.open({ start: base });
        return measureGoals(toCheckRunner(services), { ...goalFiles, goals });
      },
    });
    if (!fault) say(`No goal of ${GOALS_FILE} has regressed${goal ? `, and ${goal.id} is met` : ''}.`);
    return fault;
  };
}

/**
 * Reads the goals now, before any of the proposal's code has run. The function that it returns says why the change may
 * not land.
 */
export function goalCheck(
  services: CheckServices,
  item: number,
  sha: string,
): Promise<() => Promise<string | undefined>> {
  return prepare(services, item, sha).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return async () =>
      `The goals cannot be read from the default branch. A maintainer has to repair them.\n${describeError(error)}`;
  });
}

/** Measures the default branch, and leaves the readings for `report`. */
export async function measureDefaultBranch(services: CheckServices, sha: string): Promise<void> {
  const { repository, workspace, installation, folder, say } = services;
  const goalFiles = await readGoalFiles(repository, sha);
  if (!goalFiles) return;
  await workspace.reset(sha);
  const { policy, checksMinutes } = installation;
  const unprepared = await runSetup(services, policy, listDeveloperJobs(policy), startLimit(checksMinutes));
  if (unprepared) throw new UserError(`The set-up failed.\n${unprepared.log}`);
  const readings = await measureGoals(toCheckRunner(services), goalFiles, ({ id, state }) => say(`${id}: ${state}`));
  const brief = readings.map((reading) => ({ ...reading, output: logExcerpt(reading.output) }));
  handOver(folder, READINGS_FILE, JSON.stringify(brief));
  const broken = brief.find(({ state }) => state === 'broken');
  if (broken) throw new UserError(`The goal ${broken.id} could not be measured.\n${broken.output}`);
  if (findGaps(brief).length > 0)
    throw new UserError(
      `These goals are not met: ${findGaps(brief)
        .map(({ id }) => id)
        .join(', ')}.`,
    );
}
