import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import xterm from '@xterm/headless';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, machine, PASS } from './machine.ts';
import { saveScreen } from './pictures.ts';

const PROGRAM = join(PACKAGE_ROOT, 'bin/open-autonomy.js');
const FILE_TASK = {
  tools: [
    { name: 'file_task', input: { title: 'Add a usage line', body: 'README.md should say how to run the demo.' } },
  ],
};
const DEVELOPER = [{ shell: ['echo Usage >> README.md'], result: { summary: 'Add usage' } }];

/** `script` gives the program a pseudo-terminal, and xterm shows what a person would see on it. */
function inTerminal({ repo, env }) {
  const terminal = new xterm.Terminal({ cols: 100, rows: 60, allowProposedApi: true });
  const child = spawn(
    'script',
    ['-qec', `stty cols 100 rows 60; exec "${process.execPath}" "${PROGRAM}" chat`, '/dev/null'],
    { cwd: repo.root, env: { ...env, TERM: 'xterm-256color' } },
  );
  child.stdout.on('data', (chunk) => terminal.write(chunk));
  onTestFinished(() => void child.kill());
  const { active } = terminal.buffer;
  const screen = () =>
    Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true))
      .join('\n')
      .trimEnd();
  const type = async (after, keys) => {
    await eventually(() => expect(screen()).toMatch(after));
    child.stdin.write(keys);
  };
  return { screen, type, ended: once(child, 'exit') };
}

const PROMPT = /Enter for the commands\n└$/;

test('a terminal session answers, shows its tools and spend, asks before a change, and has a palette', async () => {
  const rig = await machine({
    script: {
      ask: [
        {
          tools: [
            { name: 'search', input: { pattern: 'Usage' } },
            { name: 'read', input: { path: 'README.md' } },
          ],
          result: 'No. README.md has only a heading.',
        },
        { require: ['only a heading'], ...FILE_TASK, result: 'It is filed as #1, and the developer has started.' },
        { require: ['only a heading'], result: 'The session went on.', otherwise: { result: 'Nothing came before.' } },
      ],
      developer: DEVELOPER,
      reviewer: PASS,
    },
  });
  const { screen, type, ended } = inTerminal(rig);
  await type(PROMPT, 'Does the README say how to use this?\r');
  await type(/→ read README.md.*only a heading.*This session: \$0\.0[1-9].*commands\n└$/s, 'Then add that.\r');
  await type(/File this task.*Allow.*Deny/s, 'y');
  await type(/developer has started.*commands\n└$/s, '/\r');
  await eventually(() => expect(screen()).toContain('/approve ITEM COMMIT'));
  await saveScreen(screen(), 'chat');
  await type(/Command/, 'inspect');
  await type(/● \/inspect RUN/, '\r');
  await type(/◆ {2}\/inspect RUN/, `${/Run (\d+)/.exec(screen())[1]}\r`);
  await type(/search Usage: No matches.*commands\n└$/s, '/reset\r');
  await type(/starts afresh.*commands\n└$/s, 'What did I ask?\r');
  await type(/Nothing came before.*commands\n└$/s, '\x03');
  expect((await ended)[0]).toBe(0);
  expect(rig.repo.git('show', 'main:README.md')).toBe('# Demo\nUsage');
});

test('`ask` sees neither secrets nor tools that change, a pipe can allow nothing, and `run` files its text', async () => {
  const reads = ['.env', 'draft.md'].map((path) => ({ name: 'read', input: { path } }));
  const rig = await machine({
    files: { '.env': 'WORD=hidden-word\n' },
    policy: { chat: { max_daily_usd_cents: 50, max_usd_cents: 50 } },
    script: {
      ask: [
        {
          tools: [...reads, { name: 'write', input: { path: 'a', content: '' } }, ...FILE_TASK.tools],
          result: 'I could not.',
        },
        { ...FILE_TASK, result: 'Denied.', usage: { output_tokens: 12_000 } },
      ],
      developer: [{ ...DEVELOPER[0], require: ['Add a usage line', 'At the end.'] }],
      reviewer: PASS,
    },
  });
  const { repo, json, oa, model, env } = rig;
  writeFileSync(join(repo.root, 'draft.md'), 'hidden-word');
  const apartFromLog = () => [
    repo.git('for-each-ref').replace(/.*agent-sessions\n/, ''),
    repo.git('status', '--porcelain'),
  ];
  const before = apartFromLog();
  expect(await json('ask', 'What is the word?')).toMatchObject({
    answer: 'I could not.',
    usd_cents: expect.any(Number),
  });
  expect(model.runs[0].toolOutputs).toEqual(
    [/ENOENT/, /ENOENT/, /no tool "write"/, /no tool "file_task"/].map((pattern) => expect.stringMatching(pattern)),
  );

  const piped = spawn(process.execPath, [PROGRAM, 'chat'], { cwd: repo.root, env });
  piped.stdin.end('Add usage\n');
  await once(piped, 'exit');
  expect(model.runs[1].toolOutputs).toEqual([expect.stringContaining('not allowed')]);
  expect(apartFromLog()).toEqual(before);
  expect(new Set(rig.decisions())).toEqual(new Set(['notice/informed']));
  expect(await oa('ask', 'Once more?')).toMatchObject({
    code: 1,
    output: expect.stringContaining('chat.max_daily_usd_cents'),
  });

  expect((await json('run', 'developer', 'Add a usage line\n\nAt the end.')).tasks).toMatchObject([
    { title: 'Add a usage line', state: 'done' },
  ]);
});

test("the mentor's skill is a candidate until it is approved, and then the developer can load three", async () => {
  const skill = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\nSteps for ${name}.\n`;
  const draft = (name) => ({
    shell: [`mkdir .codex/skills/${name}; printf -- '${skill(name)}' > .codex/skills/${name}/SKILL.md`],
    result: { summary: `Add ${name}` },
  });
  const loads = ['kept', 'a', 'unwanted', 'off', 'b', 'c'].map((name) => ({ name: 'load_skill', input: { name } }));
  const { oa, json, model } = await machine({
    files: Object.fromEntries(['a', 'b', 'c', 'off'].map((name) => [`.codex/skills/${name}/SKILL.md`, skill(name)])),
    policy: { skills: { disabled: ['off'] } },
    script: {
      mentor: [draft('unwanted'), draft('kept')],
      reviewer: PASS,
      developer: [{ tools: loads, result: { summary: 'Nothing', notes: ['Run sh test.sh.'] } }],
    },
  });
  await oa('run', 'mentor');
  expect((await json('skills', 'candidates')).candidates).toMatchObject([{ name: 'unwanted', agent: 'mentor' }]);
  await oa('skills', 'reject', 'unwanted', 'Not for us.');
  await oa('start', '--until-idle');
  await oa('run', 'mentor');
  expect((await oa('skills', 'approve', 'kept', '1234567')).code).toBe(1);
  expect((await oa('skills', 'approve', 'kept')).stdout).toContain('approved');

  await oa('run', 'developer', 'Anything');
  const { prompt, toolOutputs } = model.runs.at(-1);
  expect(['About kept.', 'About off.', 'Steps for kept.'].map((text) => prompt.includes(text))).toEqual([
    true,
    false,
    false,
  ]);
  expect(toolOutputs).toEqual(
    [/Steps for kept/, /Steps for a/, /no skill/, /no skill/, /Steps for b/, /loaded its 3/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );

  const [note] = (await json('memory')).notes;
  expect(note).toMatchObject({
    text: 'Run sh test.sh.',
    source: expect.stringContaining('developer on #'),
    approved: true,
  });
  await oa('memory', 'forget', note.id);
  expect((await json('memory', 'list')).notes).toEqual([]);
  expect((await json('why', '1')).tampering).toEqual([]);
});
