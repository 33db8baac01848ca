/** Attempts limit what the agents try by themselves. What a maintainer asks to have changed is no attempt. */

import type { Comment } from '../facts.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { parseCommand } from '../operator/parse-command.ts';
import { developerName } from '../shared/roles.ts';
import { isMaintainer, type Situation, wholeTimeline } from '../situation.ts';
import { findHead } from '../thread/state/heads.ts';
import { notBefore } from '../time.ts';

/** Whether a maintainer who starts the proposer now, with these words if any, asks for changes. A hint for failed checks is another try. */
export function asksForChanges(situation: Situation, words: string | undefined): boolean {
  const published = situation.state.branch.accepted.at(-1);
  const lastAsked = situation.state.runs.admitted.findLast(({ detail }) => detail.assignment.request.inReview);
  const { pull, state } = situation;
  if (pull?.state !== 'open' || !published || findHead(state, pull.headSha).checks?.decision === 'failed') return false;
  const isNewRemark = ({ author, body, createdAt }: Comment): boolean =>
    isMaintainer(situation, author) &&
    !parseCommand(body) &&
    [published, lastAsked].every((record) => !record || notBefore(createdAt, record.created_at));
  return !!words || wholeTimeline(situation).comments.some(isNewRemark);
}

export function hasNoAttemptLeft({ state, policy }: Situation): boolean {
  return state.runs.attemptsUsed >= policy.autonomy.max_develop_attempts;
}

export function lacksAttempt(situation: Situation, { inReview }: LaunchRequest): boolean {
  return !inReview && hasNoAttemptLeft(situation);
}

/** The command that has the proposer run again: `usual`, unless that would be refused for lack of an attempt. */
export function restartWords(situation: Situation, usual: string = developerName(situation)): string {
  return hasNoAttemptLeft(situation) ? `${usual === 'resume' ? 'retry' : usual} --reset` : usual;
}

/** The command to advise when a maintainer is to tell the proposer what should be different. */
export function changeWords(situation: Situation): string {
  return asksForChanges(situation, 'words') ? developerName(situation) : restartWords(situation);
}

/** The situation with no attempts used, so that a reset counts before it is on record. */
export function withAttemptsReset(situation: Situation): Situation {
  const { state } = situation;
  return { ...situation, state: { ...state, runs: { ...state.runs, attemptsUsed: 0 } } };
}

export function attemptGivenBack({ item, pr, agent, attempt, run }: ActiveRun, why: string): Draft[] {
  const reason = `${why}, so the attempt does not count.`;
  return attempt
    ? [{ kind: 'dispatch/released', issue: item, pr, agent, attempt, reason, evidence: [`run:${run.id}`] }]
    : [];
}
