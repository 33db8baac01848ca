import type { Agent, Installation, Policy } from '@open-autonomy/core';
import { findFileKind } from '../checks/proof/file-kinds.ts';
import type { Actor } from '../facts.ts';
import type { Proof } from '../log/kinds.ts';
import { emptyIndex } from '../log/log-index.ts';
import { type Concern, listConcerns } from '../merge/concerns.ts';
import { publishRefusal } from '../publish/paths.ts';
import { NO_TIMELINE, type Situation } from '../situation.ts';
import { COMMENT_WORDING } from '../text/advice.ts';
import { listSome } from '../text/format.ts';
import { foldThread } from '../thread/state/thread-state.ts';
import type { ChangeFacts } from '../thread/step.ts';

/** What the gates would make of a commit, had an agent proposed it for a maintainer's issue and passed its review. */

export interface PastChange extends ChangeFacts {
  subject: string;
  /** Undefined where the checks were not asked for. */
  trial: Proof | 'failed' | 'not run' | undefined;
}

export interface PastOutcome {
  outcome: 'merge' | 'person' | 'refused';
  concerns: { kind: Concern['kind'] | 'not-allowed' | 'failed' | 'not-run'; reason: string }[];
}

const SELF: Actor = { login: 'open-autonomy[bot]', bot: true };
/**
 * The best proof that a run of the checks could give, for a backtest that runs none. A test that only moved is not in
 * the diff under its old name.
 */
function assumeProof(policy: Policy, { changes, diff }: ChangeFacts): Proof {
  const removed = changes.filter(
    ({ path, kind }) =>
      kind === 'deleted' && findFileKind(policy, path) === 'test' && diff.some((file) => file.path === path),
  );
  const weakened = removed.length > 0 ? [`It removes the test ${listSome(removed.map(({ path }) => path))}.`] : [];
  return { oldTests: 'pass', newTests: 'fail', touchesTests: true, weakened };
}

export function judgePastChange(
  installation: Installation,
  developer: Agent,
  { subject, trial, ...facts }: PastChange,
): PastOutcome {
  const policy: Policy = { ...installation.policy, autonomy: { ...installation.policy.autonomy, level: 'auto-merge' } };
  const refusal = publishRefusal({ ...installation, policy }, developer, [], facts.changes);
  if (refusal) return { outcome: 'refused', concerns: [{ kind: 'not-allowed', reason: refusal }] };
  if (trial === 'failed')
    return { outcome: 'refused', concerns: [{ kind: 'failed', reason: 'It fails its own checks.' }] };
  if (trial === 'not run')
    return { outcome: 'person', concerns: [{ kind: 'not-run', reason: 'Its checks could not be run.' }] };
  const now = new Date(0).toISOString();
  const situation: Situation = {
    ...installation,
    policy,
    now,
    self: SELF,
    wording: COMMENT_WORDING,
    baseBranch: '',
    index: emptyIndex(),
    repoPause: undefined,
    history: [],
    state: foldThread([]),
    item: {
      number: 1,
      kind: 'issue',
      title: subject,
      body: '',
      state: 'open',
      author: SELF,
      labels: [],
      commentCount: 0,
      createdAt: now,
      updatedAt: now,
    },
    timeline: NO_TIMELINE,
    pull: undefined,
    pullTimeline: NO_TIMELINE,
    writers: new Set(),
    admins: new Set(),
    crowded: false,
  };
  const concerns = listConcerns(situation, facts, trial ?? assumeProof(policy, facts));
  return { outcome: concerns.length > 0 ? 'person' : 'merge', concerns };
}
