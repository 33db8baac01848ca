/** What a maintainer can see on a repository. The graders get nothing else. */
import { join } from 'node:path';
import { folderReader, type Installation, loadInstallation, UserError } from '@open-autonomy/core';
import { type History, type Item, readMarker, type Timeline } from '@open-autonomy/gates';
import { gitLogStore, gitRepository, gitWorkspace } from '@open-autonomy/git';
import { findDefaultBranch, type GitHubConnection, githubHost, repositoryVariables } from '@open-autonomy/host-github';
import { readAllRecords } from '@open-autonomy/runtime';

export interface Task {
  item: Item;
  history: History;
  /** The timelines of the item and its pull requests. */
  timelines: Timeline[];
}

export interface Observation {
  installation: Installation;
  tasks: Task[];
  records: History;
  /** A checkout of the default branch. */
  checkout: string;
}

/** Reports and questions are issues too, and a pull request that belongs to an issue is part of that one's task. */
function isTask(item: Item, history: History): boolean {
  if (item.kind === 'pull') return history.some(({ stage }) => stage === 'publish');
  return !item.author.bot || /^(?:roadmap|goal|effect):/.test(readMarker(item.body) ?? '');
}

export async function observe(github: GitHubConnection, scratch: string): Promise<Observation> {
  const { remote, octokit, repo } = github;
  const defaultBranch = await findDefaultBranch(octokit, repo);
  const tip = await gitRepository({ remote, folder: join(scratch, 'repository') }).tip(defaultBranch);
  if (!tip) throw new UserError(`${github.fullName} is empty, so there is nothing to score.`);
  const checkout = join(scratch, 'checkout');
  await gitWorkspace({ remote, folder: checkout }).open({ start: tip });
  const installation = await loadInstallation(folderReader(checkout), await repositoryVariables(github));

  const records = await readAllRecords(await gitLogStore({ remote, folder: join(scratch, 'log') }).snapshot());
  const host = githubHost({ octokit, repo, defaultBranch });
  const tasks: Task[] = [];
  for (const item of await host.items({ state: 'all' })) {
    const history = records.filter(({ issue }) => issue === item.number);
    const numbers = new Set([item.number, ...history.flatMap(({ pr }) => pr ?? [])]);
    if (isTask(item, history))
      tasks.push({ item, history, timelines: await Promise.all([...numbers].map((number) => host.timeline(number))) });
  }
  return { installation, tasks, records, checkout };
}
