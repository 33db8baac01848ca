/** The two jobs of a round of checks: one runs the proposal's code, and the other records what came of it. */
import { UserError } from '@open-autonomy/core';
import { logExcerpt, redact, reportCommands } from '@open-autonomy/gates';
import { drive } from '../job/drive.ts';
import { workflowChecks } from '../job/evidence.ts';
import { endJob, type Job, lookAgain, startJob } from '../job/job.ts';
import { observeThread, threadNumber } from '../job/observe.ts';
import { beginPass } from '../log/transaction.ts';
import { DEFAULT_BRANCH_ITEM } from '../ports/goals.ts';
import { FAILURE_FILE, handedOver, handOver } from '../results/handover.ts';
import type { Services } from '../services.ts';
import type { JobOutcome } from './apply.ts';
import type { WorkEnvironment } from './work.ts';

export type VerifyServices = Pick<
  Services,
  'installation' | 'host' | 'repository' | 'log' | 'goals' | 'secrets' | 'say'
> &
  WorkEnvironment;

/** The commands are stopped this much before their job is, so that it can still say why. */
const SPARE_MINUTES = 2;

/** Of a passing command's output, its end goes to the job's log. */
const SHOWN_CHARS = 2000;

/** About ten minutes in all, within the fifteen that a slim runner allows. After that the sweep takes over. */
const POLL_SECONDS = [1, 2, 4, 8, 15, 30, ...Array<number>(9).fill(60)];

async function firstFailure({
  installation,
  shell,
  workspace,
  env,
  signal,
  say,
  secrets,
}: VerifyServices): Promise<string | undefined> {
  const minutes = Math.max(1, installation.checksMinutes - SPARE_MINUTES);
  const deadline = performance.now() + minutes * 60_000;
  for (const command of installation.policy.ci.commands) {
    const timeoutMs = Math.max(1, Math.round(deadline - performance.now()));
    const { exitCode, output } = await shell(command, { cwd: workspace.folder, env, timeoutMs, signal });
    if (exitCode === 0) {
      say(`Passed: ${command}\n${redact(output, secrets).slice(-SHOWN_CHARS)}`.trimEnd());
      continue;
    }
    const how =
      exitCode === undefined
        ? `It was stopped. The checks may take ${minutes} minutes.`
        : `It exited with code ${exitCode}.`;
    return `$ ${command}\n${logExcerpt(output)}\n${how}`;
  }
  return undefined;
}

/** Runs the default branch's `ci.commands` and goals on one commit. It throws when they fail, and leaves the reason in `folder`. */
export async function verify(services: VerifyServices, item: number, sha: string): Promise<void> {
  if (item === DEFAULT_BRANCH_ITEM) return services.goals.measureDefaultBranch(services, sha);
  const goalFailure = await services.goals.prepareCheck(services, item, sha);
  await services.workspace.open({ start: sha });
  const failure = (await firstFailure(services)) ?? (await goalFailure());
  if (failure === undefined) return;
  const text = redact(failure, services.secrets);
  handOver(services.folder, FAILURE_FILE, text);
  throw new UserError(`The checks failed.\n${text}`);
}

/** No event tells us when a dispatched workflow ends. */
async function awaitWorkflows(job: Job, thread: number, sha: string): Promise<void> {
  const history = await (await beginPass(job)).history(thread);
  for (const seconds of POLL_SECONDS) {
    await job.sleep(seconds * 1000);
    const states = (await workflowChecks(job, history, sha)).map(({ state }) => state);
    if (states.includes('failed') || !states.includes('pending')) return;
  }
}

/** Records how `verify` ended, and starts the review or a retry. Only that job's own end decides; `folder` explains. */
export async function report(
  services: Services,
  item: number,
  sha: string,
  folder: string,
  verifyJob: JobOutcome,
): Promise<void> {
  const job = startJob(services, 'report', 'checks/report');
  if (item === DEFAULT_BRANCH_ITEM) return job.goals.reportMeasurement(job, sha, folder, verifyJob);
  const failure = verifyJob === 'failure' ? handedOver(folder, FAILURE_FILE) : undefined;
  const rests = await drive(job, {
    async decide(pass) {
      const situation = await observeThread(pass, await threadNumber(pass, item));
      await pass.record(reportCommands(situation, sha, verifyJob === 'success', failure && logExcerpt(failure)));
      return [situation.item.number];
    },
  });
  for (const [thread, rest] of rests) {
    if (rest.do !== 'wait' || rest.on !== 'workflows') continue;
    await awaitWorkflows(job, thread, sha);
    lookAgain(job);
    await drive(job, { decide: async () => [thread] });
  }
  endJob(job);
}
