/** The commands that halt work, and the one that lets it go on. */

import { cancelWork } from '../admit/cancel.ts';
import { liftStop } from '../admit/launch.ts';
import type { Comment } from '../facts.ts';
import { cite } from '../log/citations.ts';
import { findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { hasLabel, LABEL, sameLabel } from '../shared/labels.ts';
import { findCarriers, findItemPause, findPause } from '../shared/pause.ts';
import { isTrusted, type Situation, sameActor, wholeTimeline } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import type { Write } from '../writes/write.ts';
import { answer, type GivenCommand, refuse } from './order.ts';
import { type Command, parseCommand } from './parse-command.ts';

function meansRepository({ argument }: Command): boolean {
  return /^repo(?:sitory)?\b/i.test(argument);
}

export function pause(situation: Situation, order: GivenCommand): Draft[] {
  const item = situation.item.number;
  const [label, reply] = meansRepository(order)
    ? [
        LABEL.repoPaused,
        `The repository is paused: no agent starts, and nothing is published or merged. ${instruct(situation, 'resume repo')} to go on.`,
      ]
    : [
        LABEL.paused,
        `#${item} is paused: no agent starts on it, and nothing of it is published or merged. ${instruct(situation, 'resume')} to go on.`,
      ];
  const paused = answer(situation, order, 'control/paused', reply, [{ type: 'add_labels', item, labels: [label] }]);
  return [{ ...paused, evidence: [...(paused.evidence ?? []), cite('label', label)] }];
}

/**
 * Whether the repository was paused on this thread after the comment. Commands on different items can arrive out of
 * order, and an older resume must not end a newer pause.
 */
export function pausesRepositoryAfter(situation: Situation, { id, createdAt }: Comment): boolean {
  const { comments, labelEvents } = wholeTimeline(situation);
  const lead = (time: string): number => Date.parse(time) - Date.parse(createdAt);
  const asked = comments.some((comment) => {
    const command = parseCommand(comment.body);
    const pauses = command?.word === 'pause' && meansRepository(command) && isTrusted(situation, comment.author);
    return pauses && (lead(comment.createdAt) || Number(comment.id) - Number(id)) > 0;
  });
  const labelled = labelEvents.some(
    ({ action, label, actor, at }) =>
      action === 'added' && sameLabel(label, LABEL.repoPaused) && !sameActor(actor, situation.self) && lead(at) > 0,
  );
  return asked || labelled;
}

/**
 * Whether a `resume` is meant to end the suspension of merges. Where nothing is paused, `resume repo` can mean nothing
 * else, nor can a plain `resume` where the suspension was announced.
 */
function meansMerges(situation: Situation, order: GivenCommand): boolean {
  const { index, item } = situation;
  if (/^merges?\b/i.test(order.argument)) return true;
  const isHere = index.suspendedBy === item.number || findProposal(index, item.number)?.reverts !== undefined;
  const isHalted = !!findPause(situation) || situation.state.stint.stop?.decision === 'cancelled';
  return index.suspendedBy !== undefined && !isHalted && (isHere || meansRepository(order));
}

export function resume(situation: Situation, order: GivenCommand): Draft[] {
  if (!meansMerges(situation, order)) return endPause(situation, order);
  return [
    situation.index.suspendedBy === undefined
      ? answer(situation, order, 'control/accepted', 'Merges are not suspended.')
      : answer(situation, order, 'control/unsuspended', 'Unattended merges are resumed.'),
  ];
}

function endPause(situation: Situation, order: GivenCommand): Draft[] {
  if (meansRepository(order) && order.pausedAgainOn !== undefined) {
    const why = `The repository was paused on #${order.pausedAgainOn} after this command was given, so it stays paused.`;
    return refuse(situation, order, `${why} ${instruct(situation, 'resume repo')} again to go on.`);
  }
  const { item, pull, policy, state } = situation;
  const repository = meansRepository(order);
  const label = repository ? LABEL.repoPaused : LABEL.paused;
  const labelled = [item, pull].flatMap((one) => (one && hasLabel(one.labels, label) ? [one.number] : []));
  const carriers = repository
    ? order.pausedBy
    : findCarriers(label, situation.index, labelled).filter(
        (number) => number === item.number || number === pull?.number,
      );
  const effects = [...new Set(carriers)].map((number): Write => ({ type: 'remove_label', item: number, label }));
  const ofParent = !repository && situation.parent && findItemPause(situation.parent) && findItemPause(situation);
  const still = repository && !policy.autonomy.paused ? undefined : (situation.repoPause ?? ofParent);
  const wasCancelled = !repository && state.stint.stop?.decision === 'cancelled';
  const done = `${repository ? 'The repository' : `#${item.number}`} ${effects.length > 0 || wasCancelled ? 'is resumed' : `had no \`${label}\` label`}.`;
  const stop = !repository && !wasCancelled && state.stint.stop;
  const stopped = stop && `It is stopped (\`${stop.decision}\`), which this command does not end. ${stop.next_action}`;
  const suspended =
    situation.index.suspendedBy !== undefined &&
    `Unattended merges stay suspended. ${instruct(situation, 'resume merges')} to allow them.`;
  const reply = answer(
    situation,
    order,
    'control/resumed',
    [done, still, stopped, suspended].filter(Boolean).join(' '),
    effects,
  );
  const resumed = { ...reply, evidence: [...(reply.evidence ?? []), cite('label', label)] };
  if (!wasCancelled) return [resumed];

  const unpaused = <T extends { labels: string[] }>(one: T): T => ({
    ...one,
    labels: one.labels.filter((name) => !sameLabel(name, label)),
  });
  const by = order.comment.author.login;
  const lifted = liftStop(
    { ...situation, item: unpaused(item), pull: pull && unpaused(pull) },
    by,
    `${by} resumed the work.`,
  );
  if (Array.isArray(lifted)) return [resumed, ...lifted];
  const why = `The work cannot go on yet. ${lifted.reason}`;
  return [{ ...answer(situation, order, 'control/resumed', why, effects), evidence: resumed.evidence }];
}

export function cancel(situation: Situation, order: GivenCommand): Draft[] {
  const cancelled = cancelWork(situation, order.comment.author.login);
  const reply = cancelled
    ? 'The runs of this item are cancelled, and their model tokens revoked.'
    : 'Nothing is running here, so there is nothing to cancel.';
  return [...(cancelled ?? []), answer(situation, order, 'control/accepted', reply)];
}

export function stop(situation: Situation, order: GivenCommand): Draft[] {
  return [
    ...(cancelWork(situation, order.comment.author.login) ?? []),
    ...pause(situation, { ...order, argument: '' }),
  ];
}
