import {
  type Agent,
  type CapabilityName,
  type Level,
  type Profile,
  type Static,
  type TObject,
  type TProperties,
  type TUnsafe,
  Type,
} from '@open-autonomy/core';
import type { History } from '../log/history.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import type { Plans } from '../planning/planner.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { findPause } from '../shared/pause.ts';
import { allLabels, type Situation, threadFields, type World } from '../situation.ts';
import type { Write } from '../writes/write.ts';

/** An agent that asks for effects, and the run that it is bound to. */
export interface Asker {
  agent: Agent;
  run: ActiveRun;
}

/** What a rule decides on. `situation` is that of the item which the effect names, or else of the run's. */
export interface EffectFacts extends Asker {
  world: World;
  situation: Situation | undefined;
  /** What this run's earlier effects have led to. */
  earlier: History;
  /** Present for the kinds whose `needs` name them. */
  plans?: Plans | undefined;
  rival?: Situation | undefined;
}

export type Asked<Fields extends TProperties> = Static<TObject<Fields>> & { item?: number };

/** One thing that an agent can ask for in its result. */
export interface EffectKind<Fields extends TProperties = TProperties> {
  capability: CapabilityName;
  fields: Fields;
  /** The fields that this agent has a use for, if not all. With none, it is not told of the effect. */
  shownTo?(agent: Agent, profile: Profile): TProperties | undefined;
  /**
   * What the rule needs: `item` if it cannot do without one, and `plans` or `rival`, which are facts that cost
   * requests.
   */
  needs: ('item' | 'plans' | 'rival')[];
  /** Why the effect oversteps the agent's authority, or makes no sense. Such a fault refuses the whole result. */
  fault?(asked: Asked<Fields>, agent: Agent, profile: Profile): string | undefined;
  /** The rule. A refusal here costs only this effect. */
  decide(asked: Asked<Fields>, facts: EffectFacts): Draft[];
}

export function defineEffect<Fields extends TProperties>(kind: EffectKind<Fields>): EffectKind<Fields> {
  return kind;
}

export function textUpTo(maxLength: number, description?: string): TUnsafe<string> {
  return Type.Unsafe({ type: 'string', minLength: 1, maxLength, ...(description && { description }) });
}

export function refuseEffect(item: number | null, agent: Agent, type: string, why: string, visibly = true): Draft {
  const reason = `The effect \`${type}\` of ${agent.name} was refused. ${why}`;
  const effects: Write[] = item !== null && visibly ? [{ type: 'status_comment', item, body: reason }] : [];
  return { kind: 'run/effect_failed', issue: item, agent: agent.name, reason, effects };
}

/** For a rule that only writes to its item. `write` gives the writes, or why there are none. */
export function writeToItem(
  type: string,
  { agent, situation }: EffectFacts,
  needed: Level,
  write: (situation: Situation) => Write[] | string,
): Draft[] {
  if (!situation) return [];
  const { number } = situation.item;
  const pause = findPause(situation);
  if (pause) return [refuseEffect(number, agent, type, pause, false)];
  const level = resolveLevel(situation.policy, allLabels(situation));
  const effects = reaches(level, needed) ? write(situation) : `Here ${describeLevel(level)}.`;
  if (typeof effects === 'string') return [refuseEffect(number, agent, type, effects)];
  const reason = `${agent.name} asked for \`${type}\`.`;
  return [{ kind: 'run/effects', ...threadFields(situation), agent: agent.name, reason, effects }];
}
