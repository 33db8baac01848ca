/** The two jobs of a round of checks: one runs the proposal's code, and the other records what came of it. */

import { checksJobMinutes, UserError } from '@open-autonomy/core';
import {
  blockedHostsDrafts,
  DEFAULT_BRANCH_ITEM,
  describeProof,
  logExcerpt,
  redact,
  redactedJson,
  reportCommands,
} from '@open-autonomy/gates';
import { checkBranch } from '../checks/check-branch.ts';
import { checkProposal } from '../checks/check-proposal.ts';
import type { CheckServices, VerifyServices } from '../checks/check-services.ts';
import { reportBranchCheck } from '../checks/report-branch.ts';
import { startTrials } from '../checks/trials.ts';
import { drive } from '../job/drive.ts';
import { followDefaultBranch, followWorkflows } from '../job/follow-workflows.ts';
import { baseTip } from '../job/head-facts.ts';
import { endJob, startJob } from '../job/job.ts';
import { observeThread, threadNumber } from '../job/observe.ts';
import { throughOutage } from '../job/outages.ts';
import { beginPass } from '../log/transaction.ts';
import type { StepServices } from '../ports/goals.ts';
import type { JobOutcome } from '../ports/jobs.ts';
import {
  CHECKS_FILE,
  type ChecksOutcome,
  FAILURE_FILE,
  handedOver,
  handOver,
  readChecksOutcome,
} from '../results/handover.ts';

/** The commands are stopped this much before their job is, so that it can still say why. */
const SPARE_MINUTES = 5;

async function check(
  services: CheckServices & Pick<StepServices, 'goals'>,
  item: number,
  sha: string,
  outcome: ChecksOutcome,
): Promise<void> {
  const { installation, workspace, goals } = services;
  const jobMinutes = (services.deadline - performance.now()) / 60_000;
  await workspace.open({ start: sha });
  for (const lack of await workspace.complete(services.tip)) services.say(lack);
  const run = startTrials(services, installation.policy, installation.checksMinutes, { present: sha, jobMinutes });
  if (item === DEFAULT_BRANCH_ITEM) {
    outcome.branch = await checkBranch(services, sha, run);
    return goals.measureDefaultBranch(services, sha);
  }
  const { failure, ...found } = await checkProposal(services, goals, item, sha, run);
  Object.assign(outcome, found);
  if (found.proof) services.say(describeProof(found.proof));
  if (failure === undefined) return;
  const text = redact(failure, services.secrets);
  handOver(services.folder, FAILURE_FILE, text);
  throw new UserError(`The checks ${found.cutShort ? 'did not finish' : 'failed'}.\n${text}`);
}

/** Runs the default branch's checks and goals on one commit. It throws when they fail, and leaves the reason in `folder`. */
export async function verify(
  services: VerifyServices & Pick<StepServices, 'goals'>,
  item: number,
  sha: string,
): Promise<void> {
  const sandbox = await services.openSandbox(services.installation.policy.sandbox, services.env);
  const outcome: ChecksOutcome = {};
  const deadline = performance.now() + (checksJobMinutes(services.installation.checksMinutes) - SPARE_MINUTES) * 60_000;
  try {
    await check(
      { ...services, deadline, sandbox, shell: sandbox.shell, tip: await baseTip(services) },
      item,
      sha,
      outcome,
    );
  } finally {
    outcome.blockedHosts = sandbox.blockedHosts();
    handOver(services.folder, CHECKS_FILE, redactedJson(outcome, services.secrets));
    await sandbox.close();
  }
}

async function reportOnce(
  services: StepServices,
  item: number,
  sha: string,
  folder: string,
  verifyJob: JobOutcome,
): Promise<void> {
  const job = startJob(services, 'report', 'checks/report');
  const { blockedHosts, branch, ...found } = readChecksOutcome(folder);
  if (item === DEFAULT_BRANCH_ITEM) {
    await reportBranchCheck(job, sha, branch);
    await services.goals.reportMeasurement(job, sha, folder, verifyJob);
    await followDefaultBranch(job);
    return endJob(job);
  }
  const failure = verifyJob === 'failure' ? handedOver(folder, FAILURE_FILE) : undefined;
  const rests = await drive(job, {
    async decide(pass) {
      const situation = await observeThread(pass, await threadNumber(pass, item));
      await pass.record(blockedHostsDrafts(situation, 'the checks', blockedHosts));
      await pass.record(
        reportCommands(situation, sha, {
          ...found,
          passed: verifyJob === 'success',
          failure: failure && logExcerpt(failure),
        }),
      );
      return [situation.item.number];
    },
    adopts: ({ run }) => run === job.run.id,
  });
  const thread = await threadNumber(await beginPass(job), item);
  await followWorkflows(job, thread, rests.get(thread));
  endJob(job);
}

/** Records how `verify` ended, and starts the review or a retry. Only that job's own end decides; `folder` explains. */
export function report(...given: Parameters<typeof reportOnce>): Promise<void> {
  return throughOutage(given[0], () => reportOnce(...given));
}
