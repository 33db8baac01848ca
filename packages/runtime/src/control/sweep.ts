/** The pass on a schedule that makes up for lost events, and does what only time brings about. */

import {
  alertDraft,
  closedAlertDrafts,
  commandsCountSince,
  dashboardDrafts,
  findReverts,
  goneFrom,
  isHandled,
  listRecentMerges,
  MINUTES_A_DAY,
  mayWrite,
  parseCommand,
  reportIsDue,
  sameActor,
  seePulls,
  servePull,
  stalePullDrafts,
  stirredStops,
  unservedPulls,
  type World,
  weeklyReport,
} from '@open-autonomy/gates';
import { wakeTriager } from '../backlog/wake.ts';
import { baseTip } from '../job/base-branch.ts';
import { askForBranchCheck } from '../job/default-branch.ts';
import { drive } from '../job/drive.ts';
import { despiteFaults, type Job } from '../job/job.ts';
import { observeIfAny, observeThread, observeWorld, readPauses, threadNumber } from '../job/observe.ts';
import { readOthersChecks } from '../job/own-ci.ts';
import { onThread } from '../job/thread-faults.ts';
import { upkeep } from '../job/upkeep.ts';
import { COMMITS_SEARCHED } from '../log/anchors.ts';
import { readAllRecords } from '../log/layout.ts';
import { beginPass, type Pass } from '../log/transaction.ts';
import { keepsDashboard, showDashboard } from '../outbox/dashboard-issue.ts';
import type { GoalSteps } from '../ports/goals.ts';
import { obeyCommands } from './commands.ts';

export async function obeyOverlookedCommands(job: Job): Promise<void> {
  const pass = await beginPass(job);
  const world = await observeWorld(pass);
  const items = new Set<number>();
  for (const comment of await job.host.commentsSince(commandsCountSince(world.now))) {
    const { item, author, body } = comment;
    if (!parseCommand(body) || sameActor(author, world.self) || items.has(item)) continue;
    await despiteFaults(job, async () => {
      const thread = await threadNumber(pass, item);
      const handled = isHandled(await pass.state(thread), comment);
      if (!handled && (author.bot || mayWrite(await job.host.access(author.login)))) items.add(item);
    });
  }
  // Look at every open proposal too, since a command in a review is in no list of comments.
  for (const { pr } of Object.values(pass.index.proposals)) if (pr !== null) items.add(pr);
  for (const item of items) await despiteFaults(job, () => obeyCommands(job, item));
}

async function readStirredStops({ job, index }: Pass, { now }: World): Promise<number[]> {
  if (Object.keys(index.stops).every((item) => index.live.includes(Number(item)))) return [];
  return stirredStops(index, await job.host.items({ state: 'all', since: commandsCountSince(now) }));
}

/** Takes up the new heads of other people's pull requests, and gives their threads. */
async function serveOthersPulls(pass: Pass, world: World): Promise<number[]> {
  if (world.repoPause) return [];
  const open = await pass.job.host.openPulls();
  await pass.record(seePulls({}, goneFrom(pass.index.served, open)));
  const unserved = unservedPulls(world, open);
  for (const pull of unserved)
    await onThread(pass, pull.number, async () => pass.record(servePull(await observeThread(pass, pull.number), pull)));
  return unserved.map(({ number }) => number);
}

async function reportAlerts(pass: Pass): Promise<void> {
  for (const kind of pass.job.installation.alerts) {
    const [world, alerts] = [await observeWorld(pass), await pass.job.host.alerts(kind)];
    await pass.record(closedAlertDrafts(world, kind, alerts));
    for (const alert of alerts) await pass.record([alertDraft(world, alert) ?? []].flat());
  }
}

async function postReport(pass: Pass, world: World): Promise<void> {
  if (!reportIsDue(world)) return;
  const ours = await pass.job.host.items({ state: 'open', creator: world.self.login });
  const records = await readAllRecords(pass.view.snapshot);
  const commits = await pass.job.repository.recentCommits(await baseTip(pass.job), COMMITS_SEARCHED);
  const pauses = await readPauses(pass.job.host, pass.index);
  await pass.record([weeklyReport(world, records, ours, findReverts(records, commits), pauses)]);
}

async function closeStalePulls(pass: Pass): Promise<void> {
  for (const { item } of Object.values(pass.index.proposals)) {
    await onThread(pass, item, async () => {
      const situation = await observeIfAny(pass, item);
      if (situation) await pass.record(stalePullDrafts(situation));
    });
  }
}

export async function sweep(job: Job, goals: GoalSteps): Promise<void> {
  await despiteFaults(job, () => obeyOverlookedCommands(job));
  await drive(job, {
    adopts: () => true,
    async decide(pass) {
      const world = await observeWorld(pass);
      const freed = await upkeep(pass);
      await closeStalePulls(pass);
      const others = (await despiteFaults(job, () => serveOthersPulls(pass, world))) ?? [];
      for (const duty of [askForBranchCheck, reportAlerts, wakeTriager]) await despiteFaults(job, () => duty(pass));
      const news = await despiteFaults(job, () => readOthersChecks(pass, listRecentMerges(world, MINUTES_A_DAY)));
      if (keepsDashboard(job)) await pass.record(dashboardDrafts(world));
      await despiteFaults(job, () => postReport(pass, world));
      return [
        ...freed,
        ...others,
        ...(news?.threads ?? []),
        ...pass.index.live,
        ...((await despiteFaults(job, () => readStirredStops(pass, world))) ?? []),
      ];
    },
  });
  await despiteFaults(job, () => goals.requestMeasurement(job));
  await despiteFaults(job, () => showDashboard(job));
}
