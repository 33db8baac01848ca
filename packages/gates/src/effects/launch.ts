import { described, findAgent, oneOf, optional } from '@open-autonomy/core';
import { itemlessRefusal } from '../admit/intake.ts';
import { launchRefusal, refusalDrafts, requestDraft, requestRun, stoppedReason } from '../admit/launch.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { pendingLaunch } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { askInNewIssue, askOnThread } from '../operator/questions.ts';
import { findPause } from '../shared/pause.ts';
import { mayDirect } from '../shared/roles.ts';
import { QUESTION_TYPES } from '../writes/write.ts';
import { type Asked, defineEffect, type EffectFacts, refuseEffect, textUpTo } from './effect-kind.ts';

const MAX_LAUNCH_DEPTH = 3;

const fields = {
  agent: textUpTo(100),
  ...optional({
    question: described('Only when the actor is a person.', oneOf(...QUESTION_TYPES)),
    text: textUpTo(4000),
  }),
};

export function agentRequest({ world, agent, run }: EffectFacts, note?: string): LaunchRequest {
  return { cause: 'agent', by: agent.name, at: world.now, note, depth: (run.request.depth ?? 0) + 1 };
}

function decideLaunch(asked: Asked<typeof fields>, facts: EffectFacts): Draft[] {
  const { world, situation, agent } = facts;
  const item = situation?.item.number ?? null;
  const pause = situation && findPause(situation);
  if (pause) return [refuseEffect(item, agent, 'launch', pause, false)];
  const target = findAgent(world.profile, asked.agent);
  const request = agentRequest(facts, asked.text);
  if (!target || pendingLaunch(world.index, target.name, item)) return [];
  if (target.kind === 'human') {
    const question = {
      type: asked.question ?? 'answer',
      text: asked.text ?? 'A maintainer is needed here.',
      from: agent.name,
    };
    const stopped = situation && question.type !== 'inform' && stoppedReason(situation);
    if (stopped) return [refuseEffect(item, agent, 'launch', stopped, false)];
    return situation ? askOnThread(situation, question) : [askInNewIssue(question)];
  }
  if ((request.depth ?? 0) > MAX_LAUNCH_DEPTH) {
    return [refuseEffect(item, agent, 'launch', `Agents may launch one another at most ${MAX_LAUNCH_DEPTH} deep.`)];
  }
  const reason = `${agent.name} launched ${target.name}.`;
  if (!situation) {
    const unauthorised = itemlessRefusal(world.policy, target, request, false);
    return [
      unauthorised
        ? refuseEffect(null, agent, 'launch', unauthorised)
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

export const launchEffect = defineEffect({
  capability: 'agent:launch',
  fields,
  needs: [],
  fault(asked, agent, profile) {
    if (!findAgent(profile, asked.agent)) return `The profile has no actor named \`${asked.agent}\`.`;
    if (mayDirect(agent, 'agent:launch', asked.agent)) return undefined;
    return `The scope of \`agent:launch\` does not let ${agent.name} launch ${asked.agent}.`;
  },
  decide: decideLaunch,
});
