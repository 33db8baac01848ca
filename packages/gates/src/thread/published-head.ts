import { restartWords } from '../admit/attempts.ts';
import type { Pull } from '../facts.ts';
import type { Draft } from '../log/record.ts';
import { type Situation, threadFields } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import { shortSha } from '../text/format.ts';
import { minutesBetween } from '../time.ts';
import { lastPublication } from './state/proposal.ts';
import { stopThread } from './stops.ts';

/** How long the host may go on showing a pull request's old head after a push. */
const HEAD_LAG_MINUTES = 5;

/** The head that we published, unless somebody has pushed another. */
export function publishedHead({ state, now }: Situation, pull: Pull): string | undefined {
  const published = lastPublication(state);
  const head = published?.subject.head_sha;
  if (!published || !head) return undefined;
  const lagging =
    'previous' in published.detail &&
    pull.headSha === published.detail.previous &&
    minutesBetween(published.created_at, now) < HEAD_LAG_MINUTES;
  return pull.headSha === head || lagging ? head : undefined;
}

export function refuseHead(situation: Situation, pull: Pull): Draft[] {
  const head = pull.headSha;
  const published = lastPublication(situation.state)?.subject.head_sha ?? '';
  const reason = `The head of #${pull.number} changed from ${shortSha(published)} to ${shortSha(head)}, which no agent published. No earlier check or review counts for it.`;
  // The push may have overtaken a change that was asked for, which is still owed.
  const isOvertaken = situation.state.branch.last?.decision === 'rejected';
  const resume = isOvertaken ? situation.state.stint.stop?.detail.resume : undefined;
  const wish = resume ? `${resume} make its change again on the new head` : 'the new head checked and reviewed';
  const ask = `${instruct(situation, resume ? restartWords(situation, 'retry') : 'retry')} to have ${wish}, or merge it by hand.`;
  return [
    {
      kind: 'merge_gate/refused',
      ...threadFields(situation),
      head,
      reason,
      evidence: [`published:${published}`, `head:${head}`],
    },
    ...stopThread(situation, { state: 'human-required', reason, ask, head, awaits: 'adoption', resume }),
  ];
}
