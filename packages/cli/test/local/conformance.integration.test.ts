import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { core } from '@open-autonomy/simulation/runner-probes/operations';
import { Bench } from '@open-autonomy/simulation/runner-probes/rig';
import { RIGS } from '@open-autonomy/simulation/runner-probes/rigs';
import { expect, onTestFinished, test } from 'vitest';
import { openAutonomy } from '../../../../tests/program.ts';
import { scratchFolder } from '../../../substrate-local/test/repository.ts';

test('every runner passes the core', () => {
  const { status, stdout } = openAutonomy(['conformance', 'all', '--core', '--json']);
  const verdicts = JSON.parse(stdout).runners.map(({ runner, passed }) => `${runner} ${passed}`);
  expect([status, ...verdicts]).toEqual([0, 'gh-actions true', 'local true', 'exec true', 'people true']);
});

test('a runner that drops a parameter and forgets its runs is seen to', async () => {
  const folder = scratchFolder();
  const notes = join(folder, 'notes');
  mkdirSync(notes);
  const rig = await RIGS.exec({ folder, notes, provider: {} });
  onTestFinished(rig.close);
  const runner = {
    ...rig.runner,
    launch: ({ params: { empty: _, ...params }, ...launch }) => rig.runner.launch({ ...launch, params }),
    list: async () => [],
  };
  const seen = await core(new Bench({ ...rig, runner }, notes, () => 0, new AbortController().signal));
  expect(Object.keys(seen).filter((row) => !seen[row])).toEqual(['launch', 'get', 'params pass through', 'list']);
});
