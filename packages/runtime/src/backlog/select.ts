/** Chooses the issues that a triager is shown, and deals with those that need no model. */

import type { Agent } from '@open-autonomy/core';
import {
  type Assignment,
  changedIssues,
  digestInput,
  goneFrom,
  orderBacklog,
  plannedAs,
  type SeenIssue,
  screenIssue,
  seeIssues,
  stampIssue,
  type World,
} from '@open-autonomy/gates';
import { baseTip } from '../job/base-branch.ts';
import { type Job, lookAgain } from '../job/job.ts';
import { observeIfAny, observeThread } from '../job/observe.ts';
import { onThread } from '../job/thread-faults.ts';
import { type Pass, transact } from '../log/transaction.ts';
import { roadmapAt } from './plans.ts';

export type Backlog = NonNullable<Assignment['backlog']>;

/**
 * How many issues are looked at for each one that a run may triage. Each look costs requests, so a large change of the
 * backlog takes several sweeps.
 */
const LOOKS_PER_TRIAGE = 5;

export async function selectBacklog(pass: Pass, world: World, triager: Agent): Promise<Backlog> {
  const { job, index } = pass;
  const limit = world.policy.autonomy.pm_limit;
  const open = await job.host.items({ state: 'open' });
  const seen: SeenIssue[] = [];
  const candidates = new Map(changedIssues(world, open).map((candidate) => [candidate.item, candidate]));
  const issues = [...candidates.keys()];
  const roadmap = issues.some((issue) => plannedAs(world.self, issue))
    ? await roadmapAt(job, await baseTip(job))
    : undefined;
  const backlog: Backlog = [];
  for (const issue of orderBacklog(world, roadmap, issues).slice(0, limit * LOOKS_PER_TRIAGE)) {
    const candidate = candidates.get(issue);
    if (!candidate || backlog.length === limit) break;
    const item = issue.number;
    const screened = await onThread(pass, item, async () =>
      screenIssue(await observeThread(pass, item), triager.name, candidate.waitsOn),
    );
    if (!screened) continue;
    if ('input' in screened) {
      backlog.push({ item, input: screened.input });
      continue;
    }
    await pass.record(screened.drafts);
    seen.push({ item, input: index.triaged[item]?.input ?? '', stamp: candidate.stamp });
  }
  await pass.record(seeIssues(seen, goneFrom(index.triaged, open)));
  return backlog;
}

/**
 * Stamps the triaged issues anew, since our own comments and labels change their listings. That spares the next sweep a
 * look at each.
 */
export async function restamp(job: Job, backlog: Backlog): Promise<void> {
  lookAgain(job);
  await transact(job, async (pass) => {
    const seen: SeenIssue[] = [];
    for (const { item, input } of backlog) {
      const situation = await observeIfAny(pass, item);
      const triaged = pass.index.triaged[item];
      if (situation && triaged?.input === input && digestInput(situation) === input)
        seen.push({ item, input, stamp: stampIssue(situation, situation.item) });
    }
    await pass.record(seeIssues(seen));
  });
}
