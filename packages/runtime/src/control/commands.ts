import {
  type Comment,
  closeMerged,
  commandsCountSince,
  decideCommand,
  findCarriers,
  is,
  isOurs,
  isOverlooked,
  isTrusted,
  LABEL,
  listCited,
  maySpeakForOthers,
  notBefore,
  parseCommand,
  pausesRepositoryAfter,
  readPrincipal,
  reviewAsComment,
  type Situation,
  sameActor,
  wholeTimeline,
} from '@open-autonomy/gates';
import { drive } from '../job/drive.ts';
import type { Job } from '../job/job.ts';
import { observeThread, pauseCarriers, threadNumber } from '../job/observe.ts';
import { beginPass, type Pass } from '../log/transaction.ts';

async function laterPause(pass: Pass, comment: Comment, carriers: number[]): Promise<number | undefined> {
  for (const carrier of carriers) {
    if (pausesRepositoryAfter(await observeThread(pass, carrier), comment)) return carrier;
  }
  return undefined;
}

/** The comment as that of the maintainer for whom it was posted, if its poster may do that. */
async function attribute({ host, installation }: Job, comment: Comment): Promise<Comment> {
  const login = readPrincipal(comment);
  const isForAnother =
    login &&
    !comment.author.bot &&
    maySpeakForOthers(installation.policy, comment.author, await host.access(comment.author.login));
  return isForAnother ? { ...comment, author: { login, bot: false } } : comment;
}

async function obey(pass: Pass, posted: Comment): Promise<number[]> {
  const comment = await attribute(pass.job, posted);
  const { author, body, item } = comment;
  const thread = await threadNumber(pass, item);
  let situation = await observeThread(pass, thread, [author]);
  // Record a merge by hand first. The command may be the first news of that merge, and be about it.
  if (isOurs(situation) && situation.pull?.state === 'merged') {
    await pass.record(closeMerged(situation, situation.pull));
    situation = await observeThread(pass, thread, [author]);
  }
  const command = parseCommand(body);
  if (!command) return [situation.item.number];
  const access = author.bot ? 'none' : await pass.job.host.access(author.login);
  const pausedBy = findCarriers(LABEL.repoPaused, pass.index, await pauseCarriers(pass));
  const pausedAgainOn = command.word === 'resume' ? await laterPause(pass, comment, pausedBy) : undefined;
  const records = await pass.record(decideCommand(situation, { ...command, comment, access, pausedBy, pausedAgainOn }));
  const resumesAll = records.some(
    (record) =>
      is(record, 'control/unsuspended') ||
      (is(record, 'control/resumed') && listCited(record, 'label').includes(LABEL.repoPaused)),
  );
  return [situation.item.number, ...(resumesAll ? pass.index.live : [])];
}

/** What maintainers have lately said in reviews, in their bodies and on lines. */
async function reviewComments({ host }: Job, situation: Situation): Promise<Comment[]> {
  const { pull, now } = situation;
  const reviews = wholeTimeline(situation).reviews.filter(
    ({ author, at }) => isTrusted(situation, author) && notBefore(at, commandsCountSince(now)),
  );
  if (!pull || reviews.length === 0) return [];
  return [...reviews.map((review) => reviewAsComment(review, pull.number)), ...(await host.lineComments(pull.number))];
}

/** Obeys an item's open commands in the order they were given, whichever event arrived. False if there were none. */
export async function obeyCommands(job: Job, item: number, arrived?: Comment): Promise<boolean> {
  const pass = await beginPass(job);
  const thread = await threadNumber(pass, item);
  // Read the item's own comments apart, since a closed pull request is no longer part of its thread.
  const own = (await job.host.timeline(item)).comments.filter(({ body }) => parseCommand(body));
  const situation = await observeThread(
    pass,
    thread,
    own.map(({ author }) => author),
  );
  const others = wholeTimeline(situation).comments.filter((comment) => comment.item !== item);
  const overlooked = [...own, ...others, ...(await reviewComments(job, situation))].filter(
    (comment) => comment.id !== arrived?.id && isOverlooked(situation, comment),
  );
  // An edit to a comment of long ago gives no command.
  const isRecent =
    arrived &&
    (arrived.createdAt === arrived.updatedAt || notBefore(arrived.createdAt, commandsCountSince(situation.now)));
  const given = isRecent && parseCommand(arrived.body) && !sameActor(arrived.author, situation.self) ? [arrived] : [];
  const inOrder = (a: Comment, b: Comment): number =>
    Date.parse(a.createdAt) - Date.parse(b.createdAt) || Number(a.id) - Number(b.id);
  const commands = [...overlooked, ...given].sort(inOrder);
  for (const comment of commands) await drive(job, { decide: (next) => obey(next, comment), adopts: () => true });
  return commands.length > 0;
}
