import { expect, test } from 'vitest';
import { hosted } from './fixture.ts';

const workflow = (command, more = '') => `on:
  workflow_dispatch:
    inputs: { issue_number: {}, params: {} }
${more}
jobs:
  test:
    runs-on: ubuntu-latest
    steps: [{ run: "${command}" }]
`;
const files = {
  '.github/workflows/developer.yml': workflow(
    'true',
    `run-name: "developer #$\{{ inputs.issue_number }} $\{{ inputs.params }}"`,
  ),
  '.github/workflows/test.yml': workflow('echo 2 tests failed; exit 1'),
};

test("the repository's own workflow is started, and its failure is read from the log", async () => {
  const { host, github, repo } = await hosted({ files });
  const id = await host.dispatchWorkflow('.github/workflows/test.yml', 'main');
  expect(await host.workflowRun(id)).toEqual({ state: 'pending', headSha: repo.tip('main') });
  await github.runUntilIdle();
  const { state, logId } = await host.workflowRun(id);
  expect(state).toBe('failed');
  expect(await host.checkLog(logId)).toContain('2 tests failed');
  await expect(host.dispatchWorkflow('absent.yml', 'main')).rejects.toMatchObject({ kind: 'refused' });
});

test('a server that does not name the run it started is asked for it', async () => {
  const { host, github, repo } = await hosted({ files });
  github.failRequests({ path: '/dispatches', status: 422, message: '"return_run_details" is not a permitted key.' });
  const id = await host.dispatchWorkflow('test.yml', 'main');
  expect(repo.snapshot().runs.map((run) => String(run.id))).toEqual([id]);
});

test("the runner launches, lists and cancels agents' runs, and no others", async () => {
  const { host, github, jobs } = await hosted({ files });
  const { runner } = jobs;
  await host.dispatchWorkflow('test.yml', 'main');
  const first = await runner.launch({ agent: 'developer', ref: '7', params: { NOTE: 'a "b" #2' } });
  expect(await runner.list()).toEqual([first]);
  const second = await runner.launch({ agent: 'developer', ref: '8' });
  await runner.cancel(second.id);
  await github.runUntilIdle();
  await runner.cancel(first.id);
  expect([(await runner.get(first.id)).status, (await runner.get(second.id)).status]).toEqual(['done', 'cancelled']);
  expect(await runner.get('404404')).toBeUndefined();
});
