import { randomBytes } from 'node:crypto';
import { AdminClient } from '@open-autonomy/agent-model-proxy';
import { UserError } from '@open-autonomy/core';
import { connectGitHub } from '@open-autonomy/host-github';
import type { Target } from '../lifecycle.ts';

export function liveProxy({
  MODEL_PROXY_URL: url,
  MODEL_PROXY_ADMIN_TOKEN: token,
}: NodeJS.ProcessEnv): Target['proxy'] {
  if (url && token) return { url, admin: new AdminClient(url, token) };
  throw new UserError(
    "Set MODEL_PROXY_URL and MODEL_PROXY_ADMIN_TOKEN, so that the bench can grant and refund the repository's budget.",
  );
}

/** A fresh repository name under the account that is logged in. */
export async function newRepositoryName(workload: string): Promise<string> {
  const name = `open-autonomy-bench-${workload}-${randomBytes(3).toString('hex')}`;
  const { octokit } = await connectGitHub({ repo: `unknown/${name}` });
  return `${(await octokit.rest.users.getAuthenticated()).data.login}/${name}`;
}
