import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PROFILES_DIR } from '@open-autonomy/install/package-files';
import { readScenario } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import { simulate } from '@open-autonomy/simulation/simulate';
import { expect, test } from 'vitest';

const CATALOGUE = join(PROFILES_DIR, 'catalogue');

// Each scenario compiles its agent alone, with a reviewer if it proposes.
test.each(readdirSync(CATALOGUE).filter((name) => name !== 'ir.yml'))('%s passes its scenario', async (name) => {
  const report = await simulate(readScenario(join(CATALOGUE, name, 'scenario.yml')), { action: inProcessAction });
  expect(report).toMatchObject({ id: name, passed: true, failures: [] });
});
