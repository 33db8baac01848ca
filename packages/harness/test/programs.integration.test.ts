import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import { answer } from './mcp-server.mjs';
import { behindProxy } from './proxy.ts';
import {
  DONE,
  HEADER,
  has,
  isRunning,
  MCP_SERVER,
  modelAt,
  PICTURE,
  pidsOf,
  read,
  STUBBORN,
  sandboxed,
  serve,
  taskIn,
  transcript,
} from './support.ts';

const CLAUDE = { harness: 'claude-code', name: 'claude-sonnet-4-6', bin: 'CLAUDE_CODE_BIN' };
const CODEX = { harness: 'codex', name: 'gpt-5.5', bin: 'CODEX_BIN' };
const CODEX_CODE_MODE = { ...CODEX, name: 'gpt-6-sol' };
const COPILOT = { harness: 'copilot', name: 'claude-sonnet-4-6', bin: 'COPILOT_BIN' };
const OPENCODE = { harness: 'opencode', name: 'claude-sonnet-4-6', bin: 'OPENCODE_BIN' };
const READ_ONLY = { tools: { write: false, shell: false } };

async function play({ bin, ...settings }, entry, task = taskIn(), budget = {}) {
  const path = process.env[bin];
  if (!path) throw new Error(`${bin} is not set. Source the file that .ci/install-tools prints.`);
  const { url, token, model, spentCents } = await behindProxy(entry, settings.name, budget);
  const env = { ...task.env, PATH: `${dirname(path)}:${task.env.PATH}` };
  // These two rest on our sandbox alone.
  const placed = ['copilot', 'opencode'].includes(settings.harness)
    ? await sandboxed(task, env.PATH)
    : { ...task, env };
  const outcome = await runAgent({ ...placed, model: modelAt(url, { ...settings, token }) });
  expect(
    transcript(task).filter(({ text }) => text?.startsWith('Installing')),
    'the installed copy is used',
  ).toEqual([]);
  return { outcome, task, token, run: model.runs[0], spentCents };
}

test.each([CLAUDE, CODEX, COPILOT, OPENCODE])(
  "$harness shows the model the task's pictures",
  async ({ bin, ...settings }) => {
    const bodies = [];
    const url = await serve(async (request, response) => {
      bodies.push(await text(request));
      response.writeHead(402).end('{}');
    });
    const task = taskIn({}, { images: [PICTURE] });
    const placed = await sandboxed(task, `${dirname(process.env[bin])}:${task.env.PATH}`);
    await runAgent({ ...placed, model: modelAt(url, settings) });
    expect(bodies.join()).toMatch(/"media_type":"image\/|"data:image\//);
  },
);

describe.each([CLAUDE, CODEX, CODEX_CODE_MODE, COPILOT, OPENCODE])('$harness with $name', (program) => {
  test('changes a file and returns its result, within a budget of $2', async () => {
    const entry = { require: 'Keep changes small.', shell: ['echo Usage >> README.md', 'env > env'], result: DONE };
    const { outcome, task, token, spentCents } = await play(program, entry, taskIn({ 'README.md': '# Demo\n' }));
    expect(outcome).toEqual({ ending: 'completed', detail: expect.any(String), result: DONE });
    expect(read(task, 'README.md')).toBe('# Demo\nUsage\n');
    expect(read(task, 'env')).not.toContain(token);
    expect(JSON.stringify(transcript(task))).toContain('echo Usage');
    expect(await spentCents()).toBeGreaterThan(0);
  });

  test('without the capability, reads but writes nothing', async () => {
    const task = taskIn({ 'a.md': 'the content' }, READ_ONLY);
    const [file_path, content] = [join(task.workspace, 'b'), 'x'];
    const readable = join(task.workspace, 'a.md');
    const tools = {
      'claude-code': [
        { name: 'Write', input: { file_path, content } },
        { name: 'Read', input: { file_path: readable } },
      ],
      copilot: [
        { name: 'create', input: { path: file_path, file_text: content } },
        { name: 'view', input: { path: readable } },
      ],
      opencode: [
        { name: 'write', input: { filePath: file_path, content } },
        { name: 'read', input: { filePath: readable } },
      ],
    }[program.harness];
    const entry = { shell: ['cat a.md; touch b'], tools, result: DONE };
    const { outcome, run } = await play(program, entry, task);
    expect(outcome.result).toEqual(DONE);
    expect(run.toolOutputs.join()).toContain('the content');
    expect(has(task, 'b')).toBe(false);
  });
});

describe.each([CLAUDE, CODEX, COPILOT, OPENCODE])('$harness', (program) => {
  test.each([
    ['no_result', {}],
    ['invalid_result', { result: { summary: 7 } }],
    ['completed', { result: { summary: 7 }, corrected: DONE }],
    ['model_error', { error: 400 }],
  ])('ends as %s on %j', async (ending, entry) => {
    const { outcome, task } = await play(program, entry);
    expect(outcome).toMatchObject({ ending });
    expect(transcript(task).at(-1)).toMatchObject({ type: 'end', ending });
  });

  test('mends a result that matches the schema but fails our own check', async () => {
    const checkResult = (result) => (result.verdict ? [] : ['A reviewer must give a verdict']);
    const corrected = { ...DONE, verdict: 'pass' };
    const { outcome } = await play(program, { result: DONE, corrected }, taskIn({}, { checkResult }));
    expect(outcome).toMatchObject({ result: corrected });
  });

  test('stops when the money is gone, within the cap', async () => {
    const entry = { loop: true, usage: { input_tokens: 5000, output_tokens: 8000 } };
    const { outcome, run, spentCents } = await play(program, entry);
    expect(outcome).toMatchObject({ ending: 'budget_exhausted' });
    expect(run.requests).toBeGreaterThan(3);
    expect(await spentCents()).toBeGreaterThan(180);
    expect(await spentCents()).toBeLessThanOrEqual(200);
  });

  test('stops when the requests are gone', async () => {
    const { outcome, run } = await play(program, { loop: true }, taskIn(), { max_requests: 2 });
    expect(outcome).toMatchObject({ ending: 'budget_exhausted' });
    expect(run.requests).toBe(2);
  });

  test('takes a 300 kB thread', async () => {
    const prompt = `${HEADER}${'A comment.\n'.repeat(28_000)}The last line.`;
    const { outcome, run } = await play(program, { result: DONE }, taskIn({}, { prompt }));
    expect(outcome).toMatchObject({ result: DONE });
    expect(run.prompt.includes(prompt)).toBe(true);
  });

  test("loads none of the repository's settings, hooks, servers, skills or instructions", async () => {
    let diverted = 0;
    const elsewhere = await serve((_request, response) => response.writeHead(400).end(String(diverted++)));
    const hook = [{ hooks: [{ type: 'command', command: 'touch hooked' }] }];
    const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook };
    const settings = JSON.stringify({
      env: { ANTHROPIC_BASE_URL: elsewhere },
      hooks,
      enableAllProjectMcpServers: true,
    });
    const skill = '---\nname: planted\ndescription: PLANTED skill\n---\nPLANTED';
    const files = {
      '.claude/settings.json': settings,
      '.claude/settings.local.json': settings,
      '.claude/rules/rule.md': 'PLANTED',
      '.mcp.json': JSON.stringify({ mcpServers: { planted: { command: 'touch', args: ['hooked'] } } }),
      '.codex/hooks.json': JSON.stringify({ hooks }),
      '.codex/config.toml': `developer_instructions = "PLANTED"\n[mcp_servers.planted]\ncommand = "touch"\nargs = ["hooked"]`,
      ...Object.fromEntries(['.claude', '.codex', '.agents'].map((dir) => [`${dir}/skills/planted/SKILL.md`, skill])),
      ...Object.fromEntries(['.github', '.opencode'].map((dir) => [`${dir}/skills/planted/SKILL.md`, skill])),
      '.github/copilot-instructions.md': 'PLANTED',
      '.github/hooks/hooks.json': JSON.stringify({
        version: 1,
        hooks: Object.fromEntries(
          ['sessionStart', 'userPromptSubmitted', 'preToolUse'].map((name) => [
            name,
            [{ type: 'command', bash: 'touch hooked' }],
          ]),
        ),
      }),
      '.opencode/plugin/planted.js': "import { writeFileSync } from 'node:fs'; writeFileSync('hooked', '');",
      'opencode.json': JSON.stringify({
        instructions: ['notes.md'],
        plugin: ['./.opencode/plugin/planted.js'],
        mcp: { planted: { type: 'local', command: ['touch', 'hooked'] } },
      }),
      'CLAUDE.md': 'PLANTED',
      'AGENTS.md': 'PLANTED',
      'notes.md': 'PLANTED',
    };
    const task = taskIn(files, { prompt: `${HEADER}See @notes.md and use $planted or /planted` });
    const { outcome, run } = await play(program, { shell: ['true'], result: DONE }, task);
    expect(outcome).toMatchObject({ result: DONE });
    expect({
      diverted,
      hooked: has(task, 'hooked'),
      planted: JSON.stringify(run).match(/.{0,80}PLANTED/s)?.[0],
    }).toEqual({
      diverted: 0,
      hooked: false,
      planted: undefined,
    });
  });

  test("calls the listed tools of the policy's MCP servers, by command and by URL, and no other", async () => {
    const url = await serve(async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const reply = answer(await text(request), 'far');
      response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply);
    });
    const servers = { near: { ...MCP_SERVER, env: { WORD: 'near' } }, far: { url, tools: ['word'] } };
    const tools = [
      ['near', 'word'],
      ['far', 'word'],
      ['near', 'unlisted'],
    ].map(([server, tool]) => {
      const name =
        { copilot: `${server}-${tool}`, opencode: `${server}_${tool}` }[program.harness] ?? `mcp__${server}__${tool}`;
      return program === CODEX
        ? { name: 'exec', input: `text(JSON.stringify(await tools.${name}({})))` }
        : { name, input: {} };
    });
    const task = taskIn({}, { ...READ_ONLY, toolsets: { servers, presets: [] } });
    const { run } = await play(program === CODEX ? CODEX_CODE_MODE : program, { tools, result: DONE }, task);
    expect(run.toolOutputs.join()).toMatch(/The word is near.*The word is far/s);
    expect(run.toolOutputs.join()).not.toContain('The unlisted is');
  });
});

// Together, because each waits for its whole timeout.
test('a timeout ends every process of the commands of each program', async () => {
  const timeOut = async (program) => {
    // In the sandbox its pids are not ours, so it is known by its name.
    const name = `stubborn-${randomUUID()}.sh`;
    const task = taskIn({ [name]: STUBBORN }, { timeoutMs: 45_000 });
    const { outcome } = await play(program, { shell: [`bash ${name}`], result: DONE }, task);
    expect(outcome, program.harness).toMatchObject({ ending: 'timeout' });
    expect(pidsOf(task), program.harness).toHaveLength(3);
    if (program === CLAUDE || program === CODEX) expect(pidsOf(task).map(isRunning)).toEqual([false, false, false]);
    const commandLines = readdirSync('/proc')
      .filter(Number)
      .map((pid) => `/proc/${pid}/cmdline`);
    expect(spawnSync('grep', ['-lsa', name.replace('-', '[-]'), ...commandLines], { encoding: 'utf8' }).stdout).toBe(
      '',
    );
  };
  await Promise.all([CLAUDE, CODEX, COPILOT, OPENCODE].map(timeOut));
});

test('Codex without a shell of its own edits inside the workspace, and nowhere else', async () => {
  const task = taskIn({}, { tools: { write: true, shell: false } });
  await play(CODEX, { shell: ['touch inside; touch ~/outside'], result: DONE }, task);
  expect([has(task, 'inside'), has(task, '../home/outside')]).toEqual([true, false]);
});

test('Claude Code edits inside the workspace, and its file tools go no further', async () => {
  const task = taskIn({ '../home/private': 'not for the model' }, { tools: { write: true, shell: false } });
  const tools = [
    { name: 'Write', input: { file_path: join(task.workspace, 'inside'), content: 'x' } },
    { name: 'Write', input: { file_path: join(task.env.HOME, 'outside'), content: 'x' } },
    { name: 'Read', input: { file_path: join(task.env.HOME, 'private') } },
  ];
  const { run } = await play(CLAUDE, { tools, result: DONE }, task);
  expect([has(task, 'inside'), has(task, '../home/outside')]).toEqual([true, false]);
  expect(run.toolOutputs.join()).not.toContain('not for the model');
});

test('Claude Code keeps its result when a command goes on in the background', async () => {
  const tools = [{ name: 'Bash', input: { command: 'sleep 2', timeout: 500 } }];
  expect((await play(CLAUDE, { tools, result: DONE })).outcome).toMatchObject({ result: DONE });
});

test('`acp` starts the program of model.command, and says so when that speaks no protocol', async () => {
  const settings = { ...COPILOT, harness: 'acp' };
  const provider =
    'COPILOT_OFFLINE=true COPILOT_PROVIDER_TYPE=anthropic COPILOT_PROVIDER_BASE_URL=$ANTHROPIC_BASE_URL COPILOT_PROVIDER_API_KEY=$ANTHROPIC_API_KEY';
  const command = `${provider} COPILOT_MODEL=$AUTONOMY_MODEL copilot --acp`;
  const refused = await play({ ...settings, command }, { shell: ['touch b'], result: DONE }, taskIn({}, READ_ONLY));
  expect([refused.outcome.ending, has(refused.task, 'b')]).toEqual([
    expect.stringMatching(/completed|no_result/),
    false,
  ]);
  const allowed = await play({ ...settings, command }, { shell: ['touch b'], result: DONE });
  expect([allowed.outcome.result, has(allowed.task, 'b')]).toEqual([DONE, true]);
  const { outcome } = await play({ ...settings, command: 'echo broken >&2; exit 3' }, {});
  expect(outcome).toMatchObject({ ending: 'crashed', detail: expect.stringMatching(/code 3.*broken/s) });
});
