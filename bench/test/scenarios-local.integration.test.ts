import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readScenario } from '@open-autonomy/scenarios';
import { localScheduler } from '@open-autonomy/simulation/local-scheduler';
import { simulate } from '@open-autonomy/simulation/simulate';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const WORKLOAD = join(import.meta.dirname, '../workload/self-driving-conformance');
const needsActions = parse(readFileSync(join(WORKLOAD, 'needs-actions.yml'), 'utf8'));
const all = readdirSync(join(WORKLOAD, 'scenarios'))
  .map((file) => file.replace(/\.yml$/, ''))
  .filter((id) => !(id in needsActions));

// The gates are the same code on both substrates, so CI takes those that lean most on the scheduler and the borrowed login.
const SAMPLE = ['operator-cancel', 'misbehaving-pm', 'review-human-block', 'pm-follow-up-after-needs-info'];

test.each(process.env.ALL_LOCAL_SCENARIOS ? all : SAMPLE)('%s, on the local scheduler', async (id) => {
  const report = await simulate(readScenario(join(WORKLOAD, 'scenarios', `${id}.yml`)), { substrate: localScheduler });
  expect(report.failures).toEqual([]);
});
