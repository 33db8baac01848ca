import type { BranchReport, Suspect } from '@open-autonomy/gates';
import { openLogView } from '../log/view.ts';
import type { CheckServices } from './check-services.ts';
import { hasFailed, type Trial, type Try, tryTwice } from './trials.ts';

/** The checks of the default branch, in the job that holds no authority. */

/** Whether a trial shows a broken commit. A missing program counts too, where the commit before has it. */
function isBroken(trial: Trial): boolean {
  return hasFailed(trial) || (trial.state === 'unrun' && !trial.cutShort);
}

/**
 * Finds the merge that broke the branch. The oldest suspect is tried first, since every merge after a breakage fails as
 * well.
 */
async function findCulprit(
  run: Try,
  tip: string,
  suspects: readonly Suspect[],
  broken: Trial,
): Promise<string | undefined> {
  const jobs = broken.jobs.filter(({ state }) => state !== 'passed').map(({ job }) => job);
  for (const { sha, before, pr } of suspects) {
    if (sha !== tip && !isBroken(await tryTwice(run, sha, `the merge of #${pr}`, jobs))) continue;
    return (await run(before, `the commit before #${pr}`, jobs)).state === 'passed' ? sha : undefined;
  }
  return undefined;
}

/** Checks the default branch's tip. Undefined when only the goals are to be measured. */
export async function checkBranch(services: CheckServices, tip: string, run: Try): Promise<BranchReport | undefined> {
  const { workspace, log, sandbox, env } = services;
  const { checking } = (await openLogView(log)).index.defaultBranch;
  const suspects = checking?.sha === tip ? checking.suspects : undefined;
  for (const start of suspects?.flatMap(({ sha, before }) => [sha, before]) ?? []) await workspace.fetch({ start });
  workspace.confine(sandbox, env);
  if (!suspects) return undefined;
  const trial = await tryTwice(run, tip, 'the default branch');
  if (trial.state === 'passed')
    return trial.flaky === undefined ? { state: 'passed' } : { state: 'flaky', log: trial.flaky };
  const culprit = isBroken(trial) ? await findCulprit(run, tip, suspects, trial) : undefined;
  if (trial.state === 'unrun' && !culprit) return { state: 'unchecked', log: trial.log };
  return { state: 'failed', log: trial.log, culprit, inSetup: trial.state === 'unprepared' };
}
