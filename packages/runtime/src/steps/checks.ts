/** The two jobs of a round of checks: one runs the proposal's code, and the other records what came of it. */

import { UserError } from '@open-autonomy/core';
import { blockedHostsDrafts, logExcerpt, redact, redactedJson, reportCommands } from '@open-autonomy/gates';
import { drive } from '../job/drive.ts';
import { baseTip, workflowChecks } from '../job/evidence.ts';
import { endJob, type Job, lookAgain, startJob } from '../job/job.ts';
import { observeThread, threadNumber } from '../job/observe.ts';
import { beginPass } from '../log/transaction.ts';
import { DEFAULT_BRANCH_ITEM } from '../ports/goals.ts';
import type { Shell } from '../ports/harness.ts';
import type { Sandbox } from '../ports/sandbox.ts';
import type { ChecksOutcome } from '../results/handover.ts';
import { CHECKS_FILE, FAILURE_FILE, handedOver, handOver, readChecksOutcome } from '../results/handover.ts';
import type { Services } from '../services.ts';
import type { JobOutcome } from './apply.ts';
import { runCommands } from './run-commands.ts';
import type { WorkEnvironment } from './work.ts';

export type VerifyServices = Pick<
  Services,
  'installation' | 'host' | 'repository' | 'log' | 'goals' | 'secrets' | 'say'
> &
  WorkEnvironment;

export type CheckServices = VerifyServices & { shell: Shell };

/** The commands are stopped this much before their job is, so that it can still say why. */
const SPARE_MINUTES = 2;

/** About ten minutes in all, within the fifteen that a slim runner allows. After that the sweep takes over. */
const POLL_SECONDS = [1, 2, 4, 8, 15, 30, ...Array<number>(9).fill(60)];

async function check(services: CheckServices, item: number, sha: string, sandbox: Sandbox): Promise<void> {
  const { installation, workspace, goals, env } = services;
  const { setup, commands } = installation.policy.ci;
  const minutes = Math.max(1, installation.checksMinutes - SPARE_MINUTES);
  const isMeasurement = item === DEFAULT_BRANCH_ITEM;
  await workspace.open({ start: sha });
  for (const lack of await workspace.complete(await baseTip(services))) services.say(lack);
  const goalFailure = isMeasurement ? undefined : await goals.prepareCheck(services, item, sha);
  workspace.confine(sandbox, env);

  const failure =
    (await runCommands(services, isMeasurement ? setup : [...setup, ...commands], minutes)) ?? (await goalFailure?.());
  if (failure === undefined) return isMeasurement ? goals.measureDefaultBranch(services, sha) : undefined;
  const text = redact(failure, services.secrets);
  handOver(services.folder, FAILURE_FILE, text);
  throw new UserError(`The checks failed.\n${text}`);
}

/** Runs the default branch's checks and goals on one commit. It throws when they fail, and leaves the reason in `folder`. */
export async function verify(services: VerifyServices, item: number, sha: string): Promise<void> {
  const sandbox = await services.openSandbox(services.installation.policy.sandbox, services.env);
  try {
    await check({ ...services, shell: sandbox.shell }, item, sha, sandbox);
  } finally {
    const outcome: ChecksOutcome = { blockedHosts: sandbox.blockedHosts() };
    handOver(services.folder, CHECKS_FILE, redactedJson(outcome, services.secrets));
    await sandbox.close();
  }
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
      await pass.record(blockedHostsDrafts(situation, 'the checks', readChecksOutcome(folder).blockedHosts));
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
