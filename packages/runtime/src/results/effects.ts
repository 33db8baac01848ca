/** Reads the facts for each effect that an agent asked for, and records what its rule decides. */

import {
  type AskedEffect,
  type Asker,
  type Draft,
  findEffectKind,
  findProposal,
  isPlanner,
  passedOverDrafts,
  refuseEffect,
  type Situation,
  seeRoadmap,
} from '@open-autonomy/gates';
import { plansAt, roadmapAt } from '../backlog/plans.ts';
import { observeIfAny, observeThread, observeWorld, threadNumber } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';

/** A person's own pull request for the issue, found by the branch that an agent would use. */
async function observeRival(pass: Pass, { index, item, pull }: Situation): Promise<Situation | undefined> {
  if (pull || findProposal(index, item.number)) return undefined;
  const [rival] = await pass.job.host.openPulls({ branch: `agent/issue-${item.number}` });
  return rival && observeThread(pass, rival.number);
}

async function decideEffect(pass: Pass, { agent, run }: Asker, asked: AskedEffect): Promise<Draft[]> {
  const { needs, decide } = findEffectKind(asked);
  const item = asked.item ?? run.item;
  if (item !== null && !(await pass.job.host.item(item)))
    return [refuseEffect(null, agent, asked.type, `There is no issue or pull request #${item}.`)];
  const situation = item === null ? undefined : await observeThread(pass, await threadNumber(pass, item));
  return decide(asked, {
    agent,
    run,
    situation,
    world: await observeWorld(pass),
    earlier: pass.records,
    plans: needs.includes('plans') ? await plansAt(pass.job, run.base) : undefined,
    rival: needs.includes('rival') && situation ? await observeRival(pass, situation) : undefined,
  });
}

export async function decideEffects(pass: Pass, asker: Asker, effects: AskedEffect[]): Promise<void> {
  const { agent, run } = asker;
  for (const asked of effects) await pass.record(await decideEffect(pass, asker, asked));
  if (isPlanner(pass.job.installation.profile, agent))
    await pass.record(seeRoadmap(pass.index, await roadmapAt(pass.job, run.base)));
  for (const { item, input } of run.backlog ?? []) {
    if (pass.index.triaged[item]?.input === input) continue;
    await pass.record(passedOverDrafts(await observeIfAny(pass, item), agent.name, { item, input }, pass.records));
  }
}
