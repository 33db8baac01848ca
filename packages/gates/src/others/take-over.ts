import type { Agent } from '@open-autonomy/core';
import { launchRefusal } from '../admit/launch.ts';
import { runsOwnChecks } from '../checks/required.ts';
import type { Pull } from '../facts.ts';
import type { Draft } from '../log/record.ts';
import { findProposer } from '../shared/roles.ts';
import { isOurs, isTheirs, type Situation, threadFields } from '../situation.ts';
import { findHead } from '../thread/state/heads.ts';
import { type HeadFacts, record, type Step } from '../thread/step.ts';
import { unlabelStop } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import { isBotsUpdate, judgeUpdate } from './updates.ts';

/** Mending a pull request that somebody else opened. Commits are added to their branch, and nothing of theirs is rewritten. */

/** Adopts somebody else's pull request, unless it is in the agents' hands already or comes from a fork. */
export function takeOverDrafts(situation: Situation, agent: Agent, reason: string): Draft[] {
  const { pull } = situation;
  if (!pull || pull.fromFork || isOurs(situation)) return [];
  return [
    {
      kind: 'publish/adopted',
      ...threadFields(situation),
      head: pull.headSha,
      agent: agent.name,
      reason,
      detail: { branch: pull.branch },
    },
  ];
}

/** Each head of a listed bot's pull request is checked once, to see whether it needs repair. */
export function adoptionStep(situation: Situation): Step | undefined {
  const { pull, policy, state, self, now } = situation;
  const developer = findProposer(situation);
  if (pull?.state !== 'open' || !developer || isOurs(situation) || !isBotsUpdate(situation, pull)) return undefined;
  const isNew = !findHead(state, pull.headSha).wasAdopted;
  const mayWork = !launchRefusal(situation, developer, { cause: 'person', by: self.login, at: now });
  if (!isNew || !mayWork || !runsOwnChecks(policy)) return undefined;
  return record(
    ...takeOverDrafts(
      situation,
      developer,
      `${pull.author.login} is in \`autonomy.adopt_from\`, so its update is checked.`,
    ),
  );
}

export function releaseDraft(situation: Situation, pull: Pull, reason: string): Draft {
  const stop = situation.state.stint.stop;
  return {
    kind: 'close/released',
    ...threadFields(situation),
    head: pull.headSha,
    reason,
    detail: { branch: pull.branch },
    effects: stop ? unlabelStop(situation, stop) : [],
  };
}

/** Hands back an update that passes the checks as it came, unless the policy would merge it. */
export function soundUpdateStep(situation: Situation, pull: Pull, head: string, { diff }: HeadFacts): Step | undefined {
  if (!isTheirs(situation) || situation.state.proposal.runs.length > 0) return undefined;
  if (!diff) return { do: 'read', fact: 'diff', head };
  const { freed, obstacle } = judgeUpdate(situation, diff);
  if (freed.length > 0) return undefined;
  const reason = `#${pull.number} passes the checks, and is left to its maintainers. ${obstacle ?? ''}`.trim();
  const released = releaseDraft(situation, pull, reason);
  const told: Write[] = obstacle ? [{ type: 'standing_comment', name: 'update', item: pull.number, body: reason }] : [];
  return record({ ...released, effects: [...(released.effects ?? []), ...told] });
}
