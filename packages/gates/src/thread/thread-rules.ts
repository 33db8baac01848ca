import { revertStep } from '../default-branch/revert.ts';
import type { Pull } from '../facts.ts';
import { findProposal, pendingWrites } from '../log/log-index.ts';
import { closeAbandoned, closeMerged, withdrawalDrafts } from '../merge/closing.ts';
import { leaveLine } from '../merge/newest-base.ts';
import { botFindingsStep } from '../operator/bot-findings.ts';
import { requestedChangesDrafts } from '../operator/reviews.ts';
import { adoptionStep, releaseDraft } from '../others/take-over.ts';
import { findPause } from '../shared/pause.ts';
import { isTheirs, type Situation } from '../situation.ts';
import { findPart } from '../split/splits.ts';
import { closedParentStep, parentStep, partStep, reopenedPartStep } from '../split/steps.ts';
import { isPublishing } from '../writes/outbox.ts';
import { lateChecksStep, liftingStep } from './lifting.ts';
import { refuseHead } from './published-head.ts';
import { owedRunStep } from './retries.ts';
import type { Rule } from './rule.ts';
import { lastPublication } from './state/proposal.ts';
import { type HeadFacts, record, recordIf, recordOrWait, type Step, wait, waitIf } from './step.ts';

/** `ours` is its pull request if the agents have it, and `head` that one's head unless somebody has pushed another. */
export interface ThreadContext {
  situation: Situation;
  facts: HeadFacts;
  ours: Pull | undefined;
  head: string | undefined;
}

/** Lets a thread wait. It is idle unless it has an open proposal, which keeps the sweep looking. */
function rest({ index, item }: Situation, reason: string): Step {
  return findProposal(index, item.number) ? wait(reason) : { do: 'wait', reason, on: 'idle' };
}

function closedItemStep({ situation, ours }: ThreadContext): Step | undefined {
  const { index, item, state } = situation;
  if (item.state !== 'closed') return undefined;
  const reason = `#${item.number} is closed.`;
  if (ours && item.kind === 'issue') return recordOrWait(withdrawalDrafts(situation, ours), reason);
  const proposal = findProposal(index, item.number);
  const detail = proposal ? { branch: proposal.branch } : {};
  return !ours && (state.stint.stop || proposal || findPart(index, item.number)?.part.state === 'open')
    ? record({ kind: 'close/closed', issue: item.number, reason, detail })
    : rest(situation, reason);
}

function takenBackStep({ situation, ours, head }: ThreadContext): Step | undefined {
  if (!ours || head || !isTheirs(situation)) return undefined;
  return record(releaseDraft(situation, ours, `#${ours.number} has a new head from its author, and is theirs again.`));
}

function foreignHeadStep({ situation, ours, head }: ThreadContext): Step | undefined {
  const { stop } = situation.state.stint;
  const isKnown = stop?.detail.awaits === 'adoption' && stop.subject.head_sha === ours?.headSha;
  return ours && !head && !isKnown ? record(...refuseHead(situation, ours)) : undefined;
}

function stoppedStep({ situation, facts }: ThreadContext): Step | undefined {
  const { stop } = situation.state.stint;
  if (!stop) return undefined;
  return (
    liftingStep(situation, stop) ??
    lateChecksStep(situation, stop, facts) ??
    rest(situation, `Stopped: \`${stop.decision}\`. ${stop.reason} ${stop.next_action}`)
  );
}

function noPullStep({ situation, head }: ThreadContext): Step | undefined {
  const { index, item, state } = situation;
  if (head) return undefined;
  const reopening = findProposal(index, item.number)?.pr === null ? reopeningStep(situation) : undefined;
  return reopening ?? rest(situation, state.last?.reason ?? 'No agent has worked on this.');
}

function busyReason({ index, item, state }: Situation): string | undefined {
  const run = index.runs.find((active) => active.item === item.number);
  if (run) return state.runs.admitted.find(({ id }) => id === run.admission)?.reason ?? `${run.agent} is at work.`;
  const launch = index.launches.find((pending) => pending.item === item.number);
  if (launch?.state === 'queued') return state.runs.queued?.reason;
  if (launch) return `${launch.agent} is about to start. ${state.runs.requested.at(-1)?.reason ?? ''}`;
  if (pendingWrites(index).some((write) => write.type === 'reopen' && write.item === item.number))
    return `#${item.number} is being reopened.`;
  return isPublishing(index, item.number) ? 'A change is being published.' : undefined;
}

/** Tries again to open the pull request of a pushed branch, once a person has removed the cause of its refusal. */
function reopeningStep(situation: Situation): Step | undefined {
  const accepted = lastPublication(situation.state);
  const effects = accepted?.effects.filter(({ type }) => type === 'open_pull') ?? [];
  if (!accepted || effects.length === 0) return undefined;
  const reason = 'The change is on its branch, and its pull request is tried again.';
  return record({
    kind: 'publish/reopening',
    issue: situation.item.number,
    agent: accepted.agent,
    head: accepted.subject.head_sha,
    reason,
    effects,
  });
}

/** What has already happened on the host is recorded first, even during a pause. Nothing after `not-paused` is. */
export const THREAD_RULES: Rule<ThreadContext>[] = [
  { name: 'keeps-its-turn', check: ({ situation }) => leaveLine(situation) },
  {
    name: 'merge-recorded',
    check: ({ situation, ours }) => (ours?.state === 'merged' ? record(...closeMerged(situation, ours)) : undefined),
  },
  { name: 'no-run-under-way', check: ({ situation }) => waitIf(busyReason(situation)) },
  { name: 'no-revert-due', check: ({ situation }) => revertStep(situation) },
  {
    name: 'pull-request-open',
    check: ({ situation, ours }) => (ours?.state === 'closed' ? record(...closeAbandoned(situation, ours)) : undefined),
  },
  {
    name: 'item-open',
    check: (it) => closedParentStep(it.situation) ?? closedItemStep(it) ?? reopenedPartStep(it.situation),
  },
  { name: 'not-paused', check: ({ situation }) => waitIf(findPause(situation)) },
  { name: 'update-taken-up', check: ({ situation }) => adoptionStep(situation) },
  { name: 'not-taken-back', check: takenBackStep },
  // A request for changes lifts a stop, so it comes before the stop is looked at.
  {
    name: 'requested-changes-begun',
    check: ({ situation, ours }) => ours && recordIf(requestedChangesDrafts(situation)),
  },
  {
    name: 'bot-findings-begun',
    check: ({ situation, head, facts }) => (head ? botFindingsStep(situation, head, facts) : undefined),
  },
  { name: 'head-is-ours', check: foreignHeadStep },
  { name: 'not-stopped', check: stoppedStep },
  { name: 'parts-merged', check: ({ situation }) => parentStep(situation) },
  { name: 'no-run-owed', check: ({ situation }) => owedRunStep(situation) },
  { name: 'part-begun', check: ({ situation }) => partStep(situation) },
  { name: 'has-pull-request', check: noPullStep },
];
