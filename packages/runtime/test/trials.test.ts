import { DEFAULT_POLICY } from '@open-autonomy/core';
import { afterEach, expect, test, vi } from 'vitest';
import { startTrials } from '../src/checks/trials.ts';

afterEach(() => vi.useRealTimers());

/** A command is the seconds that it takes, and then its exit code. */
function trials(commands, minutes) {
  vi.useFakeTimers({ toFake: ['performance'] });
  const shell = async (command, { timeoutMs }) => {
    const [seconds, code = 0] = command.split(' ').map(Number);
    vi.advanceTimersByTime(Math.min(seconds * 1000, timeoutMs));
    return { exitCode: seconds * 1000 > timeoutMs ? undefined : code, output: '' };
  };
  const runner = {
    sandbox: { shell, async useServices() {} },
    prover: { readReport() {} },
    workspace: { folder: '', async reset() {}, async switchTo() {} },
    env: {},
    say: () => {},
    secrets: [],
  };
  return startTrials(runner, { ci: { ...DEFAULT_POLICY.ci, commands } }, minutes);
}

test('each run of the checks gets the whole timeout', async () => {
  const run = trials(['65', '110'], 3);
  for (const commit of ['a', 'b', 'c']) expect(await run(commit, commit)).toMatchObject({ state: 'passed' });
});

test.each([
  ['181', { state: 'unrun', cutShort: 'timeout', log: expect.stringContaining('timed out') }],
  ['1 137', { state: 'unrun', cutShort: 'killed' }],
  ['1 1', { state: 'failed' }],
])('only a check that came to its end can have failed: %s', async (command, expected) => {
  expect(await trials([command], 3)('a', 'the change')).toMatchObject(expected);
});
