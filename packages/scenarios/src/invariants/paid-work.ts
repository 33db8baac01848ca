/** What a model was paid for is used, and counted. */

import type { Decision } from '../decisions.ts';
import type { ModelRun } from '../model/stage.ts';
import { budgetOfRun, jobsOf, readRunId, type State } from '../state.ts';
import type { Evidence } from './evidence.ts';

function recordsOf({ decisions }: State, { run }: ModelRun): Decision[] {
  const id = readRunId(run);
  return decisions.filter(
    ({ evidence, detail }) => evidence.includes(`run:${id}`) || detail.meter?.startsWith(`${id}/`),
  );
}

/** A result that its job handed over is not written off, to be made again, while its artifact lasts. */
export function resultsUsedOnce({ state }: Evidence): string[] {
  return state.modelRuns.flatMap((run, at) => {
    const isHandedOver = jobsOf(state).some(
      ({ run: { id }, job }) => String(id) === readRunId(run.run) && job.id === 'work' && job.conclusion === 'success',
    );
    const isWrittenOff = recordsOf(state, run).some(({ detail }) => ['lost', 'crashed'].includes(detail.ending ?? ''));
    const isRepeated = state.modelRuns
      .slice(at + 1)
      .some(({ agent, item }) => agent === run.agent && item === run.item);
    const isKept = state.artifactFiles.some((file) => file.run === readRunId(run.run));
    return isHandedOver && isKept && isWrittenOff && isRepeated
      ? `The model of ${run.agent} ran again for a result that it had given.`
      : [];
  });
}

/** Once a run's budget is closed and its end is on record, the log's total holds what the meter counted. */
export function spendCounted({ state }: Evidence): string[] {
  return state.modelRuns.flatMap((run) => {
    const [budget, records] = [budgetOfRun(state, run), recordsOf(state, run)];
    const isOver = state.runs.every(({ id, status }) => String(id) !== readRunId(run.run) || status === 'completed');
    if (!budget || budget.open || !isOver || !records.some(({ detail }) => detail.ends)) return [];
    const spends = records.flatMap(({ detail }) => detail.spend ?? []);
    const counted = spends.reduce((sum, { usd_cents: cents }) => sum + cents, 0);
    return spends.length > 0 && counted >= budget.usdCents
      ? []
      : `${run.agent} spent ${budget.usdCents} cents, and the log counts ${counted}.`;
  });
}
