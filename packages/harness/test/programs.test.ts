import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HARNESSES } from '@open-autonomy/core';
import { expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import { DONE, has, modelAt, read, taskIn } from './support.ts';

const CLAUDE = HARNESSES['claude-code'].program;
const SUCCESS = { type: 'result', subtype: 'success', is_error: false, structured_output: DONE };

const standIn = (version, body) => `#!/bin/sh\n[ "$1" = --version ] && { echo "${version}"; exit; }\n${body}\n`;
const claudeSays = (event) => standIn(CLAUDE.version, `echo '${JSON.stringify(event)}'`);

/** A task whose PATH starts with these stand-ins, for what the real programs cannot be made to do. */
function taskWith(harness, programs, changes = {}) {
  const task = taskIn({}, { model: modelAt('http://proxy.invalid', { harness }), ...changes });
  const bin = join(task.env.HOME, 'bin');
  mkdirSync(bin);
  for (const [name, source] of Object.entries(programs)) writeFileSync(join(bin, name), source, { mode: 0o755 });
  task.env.PATH = `${bin}:${task.env.PATH}`;
  return task;
}

test.each([
  ['completed', SUCCESS],
  ['model_error', { ...SUCCESS, is_error: true }],
  ['model_error', { ...SUCCESS, subtype: 'error_during_execution' }],
  ['crashed', { type: 'system' }],
])('Claude Code, exiting with 0, ends as %s after %j', async (ending, event) => {
  expect((await runAgent(taskWith('claude-code', { claude: claudeSays(event) }))).ending).toBe(ending);
});

test('another version on the PATH is passed over, and the pinned one is installed outside the workspace', async () => {
  const task = taskWith('claude-code', {
    claude: standIn(`${CLAUDE.version}1`, 'touch ran'),
    pinned: claudeSays(SUCCESS),
    npm: '#!/bin/sh\necho "$PWD $*" > ~/npm; mkdir -p node_modules/.bin; cp ~/bin/pinned node_modules/.bin/claude',
  });
  expect((await runAgent(task)).result).toEqual(DONE);
  expect(has(task, 'ran')).toBe(false);
  expect(read(task, '../home/npm')).toMatch(new RegExp(`^${task.scratch}.* ${CLAUDE.package}@${CLAUDE.version}\n`));
});

test('a program that was installed and does not run is a fault of the set-up, and no model is called', async () => {
  const task = taskWith('claude-code', {
    claude: standIn('0.1.0', ''),
    stub: '#!/bin/sh\necho "native binary not installed"; exit 1',
    npm: '#!/bin/sh\nmkdir -p node_modules/.bin; cp ~/bin/stub node_modules/.bin/claude',
  });
  expect(await runAgent(task)).toEqual({ ending: 'misconfigured', detail: expect.stringContaining('native binary') });
});

test('a failed install gives the cause and the ways round it', async () => {
  const task = taskWith('codex', { codex: standIn('0.1.0', ''), npm: '#!/bin/sh\necho no network; exit 1' });
  expect(await runAgent(task)).toEqual({ ending: 'crashed', detail: expect.stringMatching(/no network\n.*builtin/) });
});

test('a Codex reviewer does not start where it could not read', async () => {
  const body = '[ "$1" = sandbox ] && { echo "bwrap: Permission denied" >&2; exit 1; }; touch ran';
  const codex = standIn(`codex-cli ${HARNESSES.codex.program.version}`, body);
  const task = taskWith('codex', { codex }, { tools: { write: false, shell: false } });
  expect(await runAgent(task)).toEqual({ ending: 'crashed', detail: expect.stringMatching(/sandbox.*\nbwrap/) });
  expect(has(task, 'ran')).toBe(false);
});
