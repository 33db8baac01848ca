import { type Agent, findAgent } from '@open-autonomy/core';
import { changeWords, restartWords } from '../admit/attempts.ts';
import { launchRefusal, requestRun } from '../admit/launch.ts';
import { isOthersFailure } from '../default-branch/health.ts';
import type { Cause, LaunchRequest } from '../log/kinds.ts';
import { type DecisionRecord, is, type Kind } from '../log/record.ts';
import { findProposer, isProposer, isReviewer } from '../shared/roles.ts';
import { isOurs, type Situation } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { bullets, codeBlock, describeCounterExample, describeFinding, paragraphs } from '../text/format.ts';
import { recordOrWait, type Step } from './step.ts';
import { type Stop, stopThread } from './stops.ts';

export function stopStep(situation: Situation, stop: Stop): Step {
  return recordOrWait(stopThread(situation, stop), stop.reason);
}

/** Requests a run. If it replaces an `earlier` request, it gets that one's note and parameters. */
export function runStep(
  situation: Situation,
  agent: Agent,
  cause: Cause,
  reason: string,
  earlier?: LaunchRequest,
): Step {
  const { note, params, inReview } = earlier ?? {};
  const request = { cause, by: situation.self.login, at: situation.now, note, params, inReview };
  const refusal = launchRefusal(situation, agent, request);
  return recordOrWait(requestRun(situation, agent, request, reason), refusal?.reason ?? reason);
}

type Failure = DecisionRecord<'ci/failed' | 'review'>;

/** What a failed check or a review found, for a comment or a prompt. */
export function describeFaults({ detail }: Failure): string {
  if ('findings' in detail) {
    const { findings, counterExample } = detail;
    return paragraphs(counterExample && describeCounterExample(counterExample), bullets(findings.map(describeFinding)));
  }
  const failed = detail.checks.filter(({ state }) => state === 'failed');
  return paragraphs(
    ...failed.map(({ name, detail: log }) => paragraphs(`Check \`${name}\` failed.`, log && codeBlock(log))),
  );
}

const REPAIRS = {
  ci: { kind: 'ci/failed', cap: 'max_ci_retries', state: 'ci-repeated-failure', what: 'The checks failed' },
  review: {
    kind: 'review/develop_retry',
    cap: 'max_review_retries',
    state: 'review-repeated-failure',
    what: 'The review asked for changes',
  },
} as const satisfies Record<string, { kind: Kind } & Record<string, string>>;

/** Sends a failure back to the proposer, unless it is a repeat or its cap is reached. */
export function repairStep(situation: Situation, cause: keyof typeof REPAIRS, failure: Failure): Step {
  const { kind, cap, state, what } = REPAIRS[cause];
  const proposer = findProposer(situation);
  const earlier = situation.state.stint.failures.filter(
    (record) => is(record, kind) && record.seq < failure.seq && !isOthersFailure(situation, record),
  );
  const max = situation.policy.autonomy[cap];
  const repeated = earlier.some((record) => record.failure_signature === failure.failure_signature);
  if (proposer && !repeated && earlier.length < max) {
    return runStep(
      situation,
      proposer,
      cause,
      `${what}, so ${proposer.name} tries again (retry ${earlier.length + 1} of ${max}).`,
    );
  }
  const reason = repeated
    ? `${what} in the same way twice, so another try is unlikely to help.`
    : `${what}, and the ${max} retries that \`autonomy.${cap}\` allows are used.`;
  return stopStep(situation, {
    state,
    reason,
    ask: `Fix it by hand, or ${advise(situation, changeWords(situation))} with a hint. To have the same change ${cause === 'ci' ? 'checked' : 'reviewed'} again, ${advise(situation, 'retry')}.`,
    more: describeFaults(failure),
    head: failure.subject.head_sha,
    signature: failure.failure_signature ?? undefined,
  });
}

/** Whether the thread cannot move on without this agent's run. */
export function isNeeded(situation: Situation, agent: Agent): boolean {
  return isProposer(agent) || (isReviewer(agent) && isOurs(situation));
}

function failureStop(
  situation: Situation,
  failure: DecisionRecord<'develop' | 'run/failed'>,
  agent: string,
): Stop | undefined {
  const { reason, detail, failure_signature: signature } = failure;
  const stop = { reason, resume: agent, signature: signature ?? undefined };
  const retry = advise(situation, is(failure, 'develop') ? restartWords(situation, 'retry') : 'retry');
  if (detail.ending === 'budget_exhausted') {
    return {
      ...stop,
      state: 'budget-exhausted',
      ask: `Split the task or raise \`budget\` in the policy, then ${retry}.`,
    };
  }
  if (detail.ending === 'cancelled') return { ...stop, state: 'cancelled', ask: `To run it again, ${retry}.` };
  // The agent's own failures and those of others are counted apart.
  const failures = situation.state.stint.endings.filter(
    (record) => record.decision === 'failed' && record.agent === agent && record.detail.blameless === detail.blameless,
  );
  if (failures.length < 2) return undefined;
  const ask =
    detail.ending === 'credential'
      ? `If it is a real credential, revoke it. Add a made-up one by hand if a test needs it, then ${retry}.`
      : `Read the run's transcript, remove the cause, then ${retry}.`;
  return { ...stop, state: 'human-required', reason: `${reason} It has now failed twice.`, ask };
}

/** Deals with a run that the thread needed and did not get. A failed run is repeated once. */
export function owedRunStep(situation: Situation): Step | undefined {
  const { state, profile } = situation;
  const isOfNeeded = (record: DecisionRecord): boolean => {
    const agent = findAgent(profile, record.agent ?? '');
    return !!agent && isNeeded(situation, agent);
  };
  const dispatches = state.stint.dispatches.filter(isOfNeeded);
  const latest = dispatches.at(-1);
  const dispatch = latest?.decision === 'refused' ? latest : undefined;
  if (dispatch?.detail.ending === 'unanswered') {
    const ask = `When the workflow can run, ${advise(situation, 'retry')}.`;
    return stopStep(situation, {
      state: 'human-required',
      reason: dispatch.reason,
      ask,
      resume: dispatch.agent ?? undefined,
    });
  }
  const heldBack = dispatch?.detail.ending === 'paused' && findAgent(profile, dispatch.agent ?? '');
  if (heldBack && dispatch.detail.request) {
    const reason = `The pause that kept ${heldBack.name} from starting has ended.`;
    return recordOrWait(requestRun(situation, heldBack, dispatch.detail.request, reason), reason);
  }
  const admitted = dispatches.findLast((record) => record.decision === 'admitted');
  const last = state.stint.endings.findLast(isOfNeeded);
  const agent = findAgent(profile, last?.agent ?? '');
  if (!last || !agent || last.seq < (admitted?.seq ?? 0)) return undefined;
  const earlier = admitted?.detail.assignment.request;
  if (last.detail.ending === 'paused')
    return runStep(
      situation,
      agent,
      'flow',
      `The last run of ${agent.name} was set aside, and is to run again.`,
      earlier,
    );
  if (last.decision !== 'failed') return undefined;
  const stop = failureStop(situation, last, agent.name);
  return stop
    ? stopStep(situation, stop)
    : runStep(situation, agent, 'failure', `${agent.name} failed, and runs once more.`, earlier);
}
