/** What triage and planning have made of an issue. */

import { listCited } from '../../log/citations.ts';
import { type DecisionRecord, is } from '../../log/record.ts';

export interface TriageState {
  last?: DecisionRecord<'pm_triage'>;
  /** Whether a run was requested, or the thread stopped, after the last verdict. */
  isFollowedUp?: boolean;
  /** The newest verdict that has acceptance criteria. */
  criteria?: DecisionRecord<'pm_triage'>;
  /** Why the issue waits, until a run has worked on it. */
  waits?: string | undefined;
  /** The digest of the text when its author was last asked for more. */
  questionedText?: string | undefined;
  /** The marker of the goal that it was filed for. */
  goal?: string | undefined;
  /** Whether the work that the issue was filed for has been merged, or its cause has gone away. */
  isMet?: boolean;

  /** The agents that have rewritten it. */
  editors: (string | null)[];
}

export function foldTriage(triage: TriageState, record: DecisionRecord): void {
  if (is(record, 'pm_triage')) {
    triage.last = record;
    triage.isFollowedUp = false;
    if (record.detail.acceptance?.length) triage.criteria = record;
  }
  if (is(record, 'pm_triage', 'develop', 'close'))
    triage.waits = record.decision === 'wait' ? record.reason : undefined;
  if (is(record, 'pm_triage/needs_info')) triage.questionedText = listCited(record, 'text')[0];
  if (is(record, 'dispatch/requested', 'escalation')) triage.isFollowedUp = true;

  if (is(record, 'plan/created')) triage.goal = record.detail.goal;
  if (is(record, 'plan/met', 'merge_gate/merged')) triage.isMet = true;
  if (is(record, 'run') && record.effects.some(({ type }) => type === 'edit_issue')) triage.editors.push(record.agent);
}
