import type { ProposedChange, Waiting } from '@open-autonomy/chat';
import type { Policy } from '@open-autonomy/core';
import {
  bullets,
  describeEvidence,
  describeFinding,
  findChange,
  foldThread,
  paragraphs,
  standingVerdict,
  type ThreadState,
} from '@open-autonomy/gates';
import { openLogView, readThreads } from '@open-autonomy/runtime';
import type { RepositoryConnection } from './connection.ts';

export function describeChange(policy: Policy, state: ThreadState, pull: number, sha: string): ProposedChange {
  const review = standingVerdict(state, sha);
  const { checks } = findChange(state, sha);
  return {
    pull,
    sha,
    summary: state.proposal.completed.at(-1)?.reason ?? '',
    proof:
      checks?.decision === 'passed'
        ? describeEvidence({ state, policy }, sha, []).replaceAll('**', '')
        : (checks?.reason ?? 'It has not been checked yet.'),
    review: review
      ? paragraphs(
          `${review.decision}, risk ${review.risk}. ${review.reason}`,
          bullets(review.detail.findings.map(describeFinding)),
        )
      : 'None yet.',
  };
}

/** Lists what waits for a person. It reads only the threads that have stopped. */
export async function listWaiting({ host, log, base, urlOf }: RepositoryConnection): Promise<Waiting[]> {
  const { snapshot, index } = await openLogView(log);
  const numbers = Object.entries(index.stops).flatMap(([item, { state }]) =>
    ['needs-info', 'cancelled'].includes(state) ? [] : Number(item),
  );
  if (numbers.length === 0) return [];
  const [threads, open, { installation }] = await Promise.all([
    readThreads(snapshot, numbers),
    host.items({ state: 'open' }),
    base(),
  ]);
  const titles = new Map(open.map(({ number, title }) => [number, title]));
  return [...threads].flatMap(([item, history]): Waiting[] => {
    const state = foldThread(history);
    const [stop, title] = [state.stint.stop, titles.get(item)];
    if (!stop || title === undefined) return [];
    const { pr, subject, detail } = stop;
    const change =
      detail.awaits === 'approval' && pr && subject.head_sha
        ? describeChange(installation.policy, state, pr, subject.head_sha)
        : undefined;
    return [
      {
        key: stop.id,
        item,
        title,
        reason: stop.reason,
        next: stop.next_action ?? '',
        url: urlOf(`issues/${item}`),
        change,
      },
    ];
  });
}
