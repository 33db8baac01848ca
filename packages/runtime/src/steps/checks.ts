/** The two jobs of a round of checks: one runs the proposal's code, and the other records what came of it. */

import { checksJobMinutes, UserError } from '@open-autonomy/core';
import {
  blockedHostsDrafts,
  clip,
  DEFAULT_BRANCH_ITEM,
  describeProof,
  redact,
  redactedJson,
  reportCommands,
} from '@open-autonomy/gates';
import { checkBranch } from '../checks/check-branch.ts';
import { checkProposal } from '../checks/check-proposal.ts';
import type { CheckServices, VerifyServices } from '../checks/check-services.ts';
import { reportBranchCheck } from '../checks/report-branch.ts';
import { startTrials, type Try } from '../checks/trials.ts';
import { describeGate, tryGate } from '../checks/try-gate.ts';
import { baseTip } from '../job/base-branch.ts';
import { drive } from '../job/drive.ts';
import { followDefaultBranch, followWorkflows } from '../job/follow-workflows.ts';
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
const FAILURE_CHARS = 25_000;

async function openTrials(services: CheckServices, sha: string): Promise<Try> {
  const { installation, workspace } = services;
  const jobMinutes = (services.deadline - performance.now()) / 60_000;
  await workspace.open({ start: sha });
  for (const lack of await workspace.complete(services.tip)) services.say(lack);
  return startTrials(services, installation.policy, installation.checksMinutes, { present: sha, jobMinutes });
}

async function check(
  services: CheckServices & Pick<StepServices, 'goals'>,
  item: number,
  sha: string,
  outcome: ChecksOutcome,
): Promise<void> {
  const { goals } = services;
  const run = await openTrials(services, sha);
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

async function inSandbox<S extends VerifyServices>(
  services: S,
  use: (services: S & CheckServices) => Promise<void>,
): Promise<void> {
  const { installation, env } = services;
  const sandbox = await services.openSandbox(installation.policy.sandbox, env);
  const deadline = performance.now() + (checksJobMinutes(installation.checksMinutes) - SPARE_MINUTES) * 60_000;
  try {
    await use({ ...services, deadline, sandbox, tip: await baseTip(services) });
  } finally {
    await sandbox.close();
  }
}

/** Runs the default branch's checks and goals on one commit. It throws when they fail, and leaves the reason in `folder`. */
export function verify(given: VerifyServices & Pick<StepServices, 'goals'>, item: number, sha: string): Promise<void> {
  return inSandbox(given, async (services) => {
    const outcome: ChecksOutcome = {};
    await check(services, item, sha, outcome).finally(() => {
      outcome.blockedHosts = services.sandbox.blockedHosts();
      handOver(services.folder, CHECKS_FILE, redactedJson(outcome, services.secrets));
    });
  });
}

/** Throws unless the checks pass on the default branch, and fail when its code is broken. Nothing is recorded. */
export function verifyGate(given: VerifyServices): Promise<void> {
  return inSandbox(given, async (services) => {
    const { tip, workspace, sandbox, env, installation } = services;
    const run = await openTrials(services, tip);
    workspace.confine(sandbox, env);
    const outcome = await tryGate({ ...services, policy: installation.policy, head: tip }, run);
    if (!outcome.canFail) throw new UserError(describeGate(outcome, sandbox.blockedHosts()));
    services.say(outcome.why);
  });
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
    const { checking } = (await beginPass(job)).index.defaultBranch;
    await reportBranchCheck(job, sha, branch);
    await services.goals.reportMeasurement(job, sha, folder, verifyJob);
    await followDefaultBranch(job, checking && [sha, ...checking.suspects.map((merge) => merge.sha)]);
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
          failure: failure && clip(redact(failure), FAILURE_CHARS),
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
