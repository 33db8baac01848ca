import { findAgent } from '@open-autonomy/core';
import { pendingLaunch, toRequest } from '../log/log-index.ts';
import { mayDirect } from '../shared/roles.ts';
import { defineEffect, refuseEffect, textUpTo } from './effect-kind.ts';

/** Gives other instructions to a run that an agent asked for, and that has not begun. */
export const updateLaunchEffect = defineEffect({
  capability: 'agent:update',
  fields: { agent: textUpTo(100), text: textUpTo(4000) },
  needs: [],
  fault: (asked, agent) =>
    mayDirect(agent, 'agent:update', asked.agent)
      ? undefined
      : `The scope of \`agent:update\` does not cover ${asked.agent}.`,
  decide(asked, { world, situation, agent }) {
    const item = situation?.item.number ?? null;
    const target = findAgent(world.profile, asked.agent)?.name ?? '';
    const launch = pendingLaunch(world.index, target, item);
    // What a person asked for stays as they wrote it.
    if (launch?.state !== 'queued' || launch.cause !== 'agent')
      return [
        refuseEffect(item, agent, 'update_launch', `No run of ${asked.agent} that an agent asked for is queued here.`),
      ];
    const request = { ...toRequest(launch), by: agent.name, note: asked.text };
    return [
      {
        kind: 'dispatch/queued',
        issue: item,
        agent: target,
        reason: `${agent.name} changed what ${target} will be told.`,
        detail: { request },
      },
    ];
  },
});
