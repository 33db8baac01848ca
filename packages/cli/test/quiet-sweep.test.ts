import { parseScenario } from '@open-autonomy/scenarios';
import { simulate } from '@open-autonomy/simulation/simulate';
import { expect, test } from 'vitest';

test('a quiet sweep over 1,000 open issues makes at most 15 requests', async () => {
  const issues = Array.from({ length: 1000 }, (_, at) => ({ open_issue: { title: `Idea ${at}`, by: 'visitor' } }));
  const scenario = {
    id: 'quiet-sweep',
    users: { owner: 'admin', visitor: 'none' },
    steps: [{ together: issues }, { schedule: 'autonomy-control' }],
  };
  const report = await simulate(parseScenario('quiet-sweep.yml', JSON.stringify(scenario)));
  expect([report.failures, report.issues.length]).toEqual([[], 1000]);
  const jobs = report.runs.flatMap((run) => run.jobs).filter(({ conclusion }) => conclusion !== 'skipped');
  expect(jobs).toMatchObject([{ id: 'control', conclusion: 'success' }]);
  expect(jobs[0].api_requests).toBeLessThanOrEqual(15);
});
