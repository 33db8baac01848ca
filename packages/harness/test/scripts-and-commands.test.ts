import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runAgent } from '../src/index.ts';
import { DONE, HEADER, modelAt, read, SECRET, scripted, taskIn, transcript } from './support.ts';

const script = (files, changes = {}) =>
  taskIn(files, { behavior: { kind: 'script', path: Object.keys(files)[0] }, ...changes });
const command = (line, changes = {}, url = 'http://proxy.invalid') =>
  taskIn({}, { model: modelAt(url, { harness: 'command', command: line }), ...changes });

describe('a script', () => {
  const body = `fs.writeFileSync(process.env.AUTONOMY_RESULT_FILE,
    JSON.stringify({ summary: fs.readFileSync(process.env.AUTONOMY_PROMPT_FILE, 'utf8') }));`;

  test.each([
    ['a.mjs', `import fs from 'node:fs'; ${body}`],
    ['a.js', `const fs = require('node:fs'); ${body}`],
    ['with space/a.ts', `\ufeffimport fs from 'node:fs';\r\nconst n: number = await 1; ${body}`],
  ])('%s reads its prompt and writes its result', async (path, source) => {
    const task = script({ [path]: source });
    expect(await runAgent(task)).toMatchObject({ ending: 'completed', result: { summary: task.prompt } });
  });

  test('imports other TypeScript, however the import is spelled', async () => {
    const task = script({
      'main.ts': `import { A, Shape } from './a.ts'; import { b } from './b.js'; const { c } = await import('./c');
        console.log(A.One, b satisfies Shape, c);`,
      'a.ts': 'export enum A { One = 1 }; export type Shape = number;',
      'b.ts': 'export const b: number = 2;',
      'c.ts': 'export const c = 3 as const;',
      'package.json': '{"type": "commonjs"}',
    });
    expect((await runAgent(task)).result).toEqual({ summary: 'main.ts finished.' });
    expect(transcript(task)).toContainEqual(expect.objectContaining({ type: 'output', text: '1 2 3' }));
  });

  test.each([
    ['a syntax error', { 'a.ts': '\nconst x: = 1' }, /a\.ts: .*\(2:10\)/],
    [
      'a throw',
      { 'a.ts': 'type A = 1;\n\nthrow new Error("no luck")' },
      /exited with code 1[\s\S]*no luck[\s\S]*a\.ts:3/,
    ],
  ])('%s is reported with its place', async (_kind, files, detail) => {
    expect(await runAgent(script(files))).toEqual({ ending: 'crashed', detail: expect.stringMatching(detail) });
  });

  test('that is missing is named', async () => {
    const outcome = await runAgent(taskIn({}, { behavior: { kind: 'script', path: 'gone.ts' } }));
    expect(outcome).toEqual({ ending: 'crashed', detail: expect.stringContaining('gone.ts is not in the repository') });
  });

  test('that owes a verdict cannot stay silent', async () => {
    const outcome = await runAgent(script({ 'a.mjs': '' }, { checkResult: () => ['verdict is required'] }));
    expect(outcome.ending).toBe('no_result');
  });
});

describe('a command', () => {
  const write = (text) => `printf '${text}' > "$AUTONOMY_RESULT_FILE"`;

  test('reaches the model through the usual variables', async () => {
    const model = await scripted({ require: 'Keep changes small.', result: DONE });
    const agent = `const { env } = process;
      const reply = await fetch(env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body: JSON.stringify({
        model: env.AUTONOMY_MODEL, messages: [{ role: "user", content: (await process.stdin.toArray()).join("") }] }) });
      console.log((await reply.json()).choices[0].message.content);`;
    const task = command(`node --input-type=module -e '${agent}' > "$AUTONOMY_RESULT_FILE"`, {}, model.url);
    expect((await runAgent(task)).result).toEqual(DONE);
  });

  test.each([
    ['completed', write('\\357\\273\\277{"summary": "Done"}\\r\\n')],
    ['no_result', 'true'],
    ['no_result', write('\\n')],
    ['invalid_result', write('{"summary"')],
    ['invalid_result', write('null')],
    ['invalid_result', 'mkfifo "$AUTONOMY_RESULT_FILE"'],
    ['invalid_result', 'head -c 2000000 /dev/zero > "$AUTONOMY_RESULT_FILE"'],
    ['crashed', `${write('{"summary": "Done"}')}; exit 2`],
    ['crashed', ' '],
  ])('ends as %s after %s', async (ending, line) => {
    expect((await runAgent(command(line))).ending).toBe(ending);
  });

  test('gets a 300 kB thread by file and on its input', async () => {
    const prompt = HEADER + 'x'.repeat(300_000);
    const task = command('cat > input; cp "$AUTONOMY_PROMPT_FILE" file', { prompt });
    await runAgent(task);
    expect([read(task, 'input').startsWith(prompt), read(task, 'file') === prompt]).toEqual([true, true]);
  });

  test('leaves a redacted transcript when it fails, also in a dot-folder', async () => {
    const task = command(`echo '${SECRET}' $OPENAI_API_KEY >&2; exit 1`);
    task.transcriptFile = join(task.scratch, '.agent-run', 'transcript.jsonl');
    const outcome = await runAgent(task);
    expect(outcome.detail).toBe('model.command exited with code 1.\n[redacted] [redacted]');
    expect(transcript(task)).toMatchObject([
      { type: 'start', harness: 'command', prompt: task.prompt },
      { type: 'output', stream: 'stderr', text: '[redacted] [redacted]' },
      { type: 'end', ending: 'crashed' },
    ]);
  });

  test('a private key is redacted though it spans lines', async () => {
    const redact = (text) => text.replace(/-----BEGIN[\s\S]*?(-----END.*|$)/g, '[redacted]');
    const task = command(`printf -- '-----BEGIN PRIVATE KEY-----\\nabcdef\\n-----END PRIVATE KEY-----\\nnext'`, {
      redact,
    });
    await runAgent(task);
    expect(transcript(task).flatMap(({ text }) => text ?? [])).toEqual(['[redacted]', 'next']);
  });
});

test('a transcript that cannot be written is an ending, not an exception', async () => {
  const task = script({ 'a.mjs': '' });
  const outcome = await runAgent({ ...task, transcriptFile: join(task.workspace, 'a.mjs', 'transcript.jsonl') });
  expect(outcome).toEqual({ ending: 'crashed', detail: expect.stringContaining('transcript could not be written') });
});
