/** What becomes of an effect that an agent with the right capability asked for on one item. */

import { type Agent, findAgent } from '@open-autonomy/core';
import { launchRefusal, refusalDrafts, requestDraft, requestRun, stoppedReason } from '../flow/launch.ts';
import type { Effect } from '../log/effect.ts';
import { type ActiveRun, pendingLaunch } from '../log/log-index.ts';
import type { Draft, LaunchRequest } from '../log/record.ts';
import { cancelWork } from '../operator/pausing.ts';
import { askInNewIssue, askOnThread } from '../operator/questions.ts';
import { itemlessRefusal } from '../rules/intake.ts';
import { hasLabel, isRestrainingLabel, LABEL } from '../rules/labels.ts';
import { describeLevel, levelOf, reaches } from '../rules/levels.ts';
import { pauseOf } from '../rules/pause.ts';
import { mayDirect } from '../rules/roles.ts';
import { allLabels, type Situation, sameActor, threadOf, type World } from '../situation.ts';
import { markerOf } from '../text/marker.ts';
import { type Asked, labelsOf } from './result.ts';

export interface Asker {
  agent: Agent;
  run: ActiveRun;
}

export type ItemEffect = Asked<'comment' | 'label' | 'unlabel' | 'update_issue' | 'close_issue' | 'cancel' | 'launch'>;

const MAX_LAUNCH_DEPTH = 3;

export function agentRequest({ now }: World, { agent, run }: Asker, note?: string): LaunchRequest {
  return { cause: 'agent', by: agent.name, at: now, note, depth: (run.request.depth ?? 0) + 1 };
}

export function refusedEffect(item: number | null, agent: Agent, type: string, why: string, visibly = true): Draft {
  const reason = `The effect \`${type}\` of ${agent.name} was refused. ${why}`;
  const effects: Effect[] = item !== null && visibly ? [{ type: 'status_comment', item, body: reason }] : [];
  return { kind: 'run/effect_failed', issue: item, agent: agent.name, reason, effects };
}

/** The effects to perform, or why there are none. */
function writesOf(
  situation: Situation,
  { run }: Asker,
  asked: Exclude<ItemEffect, { type: 'launch' | 'cancel' }>,
): Effect[] | string {
  const { policy, self } = situation;
  const item = asked.item ?? situation.item.number;
  if (asked.type === 'comment') return [{ type: 'comment', item, body: asked.body }];
  const level = levelOf(policy, allLabels(situation));
  if (!reaches(level, 'pm-comment')) return `Here ${describeLevel(level)}.`;

  if (asked.type === 'update_issue' || asked.type === 'close_issue') {
    const ours = sameActor(situation.item.author, self);
    if (situation.item.kind !== 'issue' || item !== situation.item.number) return `#${item} is a pull request.`;
    if (!ours && run.request.cause !== 'person')
      return "An agent changes or closes a person's issue only when a maintainer ran it there.";
    if (!ours && run.item === null) return "An agent changes or closes a person's issue only in a run on that issue.";
    const marker = ours ? markerOf(situation.item.body) : undefined;
    if (asked.type === 'update_issue')
      return [{ type: 'edit_issue', item, title: asked.title, body: asked.body, ...(marker && { marker }) }];
    const why: Effect[] = asked.reason ? [{ type: 'comment', item, body: asked.reason }] : [];
    return [...why, { type: 'close', item, reason: 'not_planned' }];
  }
  const labels = labelsOf(asked);
  if (asked.type === 'label') {
    return hasLabel(labels, LABEL.repoPaused)
      ? 'Only a maintainer can pause the repository.'
      : [{ type: 'add_labels', item, labels }];
  }
  const restraint = labels.find((label) => isRestrainingLabel(policy, label));
  return restraint
    ? `Only a person can remove the label \`${restraint}\`.`
    : labels.map((label) => ({ type: 'remove_label', item, label }));
}

export function decideLaunch(
  world: World,
  situation: Situation | undefined,
  asker: Asker,
  asked: Asked<'launch'>,
): Draft[] {
  const { agent } = asker;
  const item = situation?.item.number ?? null;
  const target = findAgent(world.profile, asked.agent);
  const request = agentRequest(world, asker, asked.text);
  if (!target || pendingLaunch(world.index, target.name, item)) return [];
  if (target.kind === 'human') {
    const question = {
      type: asked.question ?? 'answer',
      text: asked.text ?? 'A maintainer is needed here.',
      from: agent.name,
    };
    const stopped = situation && question.type !== 'inform' && stoppedReason(situation);
    if (stopped) return [refusedEffect(item, agent, 'launch', stopped, false)];
    return situation ? askOnThread(situation, question) : [askInNewIssue(question)];
  }
  if ((request.depth ?? 0) > MAX_LAUNCH_DEPTH) {
    return [refusedEffect(item, agent, 'launch', `Agents may launch one another at most ${MAX_LAUNCH_DEPTH} deep.`)];
  }
  const reason = `${agent.name} launched ${target.name}.`;
  if (!situation) {
    const unauthorised = itemlessRefusal(world.policy, target, request, false);
    return [
      unauthorised
        ? refusedEffect(null, agent, 'launch', unauthorised)
        : requestDraft(target.name, null, request, reason),
    ];
  }
  const stopped = stoppedReason(situation);
  const refusal = stopped ? { reason: stopped } : launchRefusal(situation, target, request);
  if (!refusal) return requestRun(situation, target, request, reason);
  return refusalDrafts(situation, target, refusal, [
    { type: 'status_comment', item: situation.item.number, body: `${target.name} did not start. ${refusal.reason}` },
  ]);
}

export function decideEffect(situation: Situation, asker: Asker, asked: ItemEffect): Draft[] {
  const { agent } = asker;
  const { number } = situation.item;
  const pause = pauseOf(situation);
  if (pause) return [refusedEffect(number, agent, asked.type, pause, false)];
  if (asked.type === 'launch') return decideLaunch(situation, situation, asker, asked);
  if (asked.type === 'cancel') {
    const barred = situation.index.runs.find(
      (run) => run.item === number && !mayDirect(agent, 'agent:cancel', run.agent),
    );
    return barred
      ? [refusedEffect(number, agent, 'cancel', `Its scope does not cover ${barred.agent}.`)]
      : (cancelWork(situation, agent.name) ?? []);
  }
  const effects = writesOf(situation, asker, asked);
  if (typeof effects === 'string') return [refusedEffect(number, agent, asked.type, effects)];
  return [
    {
      kind: 'run/effects',
      ...threadOf(situation),
      agent: agent.name,
      reason: `${agent.name} asked for \`${asked.type}\`.`,
      effects,
    },
  ];
}
