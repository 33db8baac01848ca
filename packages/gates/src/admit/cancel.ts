import { type ActiveRun, findProposal } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { developerName } from '../shared/roles.ts';
import type { Situation } from '../situation.ts';
import { findPart } from '../split/splits.ts';
import { instruct } from '../text/advice.ts';
import { stopThread } from '../thread/stops.ts';
import { attemptGivenBack, restartWords } from './attempts.ts';

/**
 * Cancels the runs and launches of a split issue and its parts. Only the issue is stopped, since its parts wait as long
 * as it does.
 */
function cancelParts(situation: Situation, by: string): Draft[] {
  const { index, item } = situation;
  const isOfIt = (one: { item: number | null }): boolean =>
    one.item === item.number || findPart(index, one.item)?.parent === item.number;
  const reason = `${by} cancelled the work.`;
  const runs = index.runs.filter(isOfIt);
  return [
    ...runs.flatMap((run) => [...attemptGivenBack(run, `#${item.number} was cancelled`), cancelledRun(run, by)]),
    ...index.launches
      .filter(isOfIt)
      .map(({ item: issue }): Draft => ({ kind: 'control/cancelled', issue, actor: by, reason })),
    ...stopThread(situation, { state: 'cancelled', reason, ask: `${instruct(situation, 'resume')} to go on.` }),
  ];
}

/** Ends this thread's runs, and no others. Undefined when nothing is under way. */
export function cancelWork(situation: Situation, by: string): Draft[] | undefined {
  const { index, item, state } = situation;
  if (index.splits[item.number]) return cancelParts(situation, by);
  const runs = index.runs.filter((run) => run.item === item.number);
  const launches = index.launches.filter((launch) => launch.item === item.number);
  const proposing = findProposal(index, item.number) && !state.stint.stop;
  if (runs.length + launches.length === 0 && !proposing) return undefined;

  const reason = `${by} cancelled the work.`;
  const withdrawn: Draft = { kind: 'control/cancelled', issue: item.number, actor: by, reason };
  const resume = (runs[0] ?? launches[0])?.agent;
  const attempted =
    runs.some(({ attempt }) => attempt) || launches.some(({ agent }) => agent === developerName(situation));
  const stop = stopThread(situation, {
    state: 'cancelled',
    reason,
    ask: `${instruct(situation, attempted ? restartWords(situation, 'resume') : 'resume')} to go on.`,
    resume,
  });
  return [...(runs.length > 0 ? runs.map((run) => cancelledRun(run, by)) : [withdrawn]), ...stop];
}

export function cancelledRun(run: ActiveRun, by: string): Draft {
  return {
    kind: 'control/cancelled',
    issue: run.item,
    pr: run.pr,
    agent: run.agent,
    actor: by,
    reason: `${by} cancelled the run of ${run.agent}.`,
    evidence: [`run:${run.run.id}`],
    detail: { ends: run.admission },
    effects: [{ type: 'cancel_run', run: run.run, revoke: run.metered }],
  };
}
