import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { renderBoard } from '../../src/terminal/board.ts';
import { KEY, machine } from './machine.ts';

test('doctor checks the endpoint, the key and the model', async () => {
  const { json, env } = await machine();
  let models = ['claude-sonnet-5-5'];
  const provider = createServer((request, response) => {
    const status = request.headers['x-api-key'] === KEY && request.url.startsWith('/v1/models') ? 200 : 401;
    response.writeHead(status).end(JSON.stringify({ data: models.map((id) => ({ id })) }));
  });
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void provider.close());
  env.ANTHROPIC_BASE_URL = `http://127.0.0.1:${provider.address().port}`;
  const faults = async () =>
    (await json('doctor')).findings.flatMap(({ status, message }) => (status === 'fail' ? [message] : []));

  expect(await faults()).toEqual([]);
  models = ['claude-haiku-4-5'];
  expect(await faults()).toEqual([expect.stringContaining('does not list claude-sonnet-5-5')]);
  env.ANTHROPIC_API_KEY = 'another-made-up-key';
  expect(await faults()).toEqual([expect.stringContaining('refuses the key')]);
});

test('an issues trigger runs a script with no model or key, Ctrl-C lets its writes finish, and a pause holds it back', async () => {
  const { oa, json, env, launch } = await machine({ profile: 'hello' });
  Object.assign(env, { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined });
  await oa('tasks', 'add', 'First');
  const { child, ended } = launch('start');
  // Ctrl-C, at the moment when the effects are on record and their writes begin.
  child.stdout.on(
    'data',
    (text) => text.includes('asked for `label`') && setTimeout(() => process.kill(-child.pid, 'SIGINT'), 15),
  );
  expect(await ended).toMatchObject({ code: 0, output: expect.not.stringContaining('Error') });
  expect(await json('tasks', 'show', '#1')).toMatchObject({
    labels: ['greeted'],
    remarks: [{ author: 'open-autonomy[bot]' }],
  });

  await oa('agent', '1', 'pause', 'repo');
  expect(await oa('run', 'greeter', '1')).toMatchObject({ code: 1, stdout: expect.stringContaining('paused') });
  expect(await oa('run', 'greeter', '9')).toMatchObject({
    code: 1,
    output: expect.stringContaining('There is no task #9'),
  });
});

test('goals are set up, edited, measured and pruned from the command line', async () => {
  const { repo, oa, json } = await machine();
  await oa('goals', 'init');
  await oa('goals', 'add', 'Has docs', '--check', 'test -d nowhere', '--weight', '3');
  await oa('goals', 'add', 'lint', '--check', 'no-such-linter');
  await oa('goals', 'prioritize', 'has docs');
  await oa('goals', 'remove', 'sh-test.sh');
  expect((await json('goals', 'measure')).goals).toMatchObject([
    { id: 'has-docs', weight: 11, state: 'failed' },
    { id: 'lint', state: 'broken' },
  ]);
  await oa('goals', 'prune', '--apply');
  expect((await json('goals', 'validate')).goals.map(({ id }) => id)).toEqual(['has-docs']);

  repo.write({ 'PROGRAM.md': '' });
  expect(await oa('goals', 'validate')).toMatchObject({
    code: 1,
    output: expect.stringContaining('PROGRAM.md:1: error: the file is empty'),
  });
});

test("the live view fits the terminal, leads with questions, and lets no task's text steer it", () => {
  const task = { number: 1, title: 'A \x1b[2Jtitle', labels: [], state: 'input-required', proposal: 2, usdCents: 42 };
  const board = {
    title: 'self-driving',
    runs: [{ id: '17', agent: 'developer', item: '3', state: 'running', seconds: 75, usdCents: 8 }],
    tasks: [
      {
        ...task,
        note: 'It needs approval.',
        ask: 'Read the change, then run `open-autonomy agent 1 approve 3f2a1bc`.',
      },
    ],
    schedule: [{ agent: 'pm', next: new Date(300_000) }],
    usdCents: 50,
    events: ['one', 'two', 'three'],
  };
  expect(renderBoard(board, new Date(0), 80, 18)).toEqual([
    'self-driving',
    'Spent since the start: $0.50. Next: pm in 5 min. Ctrl-C stops.',
    '',
    'Waiting for you',
    '#1: It needs approval.',
    '   Read the change, then run `open-autonomy agent 1 approve 3f2a1bc`.',
    '',
    'Runs',
    '17  developer  #3  running  1 min  $0.08',
    '',
    'Tasks',
    'TASK  STATE           PROPOSAL  SPEND  TITLE',
    '#1    input-required  #2        $0.42  A title',
    '',
    'Events',
    'two',
    'three',
  ]);
});

test('before the first run, status reads this clone, whatever its origin is', async () => {
  const { repo, oa } = await machine();
  repo.git('bundle', 'create', '.git/all.bundle', '--all');
  repo.git('remote', 'add', 'origin', repo.git('rev-parse', '--path-format=absolute', '--git-path', 'all.bundle'));
  expect(await oa('status')).toMatchObject({ code: 0, stdout: expect.stringContaining('Done: 0') });
});

test('status and report see a pause label that was put on, or taken off, by hand', async () => {
  const { oa, json } = await machine();
  await oa('tasks', 'add', 'One', '--label', 'agent-paused');
  await oa('tasks', 'add', 'Two', '--label', 'agent-repo-paused');
  expect((await json('status')).pauses).toEqual(['repo', '#1']);
  await oa('tasks', 'unlabel', '2', 'agent-repo-paused');
  expect((await json('report')).pauses).toEqual(['#1']);
});
