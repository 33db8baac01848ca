import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { clip } from '../src/clip.ts';
import { runAgent, runShell } from '../src/index.ts';
import { has, isRunning, modelAt, pidsOf, STUBBORN, taskIn } from './support.ts';

const shell = (command, task = taskIn(), options = {}) =>
  runShell(command, { cwd: task.workspace, env: task.env, timeoutMs: 60_000, ...options });
const agent = (command, changes) =>
  taskIn({}, { model: modelAt('http://proxy.invalid', { harness: 'command', command }), ...changes });

test('a timeout ends an agent that ignores SIGTERM, with its child and its daemon', async () => {
  const task = agent(STUBBORN, { timeoutMs: 2000 });
  expect((await runAgent(task)).ending).toBe('timeout');
  expect(pidsOf(task).map(isRunning)).toEqual([false, false, false]);
});

test('cancelling ends one agent and leaves its neighbour alone', async () => {
  const stops = [new AbortController(), new AbortController()];
  const tasks = stops.map(({ signal }) => agent(STUBBORN.replace("trap '' TERM", ''), { signal }));
  const outcomes = tasks.map(runAgent);
  await vi.waitFor(() => expect(tasks.flatMap(pidsOf)).toHaveLength(6), 30_000);
  stops[0].abort();
  expect((await outcomes[0]).ending).toBe('cancelled');
  const running = tasks.flatMap(pidsOf).map(isRunning);
  stops[1].abort();
  await outcomes[1];
  expect(running).toEqual([false, false, false, true, true, true]);
});

test('a run that is already cancelled starts nothing', async () => {
  const task = agent('touch started', { signal: AbortSignal.abort() });
  expect((await runAgent(task)).ending).toBe('cancelled');
  expect(has(task, 'started')).toBe(false);
});

test('a command that succeeds leaves nothing running', async () => {
  const task = taskIn();
  const outcome = await shell('env -i sleep 300 & echo $! > pids; setsid sleep 300 & echo $! >> pids; echo ok', task);
  expect(outcome).toEqual({ exitCode: 0, output: 'ok\n' });
  expect(pidsOf(task).map(isRunning)).toEqual([false, false]);
});

test.each([
  ['echo bad >&2; exit 7', 7, 'bad\n'],
  ['false | cat', 1, ''],
  ['false\necho later', 1, ''],
  ['cat; echo "[$VITEST]"', 0, '[]\n'],
])('%j exits with %i', async (command, exitCode, output) => {
  expect(await shell(command)).toEqual({ exitCode, output });
});

test('a command that runs too long has no exit code, and says why', async () => {
  const outcome = await shell('sleep 300', taskIn(), { timeoutMs: 100 });
  expect(outcome).toEqual({ exitCode: undefined, output: expect.stringContaining('ended after 0.1 s') });
});

test('long output keeps its end', async () => {
  const { output } = await shell('seq 1000000');
  expect(output.length).toBeLessThan(65_000);
  expect(output).toMatch(/\n1000000\n$/);
});

test('a missing folder is a failure that names it', async () => {
  const task = taskIn();
  const outcome = await shell('true', task, { cwd: `${task.workspace}/gone` });
  expect(outcome).toEqual({ exitCode: 127, output: expect.stringContaining('/gone') });
});

test('clipped text is bounded, and never holds half a character', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 200 }), fc.nat(100), (text, limit) => {
    const clipped = clip(text, limit);
    return clipped.isWellFormed() && (text.length <= limit ? clipped === text : clipped.length < limit + 40);
  });
  fc.assert(property, { seed: 1 });
});
