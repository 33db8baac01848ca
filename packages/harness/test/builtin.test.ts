import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import {
  DONE,
  HEADER,
  has,
  modelAt,
  PICTURE,
  read,
  SECRET,
  scripted,
  serve,
  TOKEN,
  taskIn,
  transcript,
} from './support.ts';

const call = (name, input) => ({ name, input });

async function play(entry, task = taskIn(), api = 'anthropic') {
  const model = await scripted(entry);
  const outcome = await runAgent({ ...task, model: modelAt(model.url, { api }) });
  return { outcome, task, run: model.runs[0], outputs: model.runs[0].toolOutputs };
}

describe.each(['anthropic', 'openai'])('over the %s API', (api) => {
  test("shows the model the task's pictures", async () => {
    const bodies = [];
    const url = await serve(async (request, response) => {
      bodies.push(await text(request));
      response.writeHead(400).end('{}');
    });
    await runAgent({ ...taskIn(), images: [PICTURE], model: modelAt(url, { api }) });
    expect(bodies[0]).toContain(PICTURE.bytes.toString('base64'));
  });

  test('uses every tool and returns the result', async () => {
    const tools = [
      call('write', { path: 'docs/naïve.md', content: 'one 🙂\n' }),
      call('patch', { path: 'README.md', old: 'Demo', new: 'Costs $& more' }),
      call('read', { path: 'README.md' }),
      call('list', {}),
      call('search', { pattern: 'one|Usage' }),
    ];
    const task = taskIn({ 'README.md': '# Demo\n', '.gitignore': 'out\n', 'out/a': 'one' });
    const { outcome, outputs } = await play({ shell: ['echo Usage >> README.md'], tools, result: DONE }, task, api);
    expect(outcome).toMatchObject({ ending: 'completed', result: DONE });
    expect(outputs.slice(3)).toEqual([
      '# Costs $& more\nUsage\n',
      '.git/\n.gitignore\nREADME.md\ndocs/\nout/',
      'README.md:2:Usage\ndocs/naïve.md:1:one 🙂\n',
    ]);
  });

  test.each([
    ['no_result', {}, 3],
    ['invalid_result', { result: { summary: 7 } }, 3],
    ['invalid_result', { result: '{"summary": ' }, 3],
    ['misconfigured', { error: 402 }, 1],
    ['misconfigured', { error: 401 }, 1],
    ['completed', { result: { summary: 7 }, corrected: DONE }, 2],
    ['completed', { error: { status: 529, times: 1 }, result: DONE }, 2],
    ['completed', { result: 'Here it is.\n```json\n{"summary": "Done"}\n```' }, 1],
  ])('ends as %s on %j', async (ending, entry, requests) => {
    const { outcome, run, task } = await play(entry, taskIn(), api);
    expect(outcome.ending).toBe(ending);
    expect(outcome.result).toEqual(ending === 'completed' ? DONE : undefined);
    expect(run.requests).toBe(requests);
    expect(transcript(task).at(-1)).toMatchObject({ v: 1, type: 'end', ending });
  });

  test('tells the model what was wrong with a call', async () => {
    const tools = [call('read', '{"path": '), call('read', {}), call('fetch', {})];
    const { outputs } = await play({ shell: ['echo oops >&2; exit 3'], tools, result: DONE }, taskIn(), api);
    expect(outputs).toEqual([
      expect.stringContaining('Exit code 3.\noops'),
      expect.stringContaining('not a JSON object'),
      expect.stringContaining("required property 'path'"),
      expect.stringContaining('no tool "fetch"'),
    ]);
  });
});

describe('the gateway', () => {
  test('refuses tools that the agent may not use', async () => {
    const task = taskIn({}, { tools: { write: false, shell: false } });
    const tools = [call('write', { path: 'b', content: '' })];
    await play({ shell: ['touch a'], tools, result: DONE }, task);
    expect([has(task, 'a'), has(task, 'b')]).toEqual([false, false]);
    expect(transcript(task).filter(({ type }) => type === 'tool')).toMatchObject([{ ok: false }, { ok: false }]);
  });

  test('keeps file tools inside the workspace and out of .git', async () => {
    const task = taskIn();
    writeFileSync(join(task.scratch, 'private'), 'not for the model');
    symlinkSync(task.scratch, join(task.workspace, 'link'));
    symlinkSync(join(task.scratch, 'new'), join(task.workspace, 'dangling'));
    const tools = [
      ...['../scratch/private', join(task.scratch, 'private'), 'link/private', '.git/config'].map((path) =>
        call('read', { path }),
      ),
      ...['link/new', 'dangling', '.GIT/hooks/pre-commit'].map((path) => call('write', { path, content: 'x' })),
      call('list', { path: '..' }),
      call('search', { pattern: 'model', path: 'link' }),
    ];
    await play({ tools }, task);
    const calls = transcript(task).filter(({ type }) => type === 'tool');
    expect(calls.map(({ ok }) => ok)).toEqual(tools.map(() => false));
    expect(has(task, '../scratch/new')).toBe(false);
  });

  test('a search follows no link, and reads nothing in .git', async () => {
    const task = taskIn({ '.git/private': 'needle', '../scratch/private': 'needle' });
    symlinkSync(join(task.scratch, 'private'), join(task.workspace, 'link'));
    const { outputs } = await play({ tools: [call('search', { pattern: 'needle' })], result: DONE }, task);
    expect(outputs).toEqual(['No matches.']);
  });

  test('bounds and redacts output, for the model and in the transcript', async () => {
    const task = taskIn({ key: `${SECRET} ${TOKEN}` });
    const { outputs } = await play({ shell: ['cat key', 'seq 500000', 'env'], result: DONE }, task);
    expect(outputs[0]).toBe('[redacted] [redacted]');
    expect(outputs[1].length).toBeLessThan(31_000);
    expect(outputs[1]).toMatch(/500000\n$/);
    expect(outputs[2]).not.toContain('[redacted]');
    expect(JSON.stringify(transcript(task))).not.toContain('made-up');
  });

  test('patches a file as it was saved, and refuses one that it would corrupt', async () => {
    const task = taskIn({ crlf: '\ufeffa\r\nb\r\nc\r\n', latin: Buffer.from('caf\xe9', 'latin1'), twice: 'a a' });
    const tools = [
      call('patch', { path: 'crlf', old: 'a\nb', new: 'a\nx\nb' }),
      call('patch', { path: 'latin', old: 'caf', new: 'b' }),
      call('patch', { path: 'twice', old: 'a', new: 'b' }),
    ];
    const { outputs } = await play({ tools }, task);
    expect(read(task, 'crlf')).toBe('\ufeffa\r\nx\r\nb\r\nc\r\n');
    expect(outputs.slice(1)).toEqual([
      expect.stringContaining('not text in UTF-8'),
      expect.stringContaining('2 times'),
    ]);
  });

  test('reads a long file in pages', async () => {
    const tools = [call('read', { path: 'long' }), call('read', { path: 'long', line: '599' })];
    const { outputs } = await play({ shell: ['seq 600 > long'], tools, result: DONE });
    expect(outputs[1]).toMatch(/\n500\n.*from 501/);
    expect(outputs[2]).toBe('599\n600\n');
  });
});

describe('a claim of success after a failed edit', () => {
  const failing = call('patch', { path: 'a.md', old: 'missing', new: 'x' });
  const start = () => taskIn({ 'a.md': 'text' });

  test('is refused', async () => {
    const { outcome } = await play({ tools: [failing], result: DONE }, start());
    expect(outcome).toEqual({ ending: 'tool_failed', detail: expect.stringContaining('a.md') });
  });

  test.each([call('write', { path: './a.md', content: 'x' }), call('shell', { command: 'echo x >> a.md' })])(
    'stands once $name has changed the file',
    async (redo) => {
      expect((await play({ tools: [failing, redo], result: DONE }, start())).outcome.result).toEqual(DONE);
    },
  );

  test('says so in the summary when the edit is given up', async () => {
    const corrected = { ...DONE, abandoned_edits: ['a.md'] };
    const { outcome } = await play({ tools: [failing], result: DONE, corrected }, start());
    expect(outcome.result).toEqual({ summary: expect.stringMatching(/^Done\n\n.*not made: a\.md$/) });
  });
});

test('a 300 kB thread reaches the model whole', async () => {
  const prompt = HEADER + 'é thread\n'.repeat(34_000);
  const { run } = await play({ result: DONE }, taskIn({}, { prompt }));
  expect(run.prompt.includes(prompt)).toBe(true);
});

test('a provider that never answers is a timeout', async () => {
  const { outcome } = await play({ hang: true }, taskIn({}, { timeoutMs: 1500 }));
  expect(outcome.ending).toBe('timeout');
});

test("a helper reads for the agent, changes nothing, and what it read stays out of the agent's conversation", async () => {
  const asked = [];
  const agent = await scripted({ tools: [call('delegate', { question: 'Where is the title?' })], result: DONE });
  const tools = [
    call('read', { path: 'README.md' }),
    call('write', { path: 'a', content: '' }),
    call('delegate', { question: 'And?' }),
  ];
  const helper = await scripted({ tools, result: 'In the README.' });
  const url = await serve(async (request, response) => {
    const body = await text(request);
    const isHelper = body.includes('Helper: read-only');
    if (!isHelper) asked.push(body);
    const headers = { 'content-type': 'application/json', 'x-api-key': TOKEN, 'anthropic-version': '2023-06-01' };
    const init = { method: 'POST', headers, body: body.replace('Helper: read-only', '') };
    const reply = await fetch(`${(isHelper ? helper : agent).url}${request.url}`, init);
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(await reply.text());
  });
  const task = taskIn({ 'README.md': '# A long title\n' });
  expect(await runAgent({ ...task, model: modelAt(url, { api: 'anthropic' }) })).toMatchObject({ ending: 'completed' });
  expect(helper.runs[0].toolOutputs).toEqual([
    expect.stringContaining('A long title'),
    expect.stringContaining('no tool "write"'),
    expect.stringContaining('no tool "delegate"'),
  ]);
  expect(agent.runs[0].toolOutputs).toEqual(['In the README.']);
  expect(asked.join()).not.toContain('A long title');
});
