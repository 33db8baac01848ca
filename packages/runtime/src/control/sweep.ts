/** The hourly pass that makes up for lost events, and does what only time brings about. */
import {
  buildReport,
  commandsCountSince,
  type Draft,
  hasLabel,
  isReviewer,
  isTrusted,
  markerOf,
  type PullSummary,
  paramsOf,
  parseCommand,
  publicReviewsLeft,
  pullWatchers,
  reportIsDue,
  reportText,
  requestRun,
  sameActor,
  stalePullDrafts,
  stopLabel,
  unservedPulls,
  type World,
  watchersOf,
} from '@open-autonomy/gates';
import { requestMeasurement } from '../goals/issues.ts';
import { drive } from '../job/drive.ts';
import { despiteFaults, type Job } from '../job/job.ts';
import { observeIfAny, observeThread, observeWorld, threadNumber } from '../job/observe.ts';
import { onThread } from '../job/thread-faults.ts';
import { upkeep } from '../job/upkeep.ts';
import { readAllRecords } from '../log/layout.ts';
import { beginPass, type Pass } from '../log/transaction.ts';
import { obeyCommands } from './commands.ts';

const MAX_NEW_PULLS = 10;
const REPORT_MARKER = 'report';

async function obeyOverlookedCommands(job: Job): Promise<void> {
  const pass = await beginPass(job);
  const world = await observeWorld(pass);
  const items = new Set<number>();
  for (const { id, item, author, body } of await job.host.commentsSince(commandsCountSince(world.now))) {
    if (!parseCommand(body) || sameActor(author, world.self) || items.has(item)) continue;
    await despiteFaults(job, async () => {
      const thread = await threadNumber(pass, item);
      const handled = (await pass.history(thread)).some(({ evidence }) => evidence.includes(`comment:${id}`));
      if (!handled && (author.bot || ['admin', 'write'].includes(await job.host.access(author.login)))) items.add(item);
    });
  }
  for (const item of items) await despiteFaults(job, () => obeyCommands(job, item));
}

/** The stopped threads on which something has happened lately, such as a label taken off. */
async function stirredStops({ job, index }: Pass, { now }: World): Promise<number[]> {
  const stopped = Object.keys(index.stops)
    .map(Number)
    .filter((item) => !index.live.includes(item));
  if (stopped.length === 0) return [];
  const recent = await job.host.items({ state: 'all', since: commandsCountSince(now) });
  return recent
    .filter(
      ({ number, state, labels }) =>
        stopped.includes(number) &&
        (state === 'closed' || !hasLabel(labels, stopLabel(index.stops[number]?.state ?? ''))),
    )
    .map(({ number }) => number);
}

async function servePull(pass: Pass, world: World, pull: PullSummary): Promise<void> {
  const { number, headSha, author } = pull;
  const situation = await observeThread(pass, number);
  const trusted = isTrusted(situation, author);
  if (!trusted && publicReviewsLeft(world) <= 0) return;
  for (const agent of watchersOf(world, pull).filter((watcher) => trusted || isReviewer(watcher))) {
    const params = paramsOf(agent, {
      'subject.ref': String(number),
      'subject.actor': author.login,
      'trigger.kind': 'pull_request_target',
    });
    const request = {
      cause: trusted ? ('trigger' as const) : ('public' as const),
      by: author.login,
      at: world.now,
      params,
    };
    await pass.record(requestRun(situation, agent, request, `#${number} has a new head.`));
  }
  pass.index.served[number] = headSha;
}

/** A profile's `pull_request_target` trigger is served here, so that no workflow of ours ever runs on a fork's event. */
async function serveOthersPulls(pass: Pass, world: World): Promise<void> {
  const { job, index } = pass;
  if (pullWatchers(world).length === 0 || world.repoPause) return;
  const open = await job.host.openPulls();
  index.served = Object.fromEntries(
    open.flatMap(({ number }) => (index.served[number] ? [[number, index.served[number]]] : [])),
  );
  const unserved = unservedPulls(world, open).filter((pull) => !sameActor(pull.author, world.self));
  for (const pull of unserved.slice(0, MAX_NEW_PULLS))
    await onThread(pass, pull.number, () => servePull(pass, world, pull));
}

/** One issue holds the reports, for as long as nobody closes it. */
async function weeklyReport({ job, view, index }: Pass, world: World): Promise<Draft[]> {
  if (!reportIsDue(world) || index.reportedAt === null) return [];
  const body = reportText(buildReport(await readAllRecords(view.snapshot), index, index.reportedAt, world.now));
  const earlier = (await job.host.items({ state: 'open', creator: world.self.login })).find(
    (item) => markerOf(item.body) === REPORT_MARKER,
  );
  const effect = earlier
    ? { type: 'comment' as const, item: earlier.number, body }
    : { type: 'create_issue' as const, title: 'Weekly autonomy report', body, labels: [], marker: REPORT_MARKER };
  return [{ kind: 'notice/reported', issue: null, reason: 'The weekly report is posted.', effects: [effect] }];
}

async function closeStalePulls(pass: Pass): Promise<void> {
  for (const { item } of Object.values(pass.index.proposals)) {
    await onThread(pass, item, async () => {
      const situation = await observeIfAny(pass, item);
      if (situation) await pass.record(stalePullDrafts(situation));
    });
  }
}

export async function sweep(job: Job): Promise<void> {
  await despiteFaults(job, () => obeyOverlookedCommands(job));
  await drive(job, {
    adopts: () => true,
    async decide(pass) {
      const world = await observeWorld(pass);
      const freed = await upkeep(pass);
      await closeStalePulls(pass);
      await despiteFaults(job, () => serveOthersPulls(pass, world));
      await despiteFaults(job, async () => pass.record(await weeklyReport(pass, world)));
      return [...freed, ...pass.index.live, ...((await despiteFaults(job, () => stirredStops(pass, world))) ?? [])];
    },
  });
  await despiteFaults(job, () => requestMeasurement(job));
}
