/** Attempts limit what the agents try by themselves. What a maintainer asks to have changed is no attempt. */

import type { Comment } from '../facts.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { parseCommand } from '../operator/parse-command.ts';
import { isMaintainer, type Situation, wholeTimeline } from '../situation.ts';
import { notBefore } from '../time.ts';

/** Whether a maintainer who starts the proposer now, with these words if any, asks for changes to its open proposal. */
export function asksForChanges(situation: Situation, words: string | undefined): boolean {
  const published = situation.state.branch.accepted.at(-1);
  const lastAsked = situation.state.runs.admitted.findLast(({ detail }) => detail.assignment.request.inReview);
  if (situation.pull?.state !== 'open' || !published) return false;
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
export function restartWords(situation: Situation, usual: string): string {
  return hasNoAttemptLeft(situation) ? 'retry --reset' : usual;
}
