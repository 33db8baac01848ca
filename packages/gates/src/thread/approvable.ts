import type { StopState } from '../log/kinds.ts';
import type { Detail } from '../log/record.ts';
import { findReviewer } from '../shared/roles.ts';
import { isOurs, type Situation } from '../situation.ts';
import { findHead } from './state/heads.ts';
import { lastPublication } from './state/proposal.ts';

/** The head whose approval would end such a stop: one of ours that has passed its checks, and can be merged. */
export function findApprovableHead(
  situation: Situation,
  stop: StopState,
  { awaits }: Detail<'escalation'>,
): string | undefined {
  const { pull, state } = situation;
  const head = lastPublication(state)?.subject.head_sha;
  if (pull?.state !== 'open' || !isOurs(situation) || head !== pull.headSha) return undefined;
  const conflicts = stop === 'merge-conflict' || pull.mergeable === 'conflict';
  const isStuck = awaits === 'adoption' || conflicts || !findReviewer(situation);
  return !isStuck && findHead(state, head).round?.verdict?.decision === 'passed' ? head : undefined;
}
