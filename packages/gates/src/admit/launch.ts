/** Whether an agent may run. The same rules are applied when a run is requested and when it is admitted. */

import { type Agent, findAgent } from '@open-autonomy/core';
import type { Pull } from '../facts.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { standingLabels } from '../merge/holds.ts';
import { listClaims } from '../shared/claims.ts';
import { isParkingLabel } from '../shared/labels.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { findPause } from '../shared/pause.ts';
import { findReviewer, isProposer, isReviewer } from '../shared/roles.ts';
import { allLabels, isOurs, placeLabel, type Situation, threadFields } from '../situation.ts';
import { findCentsLeft, findSpokenHold, isAuthorised } from '../split/inherited.ts';
import { advise, spellCommand } from '../text/advice.ts';
import { dollars, firstFew, oneLine } from '../text/format.ts';
import { findHead } from '../thread/state/heads.ts';
import { clearStop, type Stop, showsOurStop, stopThread } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import { asksForChanges, lacksAttempt } from './attempts.ts';
import { passesIntake, readySince } from './intake.ts';
import { findRoomWait, listTaken } from './room.ts';

export interface Refusal {
  reason: string;
  /** Set when the refusal needs a person. */
  stop?: Stop;
}

export function launchRefusal(situation: Situation, agent: Agent, request: LaunchRequest): Refusal | undefined {
  const { item, policy } = situation;
  const pause = findPause(situation);
  if (pause) return { reason: pause };
  if (!isProposer(agent) && !isReviewer(agent)) return undefined;
  if (item.state === 'closed') return { reason: `#${item.number} is closed. Reopen it first.` };
  if (situation.index.splits[item.number])
    return { reason: `#${item.number} is split, and the work is done on its parts.` };
  if ((findCentsLeft(situation, item.number) ?? 1) < 1) {
    const reason = `The parts of #${situation.parent?.item.number} have spent the ${dollars(policy.budget.max_split_usd_cents)} that \`budget.max_split_usd_cents\` allows.`;
    const ask = `Finish the work by hand, or raise it in the policy, then ${advise(situation, 'retry')}.`;
    return { reason: `${reason} ${ask}`, stop: { state: 'budget-exhausted', reason, ask, resume: agent.name } };
  }

  const level = resolveLevel(policy, allLabels(situation));
  if (!reaches(level, isProposer(agent) ? 'develop-only' : 'review-only')) {
    return { reason: `${agent.name} may not run here: ${describeLevel(level)}.` };
  }
  return isProposer(agent) ? proposerRefusal(situation, agent, request) : reviewerRefusal(situation, agent, request);
}

function reviewerRefusal(situation: Situation, agent: Agent, { cause }: LaunchRequest): Refusal | undefined {
  const { pull, state } = situation;
  if (pull?.state !== 'open') return { reason: `#${situation.item.number} has no open pull request to review.` };
  const reviewer = findReviewer(situation);
  if (isOurs(situation) && reviewer && reviewer !== agent) {
    return { reason: `This pull request is reviewed by ${spellCommand(situation, reviewer.name)}.` };
  }
  // Find out whether this head has its verdict, so that nobody can ask again and again until one suits them. A
  // maintainer who asked is owed a new one.
  const asked = state.runs.admitted.findLast(
    (record) => record.agent === agent.name && record.detail.assignment.request.cause === 'person',
  );
  const judged = (findHead(state, pull.headSha).review?.seq ?? 0) > Math.max(state.stint.after, asked?.seq ?? 0);
  if (cause !== 'person' && judged)
    return { reason: 'This commit has been reviewed. Only a maintainer can ask again.' };
  return undefined;
}

function proposerRefusal(situation: Situation, agent: Agent, request: LaunchRequest): Refusal | undefined {
  const [{ pull, policy, index, item }, { cause }] = [situation, request];
  const notOurs =
    pull &&
    !isOurs(situation) &&
    (cause === 'person'
      ? takeOverRefusal(situation, pull)
      : `#${pull.number} is not an agent's pull request, so only a maintainer can have an agent change it.`);
  if (notOurs) return { reason: notOurs };
  if (pull && pull.state !== 'open') return { reason: `#${pull.number} is already ${pull.state}.` };
  const owner = findProposal(index, item.number)?.agent;
  if (owner && owner !== agent.name)
    return { reason: `This proposal is changed by ${spellCommand(situation, owner)}.` };

  if (lacksAttempt(situation, request)) {
    const stop = attemptsStop(situation, policy.autonomy.max_develop_attempts, agent.name);
    return { reason: `${stop.reason} ${stop.ask}`, stop };
  }
  return cause === 'agent' || cause === 'trigger' ? unattendedRefusal(situation, agent) : undefined;
}

function attemptsStop(situation: Situation, max: number, agent: string): Stop {
  const { faults, runs } = situation.state.proposal;
  const last = faults.findLast(({ seq }) => seq > (runs.at(-1)?.seq ?? 0));
  return {
    state: 'budget-exhausted',
    reason: `All ${max} develop attempts are used.${last ? ` The last one: ${oneLine(last.reason, 300)}` : ''}`,
    ask: `Finish the work by hand, or ${advise(situation, 'retry --reset')} for as many attempts again. The limit is \`autonomy.max_develop_attempts\`.`,
    resume: agent,
  };
}

/** The further rules for new work that no maintainer asked for. */
function unattendedRefusal(situation: Situation, agent: Agent): Refusal | undefined {
  const { policy } = situation;
  const parked = standingLabels(situation).find(
    (label) => isParkingLabel(policy, label) && !showsOurStop(situation, label),
  );
  if (parked)
    return { reason: `The label \`${parked}\`${placeLabel(situation, parked)} keeps agents from starting work.` };
  const spoken = findSpokenHold(situation);
  if (spoken) return { reason: spoken };
  const claims = listClaims(situation);
  if (claims.length > 0)
    return {
      reason: `This is left to the people who work on it: ${firstFew(claims)}. A maintainer can still ${advise(situation, agent.name)}.`,
    };
  const { parent } = situation;
  if (parent ? readySince(situation) || isAuthorised(parent) : passesIntake(situation)) return undefined;
  if (parent)
    return { reason: `It is a part of #${parent.item.number}, which no maintainer has authorised. See there.` };
  return {
    reason: `\`autonomy.intake\` does not let work start on this issue by itself. A maintainer can label it \`ready\` or ${advise(situation, agent.name)}.`,
  };
}

/** Why work that no person asked for has to wait. */
export function stoppedReason(situation: Situation): string | undefined {
  const stop = situation.state.stint.stop;
  return stop && `#${situation.item.number} is stopped (\`${stop.decision}\`) until a person restarts it.`;
}

export function refusalDrafts(situation: Situation, agent: Agent, refusal: Refusal, effects: Write[] = []): Draft[] {
  const last = situation.state.runs.last;
  const repeated = last?.decision === 'refused' && last.reason === refusal.reason;
  const refused: Draft = {
    kind: 'dispatch/refused',
    ...threadFields(situation),
    agent: agent.name,
    reason: refusal.reason,
    effects,
  };
  return [...(repeated ? [] : [refused]), ...(refusal.stop ? stopThread(situation, refusal.stop) : [])];
}

export function requestDraft(agent: string, item: number | null, request: LaunchRequest, reason: string): Draft {
  return {
    kind: 'dispatch/requested',
    issue: item,
    agent,
    reason,
    next: agent,
    detail: { request },
    effects: [{ type: 'launch', agent, item }],
  };
}

/** Requests a run, or records why there will be none. */
export function requestRun(situation: Situation, agent: Agent, request: LaunchRequest, reason: string): Draft[] {
  const refusal = launchRefusal(situation, agent, request);
  if (refusal) return refusalDrafts(situation, agent, refusal);
  const { index, item, pull } = situation;
  const others = listTaken(index).filter((slot) => slot.item !== item.number);
  // Queue the run here if there is no room, rather than start a job that could only say so.
  const wait = !pull && findRoomWait(situation, { agent: agent.name, item: item.number }, others);
  const requested = { ...requestDraft(agent.name, item.number, request, reason), pr: pull?.number };
  if (!wait) return [requested];
  const queued = `${agent.name} is queued. ${wait}`;
  const effects: Write[] = [{ type: 'status_comment', item: item.number, body: queued }];
  return [
    { ...requested, effects: [] },
    { kind: 'dispatch/queued', issue: item.number, agent: agent.name, reason: queued, detail: { request }, effects },
  ];
}

/** Lifts a stop on a person's word, and hands the work back to the agent that was stopped. */
export function liftStop(situation: Situation, by: string, reason: string, note?: string): Draft[] | Refusal {
  const agent = findAgent(situation.profile, situation.state.stint.stop?.detail.resume ?? '');
  const cleared = clearStop(situation, by, reason);
  // With no agent to resume and no proposal to go on with, only the triager can move the issue.
  const { index, item, parent } = situation;
  if (!agent)
    return findProposal(index, item.number) || index.splits[item.number] || parent
      ? cleared
      : cleared.map((draft) => (draft.kind === 'control/cleared' ? { ...draft, detail: { retriage: true } } : draft));
  const { stint, runs } = situation.state;
  const asked = stint.stop?.detail.askedBy && runs.admitted.at(-1)?.detail.assignment.request;
  const inReview = asked ? asked.inReview : (isProposer(agent) && asksForChanges(situation, note)) || undefined;
  const request: LaunchRequest = { cause: 'person', by, at: situation.now, note, inReview };
  return launchRefusal(situation, agent, request) ?? [...cleared, ...requestRun(situation, agent, request, reason)];
}

function takeOverRefusal({ baseBranch }: Situation, pull: Pull): string | undefined {
  if (pull.baseBranch !== baseBranch)
    return `#${pull.number} is not for \`${baseBranch}\`, and agents work only on what is.`;
  return undefined;
}
