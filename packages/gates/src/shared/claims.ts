import { findApprover } from '../merge/approvals.ts';
import { type Situation, sameActor } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { firstFew, shortSha } from '../text/format.ts';
import { proposerRuns } from '../thread/state/runs.ts';

/** Signs that a person is already working on an issue. */

export function listClaims({ item, timeline, self }: Situation): string[] {
  if (item.kind !== 'issue') return [];
  return [
    ...(item.assignees ?? []).map((login) => `it is assigned to ${login}`),
    ...(timeline.closers ?? [])
      .filter(({ author }) => !sameActor(author, self))
      .map(({ number, author }) => `#${number} by ${author.login} would close it`),
  ];
}

/** A claim that no maintainer knew of when they asked for the work holds the merge, until one approves. */
export function findClaimHold(situation: Situation, head: string): string | undefined {
  const known = proposerRuns(situation.state).flatMap(({ detail }) => detail.assignment.claims ?? []);
  const claims = listClaims(situation).filter((claim) => !known.includes(claim));
  if (claims.length === 0 || findApprover(situation, head)) return undefined;
  return `Somebody else works on #${situation.item.number}: ${firstFew(claims)}. To merge this one, ${advise(situation, `approve ${shortSha(head)}`)}. Otherwise close it.`;
}
