// Has the PM work through 1,000 issues on the simulator, and counts what the next sweeps cost. Build first.

import { startStage } from '@open-autonomy/scenarios';
import { completeOptions } from '@open-autonomy/simulation/simulate';

const ISSUES = 1000;
/** Issues that the PM triages in one sweep: as many as one hour's requests allow. */
const A_SWEEP = 50;
const TARGET = 15;

const setting = {
  id: 'sweep',
  repo: { policy: { autonomy: { pm_limit: A_SWEEP } } },
  model: { pm: [{ result: { summary: 'All of them can wait.' } }] },
};
const { hosting, substrate, state, close } = await startStage(setting, '.', await completeOptions());

async function sweep(workflow: string): Promise<{ workflow: string; modelRuns: number; requests: number }> {
  hosting.advance(61);
  const before = (await state()).modelRuns.length;
  await substrate.schedule(workflow);
  await substrate.settle({});
  const { runs, modelRuns } = await state();
  const { jobs = [], conclusion } = runs.at(-1) ?? {};
  if (conclusion !== 'success') throw new Error(`The run of ${workflow} failed:\n${jobs.at(-1)?.log}`);
  return {
    workflow,
    modelRuns: modelRuns.length - before,
    requests: jobs.reduce((sum, job) => sum + job.apiRequests, 0),
  };
}

try {
  const owner = hosting.repository.as('owner');
  for (let number = 1; number <= ISSUES; number += 1)
    await owner.openIssue({ title: `Idea ${number}`, body: 'Some day.' });
  for (let triaged = 0; triaged < ISSUES; triaged += A_SWEEP) await sweep('pm');
  const rows = [await sweep('pm'), await sweep('autonomy-control')];
  console.table(rows.map((row) => ({ ...row, target: TARGET, met: row.modelRuns === 0 && row.requests <= TARGET })));
} finally {
  await close();
}
