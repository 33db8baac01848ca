import { plural } from '@open-autonomy/core';
import { redBranchDrafts } from '../default-branch/health.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { Check, FileDiff } from '../facts.ts';
import { cite } from '../log/citations.ts';
import type { Proof } from '../log/kinds.ts';
import { findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { type Situation, threadFields } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { failureSignature } from '../text/failure.ts';
import { listSome, shortSha } from '../text/format.ts';
import { findHead } from '../thread/state/heads.ts';
import { standingVerdict } from '../thread/state/thread-state.ts';
import { type Stop, stopThread } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import { commentOnUntested, describeEvidence } from './proof/describe.ts';
import { CI_STATUS, REVIEW_STATUS } from './required.ts';
import { cutShortStop, unrunStop } from './unrun.ts';

/** The records of how a head's checks ended. */

/** What the job that ran `ci.commands` and `ci.jobs` has to say. */
export interface CommandsReport {
  passed: boolean;
  jobs?: Check['jobs'] | undefined;
  /** Undefined for a job that failed before any command did. */
  failure?: string | undefined;
  /** Why `failure` says nothing of the change: the commands were ended before they had a result. */
  cutShort?: 'timeout' | 'killed' | undefined;
  /** The failure of a first run, where the second passed. */
  flaky?: string | undefined;
  proof?: Proof | undefined;
  /** The tip of the default branch, if the commands fail there too. */
  base?: { sha: string; failure: string; inSetup?: boolean | undefined } | undefined;
}

function flakyDraft(situation: Situation, head: string, names: string[], log?: string): Draft {
  const reason = `${listSome(names)} failed and then passed on ${shortSha(head)}, so it is flaky.`;
  return {
    kind: 'ci/flaky',
    ...threadFields(situation),
    head,
    reason,
    signature: failureSignature('ci', [log ?? names.join()]),
    evidence: log ? [cite('log', log)] : [],
  };
}

function reviewUntested({ pull }: Situation, head: string, proof: Proof | undefined): Write[] {
  const comments = proof ? commentOnUntested(proof) : [];
  const body = `The tests do not notice ${plural(comments.length, 'part')} of ${shortSha(head)}.`;
  return pull && comments.length > 0 ? [{ type: 'review', pull: pull.number, sha: head, body, comments }] : [];
}

function nameOutcome({ jobs = [], state }: Check): string {
  const names = jobs.filter((job) => job.state === state).map(({ name }) => name);
  return names.length > 0 ? listSome(names) : '`ci.commands`';
}

export function reportCommands(
  situation: Situation,
  head: string,
  { passed, jobs = [], failure, cutShort, flaky, proof, base }: CommandsReport,
): Draft[] {
  const round = findHead(situation.state, head).round;
  if (!round || round.commands) return [];
  const stop = (why: Stop): Draft[] => (head === situation.pull?.headSha ? stopThread(situation, why) : []);
  if (!passed && failure === undefined) {
    const reason = `The checks of ${shortSha(head)} could not be run: their job was cancelled, or failed in its set-up.`;
    const ask = `Read that job's log, remove the cause, then ${advise(situation, 'retry')}.`;
    return stop({ state: 'human-required', reason, ask, head });
  }
  if (!passed && cutShort) return stop(cutShortStop(situation, head, cutShort, failure ?? ''));
  const redBase =
    base && !passed ? redBranchDrafts(situation, base.sha, { log: base.failure, inSetup: base.inSetup }) : [];
  // Keep only the jobs that the policy names. Each becomes a status, so the job that ran a proposal's code must not
  // choose the names.
  const named = Object.keys(situation.policy.ci.jobs).flatMap((name) => jobs.find((job) => job.name === name) ?? []);
  const check: Check = {
    name: CI_STATUS,
    ...(passed ? { state: 'passed' } : { state: 'failed', detail: failure ?? '' }),
    ...(named.length > 0 && { jobs: named.map(({ name, state }) => ({ name, state })) }),
  };
  const unrun = unrunStop(situation, head, [check]);
  if (unrun) return [...redBase, ...stop(unrun)];
  const about = {
    ...threadFields(situation),
    head,
    reason: `${nameOutcome(check)} ${check.state} on ${shortSha(head)}.`,
  };
  if (passed) {
    return [
      ...(flaky === undefined ? [] : [flakyDraft(situation, head, [CI_STATUS], flaky)]),
      {
        kind: 'ci/commands_passed',
        ...about,
        detail: { checks: [check], proof },
        effects: reviewUntested(situation, head, proof),
      },
    ];
  }
  return [...redBase, { kind: 'ci/commands_failed', ...about, detail: { checks: [check], baseFails: base?.sha } }];
}

/**
 * Runs the repository's failed workflows once more before an attempt is spent. We cannot start anybody else's check.
 */
export function repeatWorkflows(situation: Situation, head: string, checks: Check[]): Draft | undefined {
  const { policy, state, index, item } = situation;
  const files = checks.filter(({ state }) => state === 'failed').map(({ name }) => name);
  if (findHead(state, head).round?.repeated || !files.every((file) => policy.ci.workflows.includes(file)))
    return undefined;
  const branch = findProposal(index, item.number)?.branch ?? '';
  return {
    kind: 'ci/repeated',
    ...threadFields(situation),
    head,
    reason: `${listSome(files)} failed, and runs once more.`,
    detail: { files },
    effects: files.map((file) => ({ type: 'run_workflow', file, branch, sha: head })),
  };
}

export function flakyWorkflows(situation: Situation, head: string): Draft[] {
  const repeated = findHead(situation.state, head).round?.repeated;
  return repeated ? [flakyDraft(situation, head, repeated)] : [];
}

/** The status of a review that this head does not need, because its change has had one or is an exact revert. */
function carriedReview(situation: Situation, head: string): Write[] {
  const review = standingVerdict(situation.state, head);
  const earlier =
    review?.decision === 'pass' &&
    review.risk === 'low' &&
    review.subject.head_sha !== head &&
    `The same change passed as ${shortSha(review.subject.head_sha ?? '')}`;
  const description = earlier || (!review && findRevert(situation, head) && 'An exact revert needs no review');
  return description ? [{ type: 'commit_status', sha: head, name: REVIEW_STATUS, state: 'passed', description }] : [];
}

/** Records the verdict of a head's checks. `diff` is given when they passed. */
export function verdictDraft(
  situation: Situation,
  head: string,
  { own, required, optional }: Record<'own' | 'required' | 'optional', Check[]>,
  diff?: FileDiff[],
): Draft {
  const { pull } = situation;
  const checks = [...own, ...required];
  const failed = checks.filter(({ state }) => state === 'failed');
  const state = failed.length > 0 ? 'failed' : 'passed';
  const status = (name: string, outcome: 'passed' | 'failed' | 'skipped'): Write => ({
    type: 'commit_status',
    sha: head,
    name,
    state: outcome === 'failed' ? outcome : 'passed',
    description: outcome === 'skipped' ? 'The change touches none of its paths' : `The checks ${outcome}`,
  });
  // Mirror each dispatched job as a status of its name, since the host's rules accept the status and not the job.
  const mirrored = own
    .flatMap(({ name, state, jobs = [] }) => [
      ...jobs,
      ...(state === 'passed' || state === 'failed' ? [{ name, state }] : []),
    ])
    .filter(({ name }) => ![CI_STATUS, REVIEW_STATUS].includes(name.toLowerCase()))
    .map(({ name, state }) => status(name, state));
  const evidence: Write[] =
    diff && pull && !findRevert(situation, head)
      ? [
          {
            type: 'standing_comment',
            item: pull.number,
            name: 'evidence',
            body: describeEvidence(situation, head, diff, !situation.wording.isPlainText),
          },
        ]
      : [];
  return {
    kind: `ci/${state}`,
    ...threadFields(situation),
    head,
    reason: `${listSome(checks.filter((check) => check.state === state).map(({ name }) => name))} ${state} on ${shortSha(head)}.`,
    signature:
      failed.length > 0
        ? failureSignature(
            'ci',
            failed.map(({ name, detail }) => `${name} ${detail ?? ''}`),
          )
        : undefined,
    evidence: [...checks, ...optional].map((check) => `check:${check.name}:${check.state}`),
    next: failed.length > 0 ? 'retry' : 'review',
    detail: {
      checks: [...checks, ...optional],
      baseFails: findHead(situation.state, head).round?.commands?.detail.baseFails,
    },
    effects: [
      ...(own.length > 0 ? [...mirrored, status(CI_STATUS, state)] : []),
      ...(diff ? carriedReview(situation, head) : []),
      ...evidence,
    ],
  };
}
