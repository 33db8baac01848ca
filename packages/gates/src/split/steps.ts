/** The parts of an issue start one after another, and the issue closes after the last. */

import { restartWords } from '../admit/attempts.ts';
import { cancelledRun } from '../admit/cancel.ts';
import { launchRefusal, refusalDrafts, requestRun } from '../admit/launch.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { findProposal, pendingWrites, type Split } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { developerName, findProposer } from '../shared/roles.ts';
import type { Situation } from '../situation.ts';
import { advise, instruct } from '../text/advice.ts';
import { stopStep } from '../thread/retries.ts';
import { record, recordOrWait, type Step, wait } from '../thread/step.ts';
import { stopThread } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import { describeParts } from './describe.ts';
import { findEarlierPart, isAuthorised } from './inherited.ts';
import { findPart, findPresentPart } from './splits.ts';

function listOpenItems({ parts }: Split): number[] {
  return parts.flatMap(({ item, state }) => (state === 'open' && item !== undefined ? [item] : []));
}

/** Closes the open parts and cancels their runs. Each part's own rules then end its pull request. */
function withdrawalDrafts({ index, self }: Situation, split: Split, why: string): Draft[] {
  return listOpenItems(split).flatMap((item): Draft[] => {
    const reason = `#${item} is closed. ${why}`;
    const effects: Write[] = [
      { type: 'comment', item, body: reason },
      { type: 'close', item, reason: 'not_planned' },
    ];
    const runs = index.runs.filter((run) => run.item === item);
    return [
      ...runs.map((run) => cancelledRun(run, self.login)),
      { kind: 'notice/informed', issue: item, reason, effects },
    ];
  });
}

function isFiling({ index, item }: Situation): boolean {
  return pendingWrites(index).some(
    (write) => write.type === 'create_issue' && write.marker?.startsWith(`part:${item.number}:`),
  );
}

/** Withdraws the parts of a split issue that has been closed. */
export function closedParentStep(situation: Situation): Step | undefined {
  const { index, item } = situation;
  const split = index.splits[item.number];
  if (!split || item.state !== 'closed') return undefined;
  if (isFiling(situation)) return wait('Its parts are being filed.');
  const reason = `#${item.number} is closed.`;
  const withdrawn = withdrawalDrafts(situation, split, `It is a part of #${item.number}, which was closed.`);
  return record(...withdrawn, { kind: 'close/closed', issue: item.number, reason });
}

export function reopenedPartStep({ index, item }: Situation): Step | undefined {
  const { parent, part, position } = findPart(index, item.number) ?? {};
  if (!parent || !position || part?.state !== 'closed' || item.state !== 'open') return undefined;
  const reason = `#${item.number} is open again, as a part of #${parent}.`;
  return record({ kind: 'split/filed', issue: item.number, reason, detail: { parent, position } });
}

function dissolve(situation: Situation, split: Split, reason: string): Step {
  const ask = `${instruct(situation, restartWords(situation))} to have it developed as a whole, or close it.`;
  return record(
    ...withdrawalDrafts(situation, split, reason),
    { kind: 'split/dissolved', issue: situation.item.number, reason },
    ...stopThread(situation, { state: 'human-required', reason, ask }),
  );
}

export function parentStep(situation: Situation): Step | undefined {
  const { index, item } = situation;
  const split = index.splits[item.number];
  if (!split) return undefined;
  if (isFiling(situation)) return wait('Its parts are being filed.');
  if (split.parts.some((part) => part.item === undefined))
    return dissolve(situation, split, `Not all parts of #${item.number} could be filed.`);

  const present = findPresentPart(split);
  if (present?.state === 'closed') {
    const reason = `The part #${present.item} was closed without a merge, and later ones may build on it.`;
    const ask = `Reopen it to have it done, ${advise(situation, 'retry')} to go on without it, or close this issue.`;
    return stopStep(situation, { state: 'human-required', reason, ask, awaitsPart: present.item });
  }
  if (present && !isAuthorised(situation))
    return wait(
      `\`autonomy.intake\` does not let its parts start by themselves. A maintainer can label it \`ready\` or ${advise(situation, developerName(situation))}.`,
    );
  if (present) return wait(`It is done in parts, and it is the turn of #${present.item}.`);
  const merged = split.parts.filter(({ state }) => state === 'merged').length;
  if (merged === 0) return dissolve(situation, split, `No part of #${item.number} was merged.`);
  const reason = `Done: ${merged === split.parts.length ? 'all' : `${merged} of`} its ${split.parts.length} parts are merged.`;
  return record({
    kind: 'close/closed',
    issue: item.number,
    reason,
    detail: { parts: describeParts(situation, item.number) },
    effects: [{ type: 'close', item: item.number, reason: 'completed' }],
  });
}

/**
 * Starts the developer on a part when its turn comes. No part is triaged, since the verdict on the whole issue stands
 * for each.
 */
export function partStep(situation: Situation): Step | undefined {
  const { index, item, self, now } = situation;
  const [developer, { part } = {}] = [findProposer(situation), findPart(index, item.number)];
  if (!developer || part?.state !== 'open' || findProposal(index, item.number)) return undefined;
  const earlier = findEarlierPart(situation);
  if (earlier) return { do: 'wait', reason: earlier, on: 'idle' };
  const request: LaunchRequest = { cause: 'agent', by: self.login, at: now };
  const refusal = launchRefusal(situation, developer, request);
  if (refusal) return recordOrWait(refusalDrafts(situation, developer, refusal), refusal.reason);
  return record(...requestRun(situation, developer, request, `It is the turn of #${item.number}.`));
}
