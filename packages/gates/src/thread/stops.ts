import { findAgent } from '@open-autonomy/core';
import { restartWords } from '../admit/attempts.ts';
import type { StopState } from '../log/kinds.ts';
import type { DecisionRecord, Detail, Draft } from '../log/record.ts';
import { hasLabel, LABEL, lastLabelEvent } from '../shared/labels.ts';
import { reaches, resolveLevel } from '../shared/levels.ts';
import { findCarriers } from '../shared/pause.ts';
import { isProposer } from '../shared/roles.ts';
import { allLabels, listMentions, type Situation, sameActor, threadFields, type World } from '../situation.ts';
import { advise, spellCommand } from '../text/advice.ts';
import { oneLine, paragraphs, shortSha } from '../text/format.ts';
import type { Write } from '../writes/write.ts';
import { findApprovableHead } from './approvable.ts';

export interface Stop extends Detail<'escalation'> {
  state: StopState;
  reason: string;
  /** What a person should do next. */
  ask: string;
  /** Findings or log lines that back the reason. */
  more?: string | undefined;
  head?: string | null | undefined;
  signature?: string | undefined;
}

export function stopLabel(state: string): string {
  if (state === 'needs-info') return LABEL.needsInfo;
  return state === 'policy-blocked' || state === 'cancelled' ? LABEL.blocked : LABEL.humanRequired;
}

/** A comment that calls for the maintainers, and the same on each surface. */
export function noticeWrites(world: World, item: number, title: string, body: string): Write[] {
  const comment: Write = { type: 'comment', item, body, mention: listMentions(world) };
  if (world.policy.human.surfaces.length === 0) return [comment];
  return [comment, { type: 'notify', item, title: `#${item}: ${title}`, text: body }];
}

/** Replaces `retry` in a stop's advice where it would be refused, as for a proposer with no attempt left. */
function withWorkingRetry(situation: Situation, { ask, resume = '' }: Stop): string {
  const agent = findAgent(situation.profile, resume);
  const words = agent && isProposer(agent) ? restartWords(situation, 'retry') : 'retry';
  return ask.replace(spellCommand(situation, 'retry'), spellCommand(situation, words));
}

/** Stops a thread, with one comment that gives the reason and the next human action. */
export function stopThread(situation: Situation, stop: Stop): Draft[] {
  const { state, reason, ask: _, more, head, signature, ...detail } = stop;
  const usual = withWorkingRetry(situation, stop);
  const current = situation.state.stint.stop;
  if (current?.decision === state && current.reason === reason) return [];

  const { number } = situation.item;
  const approvable = !detail.awaits && !detail.question && findApprovableHead(situation, state, detail);
  const ask = approvable
    ? `${usual} To have the present version merged, ${advise(situation, `approve ${shortSha(approvable)}`)}.`
    : usual;
  const body = paragraphs(`**Stopped: \`${state}\`.** ${reason}`, `**Next:** ${ask}`, more);
  const announce: Write[] =
    state === 'needs-info' || state === 'cancelled'
      ? [{ type: 'comment', item: number, body }]
      : noticeWrites(situation, number, `${state}: ${oneLine(situation.item.title, 100)}`, body);
  const label = stopLabel(state);
  const mayLabel = reaches(resolveLevel(situation.policy, allLabels(situation)), 'pm-comment');
  const relabel: Write[] = [
    ...(current && stopLabel(current.decision) !== label ? unlabelStop(situation, current) : []),
    ...(mayLabel ? [{ type: 'add_labels' as const, item: number, labels: [label] }] : []),
  ];
  return [
    {
      kind: `escalation/${state}`,
      ...threadFields(situation),
      head,
      reason,
      signature,
      next: ask,
      supersedes: current ? [current.id] : [],
      detail,
      effects: [...relabel, ...announce],
    },
  ];
}

/** Whether the label shows our own stop. The same label put there by a person is that person's hold. */
export function showsOurStop(situation: Situation, label: string): boolean {
  const stop = situation.state.stint.stop;
  const event = lastLabelEvent(situation.timeline, label);
  return !!stop && hasLabel([label], stopLabel(stop.decision)) && (!event || sameActor(event.actor, situation.self));
}

export function unlabelStop(situation: Situation, stop: DecisionRecord): Write[] {
  const label = stopLabel(stop.decision);
  const { number, labels } = situation.item;
  const isStillToCome = !hasLabel(labels, label) && findCarriers(label, situation.index, []).includes(number);
  return showsOurStop(situation, label) || isStillToCome ? [{ type: 'remove_label', item: number, label }] : [];
}

/** Lifts the thread's stop, if it has one. Callers must have seen a person's new input. */
export function clearStop(situation: Situation, actor: string, reason: string): Draft[] {
  const stop = situation.state.stint.stop;
  if (!stop) return [];
  const thread = threadFields(situation);
  const cleared: Draft = {
    kind: 'control/cleared',
    ...thread,
    actor,
    reason,
    supersedes: [stop.id],
    effects: unlabelStop(situation, stop),
  };
  const head = stop.subject.head_sha;
  if (stop.detail.awaits !== 'adoption' || head !== situation.pull?.headSha) return [cleared];
  const adoption = 'A maintainer accepted the pushed head. It must earn its own checks and review.';
  return [cleared, { kind: 'publish/adopted', ...thread, head, actor, reason: adoption }];
}
