import type { MergeMethod } from '@open-autonomy/core';
import type { BranchRules, Check, CodeComment, Commit, Edits, FileDiff, PathChange } from '../facts.ts';
import type { Landed } from '../log/kinds.ts';
import type { Draft } from '../log/record.ts';
import type { Steering } from '../merge/protection/protected-paths.ts';
import type { RuleName } from './rule-names.ts';

/** Facts about a pull request's head that cost a request, so they are read only when a step asks for them. */
export interface HeadFacts {
  changes?: PathChange[];
  diff?: FileDiff[];
  steering?: Steering;
  edits?: Edits;
  lineComments?: CodeComment[];
  /** Statuses and check runs. A failed one's `detail` holds the useful part of its log. */
  checks?: Check[];
  /** The runs of `ci.workflows`, each named by its file. */
  workflows?: Check[];
  /** Why the workflows in `ci.workflows` must not be run on unreviewed code, or would prove nothing. */
  exposure?: string[];
  /** The commits that the head adds to the default branch. */
  commits?: Commit[];
  /** Whether the default branch has commits that the head lacks. */
  isBehind?: boolean;
  /** The host's rules for the default branch. */
  rules?: BranchRules;
}

export interface MergeOrder {
  pull: number;
  sha: string;
  title: string;
  body: string;
  trailers: string[];
  method: MergeMethod;
  /** `auto` and `queue` leave the merge to the host, once its own requirements are met. */
  way: 'now' | 'auto' | 'queue';
}

/** The one thing to do next on a thread, with the unmet rule that asks for it. */
export type Step = Action & { rule?: RuleName };

type Action =
  | { do: 'record'; drafts: Draft[] }
  | { do: 'read'; fact: keyof HeadFacts; head: string }
  /** `idle`: nothing will change without a new event. `armed`: the host's auto-merge may stay on. */
  | { do: 'wait'; reason: string; on?: 'idle' | 'armed' | 'workflows' }
  /** Only the control job may go on from here. */
  | { do: 'handover' }
  | { do: 'update_branch'; branch: string; head: string }
  | { do: 'revert'; landed: Landed }
  | { do: 'merge'; order: MergeOrder };

export function record(...drafts: Draft[]): Step {
  return { do: 'record', drafts };
}

export function wait(reason: string): Step {
  return { do: 'wait', reason };
}

/** Records the drafts, or waits if there are none, as when the log already holds the decision. */
export function recordOrWait(drafts: Draft[], reason: string): Step {
  return drafts.length > 0 ? record(...drafts) : wait(reason);
}

export interface ChangeFacts {
  changes: PathChange[];
  diff: FileDiff[];
  steering: Steering;
}

export function waitIf(reason: string | undefined): Step | undefined {
  return reason ? wait(reason) : undefined;
}

export function recordIf(drafts: Draft[] = []): Step | undefined {
  return drafts.length > 0 ? record(...drafts) : undefined;
}
