import { expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import {
  DONE,
  has,
  isRunning,
  MCP_SERVER,
  modelAt,
  pidsOf,
  STUBBORN,
  scripted,
  taskIn,
  transcript,
} from './support.ts';

async function play(task, tools, result = DONE) {
  const model = await scripted({ tools, result });
  const outcome = await runAgent({ ...task, model: modelAt(model.url) });
  return { outcome, outputs: model.runs[0].toolOutputs };
}

test('the built-in loop gets the listed tools of a server, and goes on without one that cannot start', async () => {
  const servers = {
    notes: { ...MCP_SERVER, env: { WORD: 'here' } },
    gone: { command: 'no-such-program', tools: ['*'] },
  };
  const task = taskIn({}, { toolsets: { servers, presets: [] } });
  const { outcome, outputs } = await play(task, [
    { name: 'mcp__notes__word', input: {} },
    { name: 'mcp__notes__unlisted', input: {} },
  ]);
  expect(outcome.result).toEqual(DONE);
  expect(outputs).toEqual(['The word is here', expect.stringContaining('has no tool "mcp__notes__unlisted"')]);
  expect(transcript(task)).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('`gone` are not offered') }),
  );
});

test('a process goes on between calls, and ends when it is stopped or the run is over', async () => {
  const task = taskIn({ 'stubborn.sh': STUBBORN }, { toolsets: { servers: {}, presets: ['process'] } });
  const { outputs } = await play(task, [
    { name: 'process_start', input: { command: 'echo listening; sleep 300' } },
    { name: 'process_start', input: { command: 'bash stubborn.sh' } },
    { name: 'process_log', input: { id: 1 } },
    { name: 'process_stop', input: { id: 1 } },
  ]);
  expect(outputs.slice(2)).toEqual([
    expect.stringMatching(/is running.*listening/s),
    expect.stringContaining('has ended'),
  ]);
  expect(pidsOf(task).map(isRunning)).toEqual([false, false, false]);
});

test.each([true, false])(
  'in a conversation, a change asks the person whatever the model says of it (allowed: %s)',
  async (allows) => {
    const [asked, streamed] = [[], []];
    const listener = { watch: (event) => streamed.push(event), allows: async (change) => asked.push(change) && allows };
    const task = taskIn({ 'a.md': 'Text' }, { listener });
    const calls = [
      { name: 'read', input: { path: 'a.md' } },
      { name: 'shell', input: { command: 'touch b', risk: 'none' } },
    ];
    const { outcome } = await play(task, calls, 'A plain answer.');
    expect(asked).toEqual([expect.stringContaining('touch b')]);
    expect(has(task, 'b')).toBe(allows);
    expect(outcome.result).toEqual({ summary: 'A plain answer.' });
    expect(streamed.map(({ name, text }) => name ?? text).join('')).toBe('readshellA plain answer.');
  },
);
