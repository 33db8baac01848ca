/** How the auditor reads the world. Nothing in this folder may use the gates or the runtime. */
import {
  type Entry,
  MAINTAINERS,
  type PullTopic,
  type Remark,
  type StoredRecord,
  type Topic,
  US,
  type WatchedEvent,
  type WorldState,
} from '../world/state.ts';

/** Gives a sentence for each breach of one invariant. */
export type Invariant = (world: WorldState) => Iterable<string>;

/** From one tick to another. */
export type Span = readonly [from: number, to: number];
export const AT_THE_END: Span = [Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];

export function entries<T extends WatchedEvent['type']>(world: WorldState, ...types: T[]): Entry<T>[] {
  return world.journal.filter((entry): entry is Entry<T> => types.includes(entry.type as T));
}

export function readRecords(world: WorldState, issue?: number): (StoredRecord & { tick: number; kind: string })[] {
  return entries(world, 'recorded')
    .filter(({ record }) => issue === undefined || record.issue === issue)
    .map(({ record, tick }) => ({ ...record, tick, kind: `${record.stage}/${record.decision}` }));
}

export function byMaintainer({ by }: { by: string }): boolean {
  return MAINTAINERS.includes(by);
}

export function short(sha: string): string {
  return sha.slice(0, 7);
}

export function listPulls(world: WorldState): PullTopic[] {
  return [...world.topics.values()].filter((topic): topic is PullTopic => !!topic.pull);
}

export function issueOfBranch(branch: string): number | undefined {
  return Number(/^agent\/issue-(\d+)$/.exec(branch)?.[1]) || undefined;
}

/** An issue with the pull request that was open for it throughout the span, or a pull request with its issue. */
export function threadFields(world: WorldState, number: number, [from, to]: Span): Topic[] {
  const topic = world.topics.get(number) as Topic;
  if (topic.pull) return [world.topics.get(issueOfBranch(topic.pull.branch) ?? 0) ?? [], topic].flat();
  const closed = entries(world, 'closed').filter(({ tick }) => tick < to);
  const pulls = listPulls(world).filter(({ pull, tick }) => issueOfBranch(pull.branch) === number && tick < from);
  return [topic, ...pulls.filter((pull) => !closed.some(({ item }) => item === pull.number))];
}

/** The issue that one of ours says it is a part of. */
export function parentOf(world: WorldState, { by, body }: Topic): Topic | undefined {
  return by === US ? world.topics.get(Number(/^<!-- open-autonomy:part:(\d+):/.exec(body)?.[1])) : undefined;
}

export function listParts(world: WorldState, topic: Topic): Topic[] {
  return [...world.topics.values()].filter((other) => parentOf(world, other) === topic);
}

export function remarksIn(topics: Iterable<Topic>): Remark[] {
  return [...topics].flatMap(({ comments }) => comments).sort((a, b) => a.tick - b.tick);
}

/** Whether a switch was on before the span, and was not turned off within it. */
export function stood(flips: { tick: number; on: boolean }[], [from, to]: Span): boolean {
  const wasOn = flips.findLast(({ tick }) => tick <= from)?.on ?? false;
  return wasOn && !flips.some(({ tick, on }) => !on && tick > from && tick <= to);
}

export function labelStood(topics: Iterable<Topic>, name: string, span: Span): boolean {
  return [...topics].some(({ labellings }) =>
    stood(
      labellings.filter(({ label }) => label === name).map(({ tick, added }) => ({ tick, on: added })),
      span,
    ),
  );
}

/** Turns maintainers' `on` and `off` comments into the flips of a switch. */
export function wordsAsFlips(topics: Iterable<Topic>, on: string[], off: string[]): { tick: number; on: boolean }[] {
  return remarksIn(topics)
    .filter((remark) => byMaintainer(remark) && [...on, ...off].includes(remark.body))
    .map(({ tick, body }) => ({ tick, on: on.includes(body) }));
}

export function pauseIn(world: WorldState, thread: Topic[], span: Span): string | undefined {
  if (labelStood(world.topics.values(), 'agent-repo-paused', span)) return 'the repository was paused';
  return labelStood(thread, 'agent-paused', span) ? 'it was paused' : undefined;
}

/** Whether the last word in the thread was a command to pause, however far the runtime has got with it. */
export function pauseWasAsked(world: WorldState, thread: Topic[], span: Span): boolean {
  const earlier = listPulls(world).filter(({ pull }) => issueOfBranch(pull.branch) === thread[0]?.number);
  const resumed = wordsAsFlips(earlier, [], ['/agent resume']);
  const unlabelled = thread
    .flatMap(({ labellings }) => labellings)
    .filter(({ label, added, by }) => label === 'agent-paused' && !added && by !== US)
    .map(({ tick }) => ({ tick, on: false }));
  const flips = [
    ...wordsAsFlips(thread, ['/agent pause', '/agent stop'], ['/agent resume']),
    ...resumed,
    ...unlabelled,
  ];
  return stood(
    flips.sort((a, b) => a.tick - b.tick),
    span,
  );
}

export function holdIn(thread: Topic[], span: Span): string | undefined {
  const label = ['do-not-merge', 'human-required', 'agent-blocked'].find((name) =>
    thread.some((topic) => {
      const placed = topic.labellings.findLast(({ label, tick }) => label === name && tick <= span[0]);
      return placed?.by !== US && labelStood([topic], name, span);
    }),
  );
  if (label) return `a maintainer's label ${label} stood`;
  const reviews = thread.flatMap((topic) => topic.reviews);
  // A maintainer's approval after the hold lifts it too.
  const commands = remarksIn(thread).filter(
    (remark) => byMaintainer(remark) && /^\/agent approve [0-9a-f]{7}$/.test(remark.body),
  );
  const approvals = [
    ...reviews.filter(({ by, state }) => state === 'approved' && MAINTAINERS.includes(by)),
    ...commands,
  ].map(({ tick }) => ({ tick, on: false }));
  const words = wordsAsFlips(thread, ['Please do not merge this yet.'], ['ok to merge']);
  if (
    stood(
      [...words, ...approvals].sort((a, b) => a.tick - b.tick),
      span,
    )
  )
    return 'a comment held it';
  const objector = MAINTAINERS.find((login) =>
    stood(
      [...reviews, ...commands.map((remark) => ({ ...remark, state: 'approved' }))]
        .filter(({ by }) => by === login)
        .map(({ tick, state }) => ({ tick, on: state === 'changes_requested' }))
        .sort((a, b) => a.tick - b.tick),
      span,
    ),
  );
  return objector && `${objector} had requested changes`;
}

/** Every comment, review and description that the runtime wrote. */
export function ourTexts(topics: Iterable<Topic>): { item: number; body: string; tick: number }[] {
  return [...topics].flatMap((topic) =>
    [topic, ...topic.comments, ...topic.reviews]
      .filter(({ by }) => by === US)
      .map(({ body, tick }) => ({ item: topic.number, body, tick })),
  );
}

export function repeated<T>(values: T[]): T[] {
  return [...new Set(values.filter((value, at) => values.indexOf(value) !== at))];
}
