/** What the passing of time alone brings about. It reminds and cleans up; it never says yes. */

import type { Run } from '@open-autonomy/core';
import type { Item } from '../facts.ts';
import type { ActiveRun, LogIndex } from '../log/log-index.ts';
import { type Draft, is } from '../log/record.ts';
import { failedRun } from '../results/conclusion.ts';
import { hasLabel } from '../shared/labels.ts';
import { findPause } from '../shared/pause.ts';
import { isOurs, isTheirs, type Situation, threadFields, type World } from '../situation.ts';
import { paragraphs } from '../text/format.ts';
import { MINUTES_A_DAY, minutesBetween } from '../time.ts';
import { noticeWrites, stopLabel } from './stops.ts';

/** Ends the record of a run that died without reporting, or that has outlived `stale_run_minutes`. */
export function lostRunDrafts(
  world: World,
  situation: Situation | undefined,
  run: ActiveRun,
  observed: Run | undefined,
): Draft[] {
  const limit = world.policy.autonomy.stale_run_minutes;
  const going = observed?.status === 'running' || observed?.status === 'paused';
  if (going && minutesBetween(run.startedAt, world.now) <= limit) return [];
  const [how, why] = going
    ? ['stale', `It was still going after ${limit} minutes, the most that \`autonomy.stale_run_minutes\` allows.`]
    : [observed?.status === 'cancelled' ? 'cancelled' : 'lost', 'It ended without reporting a result.'];
  const cancel = { type: 'cancel_run' as const, run: run.run, revoke: run.metered };
  return failedRun(world, situation, run, { how, why, blameless: how === 'lost' }, {}, [cancel]);
}

export function reminderIsDue({ policy, now }: World, stop: LogIndex['stops'][number]): boolean {
  const minutes = stop.state === 'needs-info' ? policy.autonomy.stale_needs_info_minutes : policy.human.sla_minutes;
  return !stop.reminded && stop.state !== 'cancelled' && minutesBetween(stop.since, now) >= minutes;
}

export function reminderDrafts(situation: Situation): Draft[] {
  const { index, item, state } = situation;
  const stop = state.stint.stop;
  const entry = index.stops[item.number];
  if (!stop || !entry || !reminderIsDue(situation, entry) || item.state === 'closed' || findPause(situation)) return [];
  const reason = `Reminder: this has waited for a person since ${stop.created_at.slice(0, 10)} (\`${stop.decision}\`).`;
  const close = is(stop, 'escalation/needs-info') && 'If no answer is coming, a maintainer can close the issue.';
  const body = paragraphs(reason, stop.reason, `**Next:** ${stop.next_action}`, close);
  return [
    {
      kind: 'notice/reminded',
      ...threadFields(situation),
      reason,
      evidence: [`stop:${stop.id}`],
      effects: noticeWrites(situation, item.number, reason, body),
    },
  ];
}

/** Closes a pull request of ours that nobody has touched for `stale_pr_days`. Its commits stay reachable from it. */
export function stalePullDrafts(situation: Situation): Draft[] {
  const { pull, policy, now, state } = situation;
  const days = policy.autonomy.stale_pr_days;
  if (pull?.state !== 'open' || !isOurs(situation) || isTheirs(situation) || findPause(situation)) return [];
  const touched = [pull.updatedAt, state.branch.touchedAt ?? pull.updatedAt];
  if (touched.some((at) => minutesBetween(at, now) < days * MINUTES_A_DAY)) return [];
  const reason = `#${pull.number} is closed because nothing has happened on it for ${days} days. Its commits are kept, and the last is ${pull.headSha}.`;
  const effects = [
    { type: 'comment' as const, item: pull.number, body: reason },
    { type: 'close' as const, item: pull.number, reason: 'not_planned' as const },
  ];
  return [{ kind: 'notice/informed', ...threadFields(situation), reason, effects }];
}

/** The stopped threads among `recent` on which a person may have lifted the stop, or closed the item. */
export function stirredStops({ stops }: LogIndex, recent: readonly Item[]): number[] {
  return recent
    .filter(
      ({ number, state, labels }) =>
        stops[number] && (state === 'closed' || !hasLabel(labels, stopLabel(stops[number].state))),
    )
    .map(({ number }) => number);
}
