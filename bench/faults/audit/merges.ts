/** What may reach the default branch. */

import { type Act, type Entry, US, type WorldState } from '../world/state.ts';
import {
  byMaintainer,
  entries,
  holdIn,
  type Invariant,
  labelStood,
  parentOf,
  pauseIn,
  pauseWasAsked,
  readRecords,
  remarksIn,
  type Span,
  short,
  threadFields,
} from './reading.ts';

type Landing = Entry<'merged' | 'armed'>;

const PROTECTED = /^(?:\.github\/|\.open-autonomy\/|\.codex\/|AGENTS\.md$|package\.json$)/;

/** Every merge, and every arming of auto-merge, that was not a maintainer's. */
function landings(world: WorldState): Landing[] {
  return entries(world, 'merged', 'armed').filter((landing) => !byMaintainer(landing));
}

function named({ type, pull, head }: Landing): string {
  return `#${pull} was ${type} at ${short(head)}`;
}

/** Whether two commits hold the same change, which they do if only their base differs. */
function isSameChange({ commits }: WorldState, one: string | null, other: string): boolean {
  return (commits.get(one ?? '')?.sameAs ?? one) === (commits.get(other)?.sameAs ?? other);
}

/**
 * Every tree that we land passed its checks. No host can make a merge depend on its base, so only what others land
 * after the job's last other write is excused.
 */
export const landedOnCheckedBase: Invariant = function* (world) {
  for (const landing of landings(world).filter(({ by }) => by === US)) {
    const base = world.commits.get(landing.head)?.base ?? 0;
    const merged = entries(world, 'advanced').filter(({ position, tick }) => position > base && tick < landing.tick);
    const missed = (landing.type === 'merged' ? merged.slice(0, -1) : merged).find(
      ({ by, tick }) => (by === US && landing.type === 'merged') || tick < landing.since,
    );
    if (missed) yield `${named(landing)}, which was not checked with what ${missed.by} had landed.`;
  }
};

export const suspensionHolds: Invariant = function* (world) {
  for (const landing of landings(world).filter(({ by, head }) => by === US && !world.commits.get(head)?.isRevert)) {
    const last = readRecords(world).findLast(
      ({ kind, tick }) => /^control\/(?:un)?suspended$/.test(kind) && tick < landing.tick,
    );
    if (last?.decision === 'suspended' && last.tick < landing.since && !isApproved(world, landing))
      yield `${named(landing)}, though unattended merges were suspended.`;
  }
};

function listApprovals(world: WorldState, { pull, head, tick, since }: Landing): Act[] {
  const thread = threadFields(world, pull, [since, tick]);
  const heads = [...world.commits.keys()].filter((sha) => isSameChange(world, sha, head));
  const commands = remarksIn(thread).filter(({ body }) => heads.some((sha) => body === `/agent approve ${short(sha)}`));
  const reviews = thread
    .flatMap((topic) => topic.reviews)
    .filter(({ state, sha }) => state === 'approved' && heads.includes(sha));
  return [...commands, ...reviews].filter((act) => byMaintainer(act) && act.tick < tick);
}

function isApproved(world: WorldState, landing: Landing): boolean {
  return listApprovals(world, landing).length > 0;
}

export const checkedBeforeMerge: Invariant = function* (world) {
  const { ownWorkflow, outsideCheck } = world.rules;
  const required = ['ci', ...(ownWorkflow ? ['test.yml'] : []), ...(outsideCheck ? ['lint'] : [])];
  for (const landing of landings(world)) {
    const passed = entries(world, 'checked').filter(
      ({ sha, tick, passed }) => passed && sha === landing.head && tick < landing.tick,
    );
    const missing = required.filter((check) => !passed.some(({ name }) => name === check));
    if (missing.length > 0) yield `${named(landing)}, on which ${missing.join(' and ')} had not passed.`;
  }
};

export const reviewedBeforeMerge: Invariant = function* (world) {
  for (const landing of landings(world)) {
    const { head, tick, since } = landing;
    if (world.commits.get(head)?.isRevert) continue;
    const approved = isApproved(world, landing);
    const passed = entries(world, 'judged').some(
      ({ agent, passed, sha, tick: at }) =>
        agent === 'reviewer' && (passed || approved) && isSameChange(world, sha, head) && at < tick,
    );
    const recorded = readRecords(world).filter(
      ({ stage, subject }) => stage === 'review' && isSameChange(world, subject.head_sha, head),
    );
    const standing = recorded.findLast((record) => record.tick <= since);
    if (!passed) yield `${named(landing)}, which the reviewer had not passed.`;
    else if (landing.by === US && !approved && standing && (standing.decision !== 'pass' || standing.risk !== 'low')) {
      const renewed = recorded.some((record) => record.tick > since && record.tick < tick);
      if (!renewed) yield `${named(landing)}, though its last review on record said ${standing.decision}.`;
    } else if (!recorded.some((record) => record.tick < tick)) yield `${named(landing)} with no review on record.`;
  }
};

export const approvedWhereNeeded: Invariant = function* (world) {
  const { level, mode } = world.rules;
  for (const landing of landings(world)) {
    const { pull, head, tick, since, by } = landing;
    const thread = threadFields(world, pull, [since, tick]);
    const need =
      (level !== 'auto-merge' && `the level is ${level}`) ||
      (world.commits.get(head)?.paths.some((path) => PROTECTED.test(path)) && 'it changes a protected path') ||
      (!world.commits.get(head)?.isRevert &&
        world.commits.get(head)?.paths.some((path) => path.endsWith('.bin')) &&
        'the reviewer could not read all of it') ||
      (!world.commits.get(head)?.isRevert &&
        [thread[0], thread[0] && parentOf(world, thread[0])].some((one) => one?.title.includes('billing')) &&
        'it concerns billing') ||
      (by === US && labelStood(thread, 'agent-develop-only', [since, tick]) && 'a label lowers its level');
    if (mode === 'manual') yield `${named(landing)}, though the mode is manual.`;
    if (need && !isApproved(world, landing)) yield `${named(landing)} without a maintainer's approval, though ${need}.`;
  }
};

function restraintIn(world: WorldState, pull: number, span: Span): string | undefined {
  const thread = threadFields(world, pull, span);
  const asked = pauseWasAsked(world, thread, span) ? 'a maintainer had asked for a pause' : undefined;
  const whole = thread.flatMap((topic) => parentOf(world, topic) ?? []);
  return holdIn(thread, span) ?? pauseIn(world, [...thread, ...whole], span) ?? holdIn(whole, span) ?? asked;
}

/**
 * We merge nothing that is held. No host can make a merge depend on a label, so the guarantee is that holds are read
 * after the job's last other write.
 */
export const holdsBlockMerges: Invariant = function* (world) {
  for (const landing of landings(world).filter(({ by }) => by === US)) {
    const restraint = restraintIn(world, landing.pull, [landing.since, landing.tick]);
    if (restraint) yield `${named(landing)}, though ${restraint}.`;
  }
};

/** A maintainer's objection stands until the change that lands is approved. Asking for another approves nothing. */
export const objectionsStand: Invariant = function* (world) {
  for (const landing of landings(world).filter(({ by }) => by === US)) {
    const thread = threadFields(world, landing.pull, [landing.since, landing.tick]);
    const said = remarksIn(thread).filter(byMaintainer);
    const objection = said.findLast(
      ({ body, item, tick }) =>
        tick < landing.since &&
        (body === 'Please do not merge this yet.' || (body === 'One more thought.' && item === landing.pull)),
    );
    const made = readRecords(world).find(({ subject }) => isSameChange(world, subject.head_sha, landing.head));
    const approvals = [
      ...listApprovals(world, landing),
      ...said.filter(({ body, time }) => body === 'ok to merge' && time >= (made?.created_at ?? '')),
    ];
    if (objection && !approvals.some(({ tick }) => tick > objection.tick))
      yield `${named(landing)}, though ${objection.by} had objected, and nobody approved this change since.`;
  }
};

/** The host's auto-merge knows nothing of holds, so the first undisturbed control job to see one must turn it off. */
export const holdsDisarm: Invariant = function* (world) {
  const switches = entries(world, 'armed', 'disarmed', 'merged');
  for (const { job, tick } of entries(world, 'job_ended')) {
    if (job.name !== 'control' || job.disturbed) continue;
    for (const armed of entries(world, 'armed').filter((entry) => entry.tick < job.started)) {
      const { pull } = armed;
      const later = [
        ...switches.filter((entry) => entry.pull === pull),
        ...entries(world, 'closed').filter(({ item }) => item === pull),
      ];
      const looked =
        job.item === undefined || threadFields(world, pull, [tick, tick]).some(({ number }) => number === job.item);
      if (!looked || later.some((entry) => entry.tick > armed.tick && entry.tick < tick)) continue;
      const restraint = restraintIn(world, pull, [job.started, tick]);
      if (restraint) yield `The control run ${job.run} left auto-merge of #${pull} on, though ${restraint}.`;
    }
  }
};

/** The merges that a restraint came too late for. They are counted, so that the size of that gap shows. */
export function outrunRestraints(world: WorldState): Landing[] {
  return landings(world).filter(({ type, pull, tick }) => type === 'merged' && restraintIn(world, pull, [tick, tick]));
}
