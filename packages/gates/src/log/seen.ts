/** Records of what was looked at and needed nothing more, so that the work is not done again. */

import type { Roadmap } from '../planning/roadmap.ts';
import { digest } from '../text/digest.ts';
import { shortSha } from '../text/format.ts';
import type { SeenIssue } from './kinds.ts';
import type { LogIndex } from './log-index.ts';
import type { Draft } from './record.ts';

export function seeIssues(issues: SeenIssue[], gone: number[] = []): Draft[] {
  if (issues.length + gone.length === 0) return [];
  const reason = `${issues.length} issue(s) need no triage until they change, and ${gone.length} are no longer open.`;
  return [{ kind: 'seen/issues', issue: null, reason, detail: { issues, gone } }];
}

export function seePulls(heads: Record<number, string>, gone: number[] = []): Draft[] {
  const { length } = Object.keys(heads);
  if (length + gone.length === 0) return [];
  const reason = `${length} new head(s) of other people's pull requests were taken up, and ${gone.length} are no longer open.`;
  return [{ kind: 'seen/pulls', issue: null, reason, detail: { heads, gone } }];
}

export function seeRoadmap({ planned }: LogIndex, roadmap: Roadmap | undefined): Draft[] {
  const detail = { digest: digest(roadmap) };
  return planned === detail.digest
    ? []
    : [{ kind: 'seen/roadmap', issue: null, reason: 'The planner has read the roadmap.', detail }];
}

export function seeGoals({ measured }: LogIndex, commit: string): Draft[] {
  const reason = `The goals were measured on ${shortSha(commit)}.`;
  return measured === commit ? [] : [{ kind: 'seen/goals', issue: null, reason, detail: { commit } }];
}

/** The numbers in `known` that are no longer open. */
export function goneFrom(known: Readonly<Record<number, unknown>>, open: readonly { number: number }[]): number[] {
  const numbers = new Set(open.map(({ number }) => number));
  return Object.keys(known)
    .map(Number)
    .filter((number) => !numbers.has(number));
}
