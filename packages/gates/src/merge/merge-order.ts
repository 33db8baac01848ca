/** How a change that has passed the gate lands. */

import type { Pull } from '../facts.ts';
import { writeCommitBody } from '../publish/description.ts';
import type { Situation } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { mergeTrailers, plainTitle } from '../text/commit-message.ts';
import { stopStep } from '../thread/retries.ts';
import type { HeadFacts, Step } from '../thread/step.ts';

/** How often a head is put into the merge queue. Each try runs the queue's checks. */
const MAX_QUEUE_TRIES = 2;

export function droppedOutStep(situation: Situation, pull: Pull, head: string): Step | undefined {
  const { length } = situation.state.stint.queuedHeads.filter((one) => one === head);
  if (length < MAX_QUEUE_TRIES) return undefined;
  return stopStep(situation, {
    state: 'human-required',
    reason: `#${pull.number} has left the merge queue ${length} times without being merged.`,
    ask: `See why on the pull request, then ${advise(situation, 'retry')}.`,
    head,
  });
}

export function orderStep(situation: Situation, pull: Pull, head: string, { commits, rules }: HeadFacts): Step {
  if (!commits) return { do: 'read', fact: 'commits', head };
  if (!rules) return { do: 'read', fact: 'rules', head };
  const { policy } = situation;
  return {
    do: 'merge',
    order: {
      pull: pull.number,
      sha: head,
      title: `${plainTitle(pull.title)} (#${pull.number})`,
      body: writeCommitBody(situation, pull),
      trailers: mergeTrailers(situation, commits),
      // Fall back to a squash where no method is allowed. The host then refuses and says why.
      method: policy.merge.method ?? rules.methods[0] ?? 'squash',
      way: rules.hasQueue ? 'queue' : policy.merge.mode === 'native' ? 'auto' : 'now',
    },
  };
}
