/** Gathers the facts that the gates decide on. A read that fails throws, so nothing is decided without it. */

import { UserError } from '@open-autonomy/core';
import {
  type Actor,
  findCarriers,
  findPart,
  findProposal,
  findRepoPause,
  foldThread,
  holdSignal,
  type Item,
  LABEL,
  type LogIndex,
  mayWrite,
  NO_TIMELINE,
  parseCommand,
  type Situation,
  sameActor,
  type World,
  wholeTimeline,
} from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { type CodeHost, HostError } from '../ports/code-host.ts';
import type { Services } from '../services.ts';
import { findBaseBranch } from './base-branch.ts';
import { PAUSE_CARRIERS } from './cached-host.ts';

/** A pass of a job, or the look of somebody who only reads. */
export type Viewpoint = Pick<Pass, 'index' | 'now' | 'history' | 'state'> & {
  job: Pick<Services, 'installation' | 'host'>;
};

/**
 * Until work begins, only this many of the newest plain remarks have their authors' permissions read, at a request
 * each. The earlier ones count as outsiders'.
 */
const RECENT_COMMENTS = 20;
const MAX_PEOPLE = 100;

/** The items that carry the repository's pause label. Closed ones count too, or a merge could end a pause. */
export async function pauseCarriers({ job }: Viewpoint): Promise<number[]> {
  return (await job.host.items(PAUSE_CARRIERS)).map(({ number }) => number);
}

/** What labels pause now, whoever put them there: `repo`, or `#` and a number. */
export async function readPauses(host: Pick<CodeHost, 'items'>, index: LogIndex): Promise<string[]> {
  const list = async (label: string, state: 'open' | 'all'): Promise<number[]> =>
    findCarriers(
      label,
      index,
      (await host.items({ state, label })).map(({ number }) => number),
    );
  const [repo, items] = await Promise.all([list(LABEL.repoPaused, 'all'), list(LABEL.paused, 'open')]);
  return [...(repo.length > 0 ? ['repo'] : []), ...items.map((number) => `#${number}`)];
}

export async function observeWorld(pass: Viewpoint): Promise<World> {
  const { installation, host } = pass.job;
  const repoPause = findRepoPause(
    { ...installation, index: pass.index, wording: host.wording },
    await pauseCarriers(pass),
  );
  return {
    ...installation,
    now: await pass.now(),
    self: host.self,
    wording: host.wording,
    baseBranch: findBaseBranch(pass.job),
    index: pass.index,
    repoPause,
    allowance: host.allowance?.(),
  };
}

/** The issue of an agent's pull request, and otherwise the item itself. */
export async function threadNumber(pass: Viewpoint, number: number): Promise<number> {
  const proposal = Object.values(pass.index.proposals).find(({ pr, item }) => pr === number || item === number);
  if (proposal) return proposal.item ?? number;
  const item = await pass.job.host.item(number);
  if (!item) throw new UserError(`There is no issue or pull request #${number} in this repository.`);
  if (item.kind === 'issue' || !sameActor(item.author, pass.job.host.self)) return number;
  const { branch } = await pass.job.host.pull(number);
  // Look the proposal up by its branch, since the job that opened the pull request may not have recorded its number
  // yet.
  const opening = pass.index.proposals[branch];
  if (opening?.pr === null) return opening.item ?? number;
  const issue = Number(/^agent\/issue-(\d+)$/.exec(branch)?.[1]);
  return issue && (await pass.state(issue)).branch.pulls.includes(number) ? issue : number;
}

/**
 * The people whose permissions matter. Those who commanded, held or approved come first, and then the authors of the
 * newest remarks.
 */
function participants(
  item: Item,
  { comments, labelEvents, reviews, commitComments }: ReturnType<typeof wholeTimeline>,
  isInWork: boolean,
): Actor[] {
  const pointed = comments.filter(({ body }) => parseCommand(body) || holdSignal(body));
  const remarks = [...(isInWork ? comments : comments.slice(-RECENT_COMMENTS)), ...commitComments];
  return [
    item.author,
    ...labelEvents.map(({ actor }) => actor),
    ...[...remarks, ...reviews, ...pointed].map(({ author }) => author).reverse(),
  ];
}

async function writersAmong(
  { job }: Viewpoint,
  actors: Actor[],
): Promise<Pick<Situation, 'writers' | 'admins' | 'crowded'>> {
  const logins = [
    ...new Map(actors.filter(({ bot }) => !bot).map(({ login }) => [login.toLowerCase(), login])).values(),
  ];
  const [writers, admins] = [new Set<string>(), new Set<string>()];
  for (const login of logins.slice(0, MAX_PEOPLE)) {
    const access = await job.host.access(login);
    if (mayWrite(access)) writers.add(login.toLowerCase());
    if (access === 'admin') admins.add(login.toLowerCase());
  }
  return { writers, admins, crowded: logins.length > MAX_PEOPLE };
}

/** `others` are people whose permission matters though the thread may not show them. */
export async function observeThread(pass: Viewpoint, thread: number, others: Actor[] = []): Promise<Situation> {
  const { host } = pass.job;
  const [history, item] = await Promise.all([pass.history(thread), host.item(thread)]);
  // Read the world after the item, whose request has usually told of pauses too.
  const world = await observeWorld(pass);
  if (!item) throw new HostError('refused', `#${thread} does not exist. It may have been deleted or moved.`);
  const pr = item.kind === 'pull' ? thread : (findProposal(pass.index, thread)?.pr ?? undefined);
  const [timeline, pull, pullTimeline] = await Promise.all([
    host.timeline(thread),
    pr === undefined ? undefined : host.pull(pr),
    pr === undefined || pr === thread ? NO_TIMELINE : host.timeline(pr),
  ]);
  const state = foldThread(history);
  const isInWork = pull !== undefined || state.runs.hasAttempt;
  const people = await writersAmong(pass, [
    ...others,
    // Add the approvers on record, since an approval that was given in chat is in nobody's comment.
    ...state.people.approvals.map(({ login }) => ({ login, bot: false })),
    ...participants(item, wholeTimeline({ timeline, pullTimeline }), isInWork),
  ]);
  const whole = findPart(pass.index, thread)?.parent;
  // A parent that is gone leaves its parts without any trust.
  const parent = whole !== undefined && (await host.item(whole)) ? await observeThread(pass, whole) : undefined;
  return { ...world, history, state, item, timeline, pull, pullTimeline, parent, ...people };
}

/** Observes a thread. Undefined for the repository's own thread, and for an item that is gone. */
export async function observeIfAny(pass: Viewpoint, thread: number | null): Promise<Situation | undefined> {
  return thread !== null && (await pass.job.host.item(thread)) ? observeThread(pass, thread) : undefined;
}
