import { cancelWork } from '../admit/cancel.ts';
import { findPause } from '../shared/pause.ts';
import { mayDirect } from '../shared/roles.ts';
import { defineEffect, refuseEffect } from './effect-kind.ts';

export const cancelEffect = defineEffect({
  capability: 'agent:cancel',
  fields: {},
  needs: ['item'],
  decide(_asked, { agent, situation }) {
    if (!situation) return [];
    const { number } = situation.item;
    const pause = findPause(situation);
    if (pause) return [refuseEffect(number, agent, 'cancel', pause, false)];
    const barred = situation.index.runs.find(
      (run) => run.item === number && !mayDirect(agent, 'agent:cancel', run.agent),
    );
    if (barred) return [refuseEffect(number, agent, 'cancel', `Its scope does not cover ${barred.agent}.`)];
    return cancelWork(situation, agent.name) ?? [];
  },
});
