import { launchRefusal, requestRun } from '../admit/launch.ts';
import type { CodeComment, Review } from '../facts.ts';
import { cite } from '../log/citations.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { standingReviews } from '../merge/approvals.ts';
import type { AgentResult } from '../results/result.ts';
import { findProposer } from '../shared/roles.ts';
import { isMaintainer, isTrusted, type Situation, sameActor, threadFields } from '../situation.ts';
import { oneLine, paragraphs, shortSha } from '../text/format.ts';
import { proposerRuns } from '../thread/state/runs.ts';
import { clearStop } from '../thread/stops.ts';
import { notBefore } from '../time.ts';
import type { Write } from '../writes/write.ts';
import { isHandled } from './order.ts';
import { parseCommand } from './parse-command.ts';
import { reviewAsComment } from './review-comments.ts';

/** A maintainer's review is an instruction. */

/** The most threads that one run replies in. Each reply costs a request. */
const MAX_REPLIES = 30;

function listObjections(situation: Situation): Review[] {
  return standingReviews(situation).filter(
    ({ state, author }) => state === 'changes_requested' && isMaintainer(situation, author),
  );
}

/** "Request changes" starts the proposer, unless the review holds a command of its own or a maintainer has started it since. */
export function requestedChangesDrafts(situation: Situation): Draft[] {
  const { state, pull, now } = situation;
  const proposer = findProposer(situation);
  const asked = proposerRuns(state).findLast(({ detail }) => detail.assignment.request.cause === 'person');
  const open = listObjections(situation)
    .filter(({ body, at }) => !parseCommand(body) && !(asked && !notBefore(at, asked.created_at)))
    .map((review) => reviewAsComment(review, pull?.number ?? 0))
    .filter((comment) => !isHandled(state, comment));
  const by = open[0]?.author.login;
  if (!by || !proposer) return [];
  const request: LaunchRequest = { cause: 'person', by, at: now, inReview: true };
  const reason = `${by} requested changes, and ${proposer.name} makes them.`;
  const refusal = launchRefusal(situation, proposer, request);
  const seen = { ...threadFields(situation), actor: by, evidence: open.map(({ id }) => cite('comment', id)) };
  if (refusal)
    return [
      { kind: 'control/refused', ...seen, reason: `${proposer.name} does not act on the review. ${refusal.reason}` },
    ];
  return [
    { kind: 'control/accepted', ...seen, reason },
    ...clearStop(situation, by, reason),
    ...requestRun(situation, proposer, request, reason),
  ];
}

/** Whether a run was started for what a maintainer or a review bot has said, and so owes them answers. */
export function owesReplies({ self }: Situation, { request: { cause, by } }: ActiveRun): boolean {
  return cause === 'person' || (cause === 'review' && !sameActor({ login: by }, self));
}

/** The threads in which a maintainer had the last word before `time`, each with its comments. */
export function openThreads(
  situation: Situation,
  comments: readonly CodeComment[],
  time: string,
): Map<string, CodeComment[]> {
  const threads = new Map<string, CodeComment[]>();
  for (const comment of comments)
    threads.set(comment.replyTo ?? comment.id, [...(threads.get(comment.replyTo ?? comment.id) ?? []), comment]);
  const isOpen = (thread: CodeComment[]): boolean => {
    const last = thread.findLast(({ author }) => isTrusted(situation, author) || sameActor(author, situation.self));
    return !!last && !sameActor(last.author, situation.self) && notBefore(time, last.createdAt);
  };
  return new Map([...threads].filter(([, thread]) => isOpen(thread)));
}

/** Every open thread gets an answer, and whoever requested changes is asked to look again. `pushed` is the new head. */
export function answerReviews(
  situation: Situation,
  run: ActiveRun,
  result: AgentResult,
  pushed: string | null,
  comments: readonly CodeComment[],
): Draft[] {
  const { agent, pr: pull, startedAt } = run;
  if (pull === null || !run.proposal || run.proposal.onlySuggests) return [];
  const outcome = pushed ? `${agent} pushed ${shortSha(pushed)}.` : `${agent} pushed no change.`;
  const replies = [...openThreads(situation, comments, startedAt)]
    .slice(0, MAX_REPLIES)
    .map(([thread, said]): Write => {
      const reply = result.replies?.find(({ comment }) => said.some(({ id }) => id === comment))?.body;
      return {
        type: 'reply',
        pull,
        thread,
        body: paragraphs(
          reply ?? `It gave no answer to this comment. Of its work as a whole it says: ${oneLine(result.summary, 500)}`,
          outcome,
        ),
      };
    });
  const logins = listObjections(situation).map(({ author }) => author.login);
  const effects: Write[] = [
    ...replies,
    ...(pushed && logins.length > 0 ? [{ type: 'request_review' as const, pull, logins }] : []),
  ];
  return effects.length > 0
    ? [{ kind: 'run/effects', ...threadFields(situation), agent, reason: `${agent} answers the review.`, effects }]
    : [];
}
