/** How jobs get past GitHub's hourly limit on requests. Asking how much is left counts against no limit. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHubRepository } from '@open-autonomy/host-github';
import { isOutage } from '@open-autonomy/runtime';
import type { Toolkit } from './toolkit.ts';

const POLL_SECONDS = [1, 2, 4, 8];
const LAST_POLL_SECONDS = 15;
export const PATIENCE_MS = 70 * 60_000;

/** Whether GitHub takes requests now. `share` is the part of each limit that must be left. */
async function isAvailable({ octokit }: GitHubRepository, share = 0): Promise<boolean> {
  try {
    const { core, graphql = core } = (await octokit.rest.rateLimit.get()).data.resources;
    return [core, graphql].every(({ remaining, limit }) => remaining > share * limit);
  } catch (error) {
    // A server that has no limits answers 404.
    return !isOutage(error);
  }
}

export async function waitForRequests(github: GitHubRepository, deadline: number, share?: number): Promise<void> {
  for (let polls = 0; !(await isAvailable(github, share)) && performance.now() < deadline; polls += 1)
    await sleep((POLL_SECONDS[polls] ?? LAST_POLL_SECONDS) * 1000);
}

/** Runs the step. If GitHub's limit on requests is then used up, sets the output that starts the job `resume`. */
export async function watchingLimit(kit: Toolkit, github: GitHubRepository, step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } finally {
    if (github.octokit.allowance()?.left === 0 && !(await isAvailable(github))) kit.setOutput('limited', 'true');
  }
}
