import type { Agent } from '@open-autonomy/core';
import { requestDraft } from '../admit/launch.ts';
import { findProposal, pendingLaunch } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { isTriager } from '../shared/roles.ts';
import type { Situation, World } from '../situation.ts';
import { needsNoTriage, screenIssue } from './selection.ts';

/** Starts the triager when an issue needs it. One run takes all that wait, so a burst of issues shares a few runs. */

/**
 * The triager, if an event may start it. Undefined when only its schedule starts it, or a run of it is about to start
 * anyway.
 */
export function findIdleTriager({ profile, policy, index, repoPause }: World): Agent | undefined {
  const triager = profile.agents.find((agent) => isTriager(profile, agent));
  return triager && policy.autonomy.triage_on === 'events' && !repoPause && !pendingLaunch(index, triager.name, null)
    ? triager
    : undefined;
}

export function triageRequest({ self, now }: World, triager: Agent, reason: string): Draft {
  return requestDraft(triager.name, null, { cause: 'trigger', by: self.login, at: now }, reason);
}

/** What an event on one issue leads to. A remark on work that is under way holds its merge, and is no case for triage. */
export function triageOnEvent(situation: Situation): Draft[] {
  const { item, index, state } = situation;
  const triager = findIdleTriager(situation);
  const isBusy =
    [...index.runs, ...index.launches].some((run) => run.item === item.number) ||
    (findProposal(index, item.number) && !state.stint.stop);
  if (!triager || item.kind !== 'issue' || item.state === 'closed' || needsNoTriage(situation, item) || isBusy)
    return [];
  const screened = screenIssue(situation, triager.name, []);
  if ('drafts' in screened) return screened.drafts;
  const isInHand = index.runs.some(({ backlog }) =>
    backlog?.some((seen) => seen.item === item.number && seen.input === screened.input),
  );
  return isInHand ? [] : [triageRequest(situation, triager, `#${item.number} needs triage.`)];
}
