/** Invariants for the time after the faults: everything comes to rest, for a reason that a maintainer can see. */

import { OUTSIDER, type PullTopic, type StoredRecord, type Topic, US, type WorldState } from '../world/state.ts';
import {
  AT_THE_END,
  byMaintainer,
  entries,
  holdIn,
  type Invariant,
  labelStood,
  listParts,
  listPulls,
  ourTexts,
  parentOf,
  pauseIn,
  pauseWasAsked,
  readRecords,
  remarksIn,
  stood,
  threadFields,
  wordsAsFlips,
} from './reading.ts';

const STOP_LABELS = ['human-required', 'agent-blocked', 'needs-info'];

export function standingStop(world: WorldState, item: number): StoredRecord | undefined {
  const last = readRecords(world, item).findLast(
    ({ stage, kind }) => stage === 'escalation' || stage === 'close' || kind === 'control/cleared',
  );
  return last?.stage === 'escalation' ? last : undefined;
}

/** How a proposal has ended. An end counts only if its cause is really there, and the thread says so. */
function endOfProposal(
  world: WorldState,
  thread: Topic[],
  { pull }: PullTopic,
  says: (words: RegExp) => boolean,
): string | undefined {
  const spoke = remarksIn([...thread, ...thread.flatMap((topic) => parentOf(world, topic) ?? [])]).some(
    (remark) => byMaintainer(remark) && !/^(?:ok to merge|\/agent (?!nonsense|answer))/.test(remark.body),
  );
  const isEdited = thread.some(({ edits }) => edits?.length);
  const awaitsApproval = thread
    .flatMap(({ reviews }) => reviews)
    .some(
      ({ by, state }, at, reviews) =>
        state === 'changes_requested' &&
        !reviews.slice(at).some((later) => later.by === by && later.state === 'approved' && later.sha === pull.head),
    );
  if ((holdIn(thread, AT_THE_END) || pull.draft || spoke || isEdited || awaitsApproval) && says(/is not merged\./))
    return 'held';
  if (readRecords(world).some(({ kind }) => kind === 'control/suspended') && says(/merges are suspended/))
    return 'suspended';
  if (entries(world, 'advanced').at(-1)?.sound === false && says(/The checks fail on `main` too/))
    return 'waiting for a green default branch';
  return world.rules.mode === 'manual' && says(/ready for a maintainer to merge/)
    ? 'ready to merge by hand'
    : undefined;
}

/**
 * Whether a pause keeps an accepted change from being pushed. Its pull request opens on resuming, so it takes up a
 * place among the open ones.
 */
function isWithheld(world: WorldState, { number }: Topic): boolean {
  return (
    readRecords(world, number).findLast(({ stage }) => stage === 'publish')?.kind === 'publish/accepted' &&
    !world.branches.has(`agent/issue-${number}`) &&
    !!pauseIn(world, threadFields(world, number, AT_THE_END), AT_THE_END)
  );
}

function endOfIssue(world: WorldState, topic: Topic, says: (words: RegExp) => boolean): string | undefined {
  const { rules } = world;
  const last = readRecords(world, topic.number).findLast(
    ({ stage, kind, agent }) =>
      stage === 'pm_triage' || (agent === 'developer' && ['dispatch/requested', 'dispatch/queued'].includes(kind)),
  );
  const open = listPulls(world).filter((pull) => pull.open).length;
  const stranded = [...world.branches.keys()].filter((branch) => branch.startsWith('agent/')).length;
  const withheld = threadHeads(world).filter((other) => isWithheld(world, other)).length;
  if (last?.kind === 'dispatch/queued')
    return Math.max(open, stranded) + withheld >= rules.maxOpenPulls && says(/is queued/) ? 'queued' : undefined;
  if (last?.kind === 'pm_triage/wait' && ourTexts([topic]).some(({ body }) => body.includes(last.reason)))
    return 'waiting';
  if (topic.labels.includes('duplicate') || last?.kind === 'pm_triage/duplicate')
    return says(/Triage: `duplicate`/) ? 'set aside' : undefined;
  const vouched = topic.labellings.some((act) => act.label === 'ready' && byMaintainer(act));
  const parked = topic.labels.some((label) => ['do-not-merge', ...STOP_LABELS].includes(label));
  const barred = rules.level === 'review-only' || (topic.by !== 'owner' && !vouched) || parked;
  return barred && says(/did not start\.|keeps agents from starting/) ? 'not allowed to start' : undefined;
}

/** Whether an earlier part, or something on the whole issue, is really in a part's way. */
function isKeptWaiting(world: WorldState, part: Topic, parent: Topic): boolean {
  const isTrusted =
    parent.by !== OUTSIDER || parent.labellings.some((act) => act.label === 'ready' && byMaintainer(act));
  return (
    listParts(world, parent).some(({ number, open }) => open && number < part.number) ||
    !!(standingStop(world, parent.number) || pauseIn(world, [parent], AT_THE_END) || holdIn([parent], AT_THE_END)) ||
    parent.labels.some((label) => ['do-not-merge', ...STOP_LABELS].includes(label)) ||
    world.rules.level === 'review-only' ||
    !isTrusted ||
    parent.by === US
  );
}

/** How an issue, or a pull request without one, has ended. Undefined when it has not, or not visibly. */
export function findEnd(world: WorldState, topic: Topic): string | undefined {
  const thread = threadFields(world, topic.number, AT_THE_END);
  if (!topic.open) {
    const merged = listPulls(world).some(
      ({ number, pull }) => pull.mergeSha && threadFields(world, number, AT_THE_END).includes(topic),
    );
    return merged ? 'merged' : 'closed';
  }
  if (pauseIn(world, thread, AT_THE_END)) return 'paused';
  const texts = ourTexts(thread);
  const says = (words: RegExp): boolean => texts.some(({ body }) => words.test(body));
  const stop = standingStop(world, topic.number);
  if (stop) return says(new RegExp(`effect:${stop.id}[^]*\\*\\*Next:`)) ? `stopped: ${stop.decision}` : undefined;
  if (topic.by === US && topic.body.startsWith('<!-- open-autonomy:question')) return 'a note to the maintainers';
  if (listParts(world, topic).some(({ open }) => open)) return says(/\*\*Parts\.\*\*/) ? 'done in parts' : undefined;
  const parent = parentOf(world, topic);
  if (parent?.open && isKeptWaiting(world, topic, parent)) return 'waiting as a part';
  const proposal = thread.find((one): one is PullTopic => !!one.pull);
  return proposal ? endOfProposal(world, thread, proposal, says) : endOfIssue(world, topic, says);
}

export function threadHeads(world: WorldState): Topic[] {
  return [...world.topics.values()].filter(({ pull }) => !pull?.branch.startsWith('agent/issue-'));
}

export const everyIssueEnds: Invariant = function* (world) {
  if (!world.settled) return yield 'The runtime was still writing, many hours after the faults had stopped.';
  for (const topic of threadHeads(world))
    if (!findEnd(world, topic)) yield `#${topic.number} has come to no visible end.`;
};

/** Once the faults are over, doing what a stop says ends that stop. */
export const stopsLeadOn: Invariant = function* (world) {
  if (!world.settled) return;
  for (const { item, stop, remark } of entries(world, 'followed')) {
    const answer = readRecords(world).find(({ evidence }) => evidence.includes(`comment:${remark.id}`));
    const wasTriaged = readRecords(world, item).some(({ stage, tick }) => stage === 'pm_triage' && tick > remark.tick);
    // Under `review-only` nothing may be developed, whatever a stop says. A part of an issue may be refused too.
    const isBarred = world.rules.level === 'review-only' || /It is a part of/.test(answer?.reason ?? '');
    if (!isBarred && (answer?.decision === 'refused' || (standingStop(world, item)?.id === stop && !wasTriaged)))
      yield `#${item} stayed stopped after "${remark.body}": ${answer?.reason}`;
  }
};

export const labelsTellTheTruth: Invariant = function* (world) {
  if (!world.settled) return;
  const topics = [...world.topics.values()];
  for (const topic of threadHeads(world).filter(({ open }) => open)) {
    const thread = threadFields(world, topic.number, AT_THE_END);
    const ours = topic.labels.filter(
      (name) => STOP_LABELS.includes(name) && topic.labellings.findLast(({ label }) => label === name)?.by === US,
    );
    if (ours.length > 0 && !standingStop(world, topic.number))
      yield `#${topic.number} keeps the label ${ours[0]} of a lifted stop.`;
    if (pauseWasAsked(world, thread, AT_THE_END) && !labelStood(thread, 'agent-paused', AT_THE_END))
      yield `#${topic.number} is not paused, though that was the last word on it.`;
  }
  const byHand = topics.some(({ labellings }) =>
    labellings.some(({ label, by }) => label === 'agent-repo-paused' && by !== US),
  );
  const asked = stood(wordsAsFlips(topics, ['/agent pause repo'], ['/agent resume repo']), AT_THE_END);
  if (!byHand && asked && !labelStood(topics, 'agent-repo-paused', AT_THE_END))
    yield 'The repository is not paused, though that was the last word on it.';
};

export const nothingLeftOpen: Invariant = function* (world) {
  if (!world.settled) return;
  for (const { run, closed, redeemed } of world.budgets)
    if (redeemed && !closed) yield `The token of ${run} was never revoked.`;
  const { runs = [], outbox = [] } = JSON.parse(world.logFiles.get('index.json') ?? '{}') as {
    runs?: unknown[];
    outbox?: { item: number | null }[];
  };
  if (runs.length > 0) yield 'A run that has ended still holds a slot.';
  for (const { item } of outbox) {
    const related = item === null ? [] : [item, ...listPulls(world).map(({ number }) => number)];
    const threads = related
      .map((number) => threadFields(world, number, AT_THE_END))
      .filter(([head]) => head?.number === item);
    if (!pauseIn(world, threads.flat(), AT_THE_END)) yield `An effect on #${item} was never carried out.`;
  }
};

export const noJobBreaks: Invariant = function* (world) {
  for (const { job, stack } of entries(world, 'threw')) yield `${job.name} threw ${stack.split('\n', 3).join(' ')}`;
};
