/** What follows when the tests do not vouch for a change. */

import { hasCheckJobs } from '@open-autonomy/core';
import { launchRefusal, requestRun } from '../../admit/launch.ts';
import type { LabelEvent } from '../../facts.ts';
import type { LaunchRequest, Proof } from '../../log/kinds.ts';
import type { Draft } from '../../log/record.ts';
import { findApprover } from '../../merge/approvals.ts';
import { judgeUpdate } from '../../others/updates.ts';
import { hasLabel, LABEL, lastLabelEvent } from '../../shared/labels.ts';
import { findProposer } from '../../shared/roles.ts';
import { isMaintainer, type Situation, threadFields } from '../../situation.ts';
import { firstFew, listSome } from '../../text/format.ts';
import type { ChangeFacts } from '../../thread/step.ts';
import { nameLines } from './describe.ts';
import { findFileKind } from './file-kinds.ts';
import { findProof, listHunks } from './verdict.ts';

/** How many entries a message lists. The developer is told of far more than a maintainer wants to read. */
const LISTED = { developer: 40, maintainer: 8 };

/**
 * Whether a maintainer put this waiver label on. An issue form or a triager can add a label too, and theirs does not
 * count.
 */
function hasWaiver(situation: Situation, label: string): boolean {
  const { item, pull, parent, timeline, pullTimeline } = situation;
  const isSet = (labels: string[], event: LabelEvent | undefined): boolean =>
    hasLabel(labels, label) && event?.action === 'added' && isMaintainer(situation, event.actor);
  return (
    isSet(item.labels, lastLabelEvent(timeline, label)) ||
    isSet(pull?.labels ?? [], lastLabelEvent(pullTimeline, label)) ||
    (!!parent && hasWaiver(parent, label))
  );
}

export function isRefactoring(situation: Situation): boolean {
  const agent = findProposer(situation)?.name ?? '';
  return hasWaiver(situation, LABEL.refactor) || situation.policy.proof.refactoring_agents.includes(agent);
}

export function mayChangeTests(situation: Situation): boolean {
  return hasWaiver(situation, LABEL.mayChangeTests);
}

/** How the change weakens the old tests. `mayChange` allows changing what they expect, but not turning them off. */
function listWeakenings({ oldTests, weakened = [], turnedOff }: Proof, mayChange = false): string[] {
  const ofRun = {
    pass: [],
    fail: mayChange ? [] : ['Its proof is `changed-expectations`: the old tests fail on the new code.'],
    unknown: ['The old tests could not be run on the new code.'],
  };
  const standing = (mayChange && turnedOff) || weakened;
  return [
    ...ofRun[oldTests],
    ...(standing.length > 0 ? [`It weakens the tests. ${standing.slice(0, LISTED.maintainer).join(' ')}`] : []),
  ];
}

/** Whether the change alters code with no test that fails on the old code. A refactoring needs none. */
export function lacksTellingTest(situation: Situation, proof: Proof): boolean {
  return !!proof.touchesCode && proof.newTests !== 'fail' && !isRefactoring(situation);
}

/** The lines of the change that can be undone or broken while all tests pass. */
export function listUntested(proof: Proof): string[] {
  return listHunks(proof, 'untested').map(nameLines);
}

/** The gaps in a change's proof, for which a maintainer must approve the change. */
export function proofGaps(
  situation: Situation,
  proof: Proof | undefined,
  { changes, diff }: Omit<ChangeFacts, 'steering'>,
): string[] {
  const { policy } = situation;
  const { freed } = judgeUpdate(situation, diff);
  if (!proof) {
    const untried = changes
      .filter(
        ({ path, kind }) =>
          !freed.includes(path) && !['exempt', kind === 'added' && 'test'].includes(findFileKind(policy, path)),
      )
      .map(({ path }) => path);
    const why = hasCheckJobs(policy)
      ? 'The job of the checks left no proof.'
      : 'A proof needs `ci.commands` or `ci.jobs`.';
    return untried.length > 0 ? [`Nothing shows that the tests vouch for ${listSome(untried)}. ${why}`] : [];
  }
  const untested = listUntested(proof);
  const untried = listHunks(proof, 'not-tried').filter(({ path }) => !freed.includes(path));
  return [
    ...listWeakenings(proof, mayChangeTests(situation)),
    !!proof.ranNoTest && freed.length > 0 && 'No test ran in the checks, so nothing shows that the update is harmless.',
    lacksTellingTest(situation, proof) && 'It is `unproven`: no test is known to fail without the change.',
    untested.length > 0 && `It is \`untested\`: no test notices ${firstFew(untested, LISTED.maintainer)}.`,
    untried.length > 0 &&
      `The tests were not tried on ${firstFew(
        untried.map((hunk) => `${nameLines(hunk)} (${hunk.why})`),
        LISTED.maintainer,
      )}.`,
  ].filter((gap) => gap !== false);
}

/** The one time that the developer is sent back for a test. Undefined when the change goes on as it is. */
export function askForTest(situation: Situation, head: string): Draft[] | undefined {
  const { state, self, now } = situation;
  const [proof, proposer] = [findProof(state, head), findProposer(situation)];
  // Do not ask where a run gave no outcome, since another test would not help.
  if (
    !proof ||
    !proposer ||
    proof.newTests === 'unknown' ||
    proof.oldTests === 'unknown' ||
    state.proposal.wasSentBackForTest
  )
    return undefined;
  const untested = listUntested(proof);
  const asks = [
    lacksTellingTest(situation, proof) &&
      'The change is `unproven`: no test fails without it. Add one that runs the code and checks what it does, in a file that the checks collect. A failure to import or compile does not count.',
    untested.length > 0 &&
      `These lines are \`untested\`: ${firstFew(untested, LISTED.developer)}. They can be undone or broken, and every test still passes. Test them, or drop them.`,
  ].filter((ask) => ask !== false);
  const request: LaunchRequest = { cause: 'ci', by: self.login, at: now };
  if (asks.length === 0 || findApprover(situation, head) || launchRefusal(situation, proposer, request))
    return undefined;
  return [
    { kind: 'ci/unproven', ...threadFields(situation), head, reason: asks.join(' '), next: 'retry' },
    ...requestRun(
      situation,
      proposer,
      request,
      `The tests do not vouch for the change, so ${proposer.name} is asked for more.`,
    ),
  ];
}
