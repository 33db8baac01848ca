import type { Agent } from '@open-autonomy/core';
import { notBefore, pathMatcher, sameActor } from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';

/** Further back than this, the branch has changed in any case. */
const RECENT_COMMITS = 1000;

async function hasNewPaths({ job, index }: Pass, agent: Agent, globs: string[], base: string): Promise<boolean> {
  const last = index.lastRun[agent.name] && index.lastBase[agent.name];
  if (last === base) return false;
  const isKnown = last && (await job.repository.recentCommits(base, RECENT_COMMITS)).some(({ sha }) => sha === last);
  const files = isKnown ? await job.repository.changes(last, base) : await job.repository.listFiles(base);
  return files.map(({ path }) => path).some(pathMatcher(globs));
}

async function hasNewIssues({ job: { host } }: Pass, since: string | undefined): Promise<boolean> {
  const items = await host.items(since ? { state: 'all', since } : { state: 'open' });
  return items.some(
    ({ kind, author, createdAt }) =>
      kind === 'issue' && !sameActor(author, host.self) && !(since && notBefore(since, createdAt)),
  );
}

/** Whether anything that the agent watches has changed since its last run. */
export async function hasWatchedNews(pass: Pass, agent: Agent, base: string): Promise<boolean> {
  if (!agent.watches) return true;
  const { paths = [], issues = false, flaky_checks: flaky = false } = agent.watches;
  const since = pass.index.lastRun[agent.name];
  return (
    (flaky && pass.index.flaky.some(({ at }) => !since || !notBefore(since, at))) ||
    (paths.length > 0 && (await hasNewPaths(pass, agent, paths, base))) ||
    (issues && (await hasNewIssues(pass, since)))
  );
}
