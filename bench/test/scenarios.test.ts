import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { simulate } from '@open-autonomy/cli/simulate';
import { readScenario } from '@open-autonomy/scenarios';
import { expect, test } from 'vitest';

const FOLDER = fileURLToPath(new URL('../workload/self-driving-conformance/scenarios', import.meta.url));

test.each(readdirSync(FOLDER).filter((file) => file.endsWith('.yml')))('%s', async (file) => {
  const report = await simulate(readScenario(join(FOLDER, file)), { openApiFile: process.env.GITHUB_OPENAPI_FILE });
  expect(report.failures).toEqual([]);
  expect(`${report.id}.yml`).toBe(file);
});
