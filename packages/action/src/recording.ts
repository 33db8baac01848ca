/** How `apply` and `report` see to it that what the job before them left is recorded, whatever GitHub does meanwhile. */

import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHubRepository } from '@open-autonomy/host-github';
import { handOver, isOutage, OUTCOME_FILE, Outage, type Services } from '@open-autonomy/runtime';
import { handoverOutputs, jobOutcome } from './inputs.ts';
import { PATIENCE_MS, waitForRequests } from './limit.ts';
import type { Toolkit } from './toolkit.ts';

const ROUND_PAUSE_SECONDS = [2, 30, 240, 900];

const NO_UPLOADS =
  "GitHub refused to store an artifact, which is the only way that a result leaves its job. Check the account's storage quota for Actions.";

/** Says why no model ran, where the runtime was never started and so could not say that itself. */
export function explainUnstartedWork(kit: Toolkit, folder: string): void {
  const { attempt, started, trial } = handoverOutputs(kit);
  const wasNeverBegun = !attempt && jobOutcome(kit) === 'cancelled';
  if (started !== 'skipped' && !wasNeverBegun) return;
  const [ending, detail] =
    trial === 'failure'
      ? ['misconfigured', NO_UPLOADS]
      : ['crashed', 'Its job ended before the agent was started. See the log of that job.'];
  const spend = { usdCents: 0, requests: 0, exhausted: false };
  handOver(folder, OUTCOME_FILE, JSON.stringify({ ending, detail, blameless: true, spend }));
}

async function recordPatiently(github: GitHubRepository, { say }: Services, step: () => Promise<void>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  for (const seconds of [0, ...ROUND_PAUSE_SECONDS]) {
    await waitForRequests(github, deadline);
    await sleep(seconds * 1000);
    try {
      return await step();
    } catch (error) {
      if (!isOutage(error) || seconds === ROUND_PAUSE_SECONDS.at(-1) || performance.now() >= deadline) throw error;
      say(`${error.message} This is tried again.`);
    }
  }
}

/** `folder` is where the artifact of the job before was downloaded to. */
export async function recordResult(
  kit: Toolkit,
  github: GitHubRepository,
  services: Services,
  folder: string,
  step: () => Promise<void>,
): Promise<void> {
  const isLater = kit.getInput('later') === 'true';
  try {
    if (handoverOutputs(kit).artifact && (!existsSync(folder) || readdirSync(folder).length === 0))
      throw new Outage('The artifact of the job before could not be downloaded.');
    await (isLater ? recordPatiently(github, services, step) : step());
  } catch (error) {
    if (isOutage(error) && !isLater)
      return services.say(`${error.message} The next job waits, and records the result then.`);
    kit.setOutput('settled', 'true');
    throw error;
  }
  kit.setOutput('settled', 'true');
}
