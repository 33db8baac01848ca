import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive, processRef } from '@open-autonomy/runtime';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../substrate-local/test/repository.ts';
import { eventually, KEY, machine, PASS } from './machine.ts';

const USAGE = { shell: ['echo Usage >> README.md'], result: { summary: 'Add a usage line' } };

test('a task is triaged on schedule and merged, around uncommitted work, with no key in the run and nothing pushed', async () => {
  const triage = { type: 'triage', item: 1, outcome: 'develop', reason: 'It is clear.' };
  const { repo, oa, json, env, model } = await machine({
    script: {
      pm: [{ result: { summary: 'Triaged', effects: [triage] } }],
      developer: [{ ...USAGE, shell: [...USAGE.shell, `(env; pwd; ls; cat /proc/[0-9]*/environ)`] }],
      reviewer: PASS,
    },
  });
  const origin = scratchFolder();
  repo.git('init', '--bare', origin);
  repo.git('remote', 'add', 'origin', origin);
  Object.assign(env, { GH_TOKEN: 'made-up-github-token', MY_PASSWORD: 'made-up-password' });
  repo.write({ 'test.sh': 'exit 1\n', 'draft.txt': 'mine\n' });
  const status = repo.git('status', '--porcelain');
  await oa('tasks', 'add', 'Add usage', '--body', 'One line.');
  // A scheduler that last ran long ago owes the PM one tick.
  const marks = { 'pm 11 6 * * 1': '2020-01-01T00:00:00Z' };
  writeFileSync(
    join(repo.gitDir, 'open-autonomy/local-git/timetable.json'),
    JSON.stringify({ schema: 'open-autonomy.timetable.v1', marks }),
  );

  expect(await oa('start', '--until-idle')).toMatchObject({ code: 0 });
  expect(repo.read('README.md')).toBe('# Demo\nUsage\n');
  expect(repo.git('log', '-1', '--format=%B')).toMatch(
    /^Add usage \(#2\)\n\nAdd a usage line\n\nDecision-Log: \w{40}$/,
  );
  expect(repo.git('status', '--porcelain')).toBe(status);
  expect(repo.git('ls-remote', 'origin')).toBe('');
  expect(model.runs.map(({ agent }) => agent)).toEqual(['pm', 'developer', 'reviewer']);
  const { tasks } = await json('tasks', '--all');
  expect(tasks).toMatchObject([{ number: 1, state: 'done', proposal: 2 }]);
  expect(tasks[0].usdCents).toBeGreaterThan(0);

  const surroundings = model.runs[1].toolOutputs.join();
  expect(surroundings).toContain('README.md');
  for (const hidden of [KEY, 'made-up-github-token', 'made-up-password', 'draft.txt'])
    expect(surroundings).not.toContain(hidden);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test("a better skill waits for a maintainer's approval, even at auto-merge, and the next run then has it", async () => {
  const lesson = 'Run make client after a schema change.';
  const { repo, oa, json, model } = await machine({
    script: {
      mentor: [
        { shell: [`echo '${lesson}' >> .codex/skills/developer/SKILL.md`], result: { summary: 'Teach the developer' } },
      ],
      developer: [{ require: lesson, result: { summary: 'Unsure', escalate: { reason: 'Two ways.', ask: 'Which?' } } }],
      reviewer: PASS,
    },
  });
  const before = repo.git('rev-parse', 'main');
  const [, head] = /open-autonomy agent 1 approve (\w{7})/.exec(
    (await oa('run', 'mentor')).stdout.split('Run ').at(-1),
  );
  expect(repo.git('rev-parse', 'main')).toBe(before);
  expect((await oa('tasks', 'show', '1', '--diff')).stdout).toContain(`+${lesson}`);

  expect(await oa('agent', '1', 'approve', '0000000')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('is not the head'),
  });
  expect(await oa('agent', '1', 'approve', head)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('was merged into main'),
  });
  await oa('tasks', 'add', 'Change the schema');
  expect((await json('run', 'developer', '2')).tasks).toMatchObject([
    { state: 'input-required', note: expect.stringContaining('Two ways.') },
  ]);
  expect(model.runs.map(({ agent }) => agent)).toEqual(['mentor', 'reviewer', 'developer']);
});

test('there is one scheduler, it takes commands while it runs, and the next goes on after kill -9', async () => {
  const sleepers = () =>
    spawnSync('pgrep', ['-f', `^sleep ${seconds}$`], { encoding: 'utf8' })
      .stdout.split('\n')
      .filter(Boolean);
  const seconds = `300.${process.pid}`;
  const { repo, oa, launch, json, env, decisions } = await machine({
    script: {
      developer: [{ shell: [`echo Paid > paid.txt; sleep ${seconds}`] }, USAGE],
      reviewer: PASS,
    },
  });
  await oa('tasks', 'add', 'Add usage');
  const first = launch('start');
  await eventually(() => expect(first.seen.output).toContain('Started'));
  expect(await oa('start')).toMatchObject({ code: 1, output: expect.stringContaining(`process ${first.child.pid}`) });
  expect((await json('agent', '1', 'developer')).accepted).toBe(true);
  await eventually(() => expect(sleepers()).toHaveLength(1));
  const command = processRef(Number(sleepers()[0]));

  first.child.kill('SIGKILL');
  await eventually(() => expect(isAlive(command)).toBe(false));
  expect(await oa('start', '--until-idle')).toMatchObject({ code: 0 });
  expect(repo.read('README.md')).toBe('# Demo\nUsage\n');
  expect(repo.read('paid.txt')).toBe('Paid\n');
  expect(decisions().filter((kind) => /^develop|merged/.test(kind))).toEqual([
    'develop/failed',
    'develop/completed',
    'merge_gate/merged',
  ]);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test('a model that loops is stopped at its budget, with only an Ollama address', async () => {
  const { oa, json, env, model } = await machine({
    policy: { model: { harness: 'builtin', name: 'ollama/coder' }, budget: { max_requests: 3 } },
    script: { developer: [{ loop: true }] },
  });
  Object.assign(env, { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined });
  await oa('tasks', 'add', 'Add usage');
  expect(await oa('run', 'developer', '1')).toMatchObject({
    code: 1,
    output: expect.stringContaining('OLLAMA_BASE_URL'),
  });

  env.OLLAMA_BASE_URL = `${model.url}/v1`;
  const { run, tasks } = await json('run', 'developer', '1');
  expect([run.status, tasks[0].ask]).toEqual(['failed', expect.stringContaining('raise `budget`')]);
  expect(model.runs.map(({ requests }) => requests)).toEqual([3]);
});

test('killed after each kind of decision, before its effects, it still merges once and says nothing twice', async () => {
  const { repo, oa, launch, json, decisions } = await machine({ script: { developer: [USAGE], reviewer: PASS } });
  await oa('tasks', 'add', 'Add usage');
  await oa('tasks', 'comment', '1', '/agent developer');
  const before = repo.git('rev-parse', 'main');
  const met = new Set();
  for (let code = null; code === null; ) {
    const { child, seen, ended } = launch('start', '--until-idle');
    child.stdout.on('data', () => {
      const known = met.size;
      for (const [kind] of seen.stdout.matchAll(/#1 \w+: \w+/g)) met.add(kind);
      if (met.size > known) child.kill('SIGKILL');
    });
    ({ code } = await ended);
  }

  expect([repo.git('rev-parse', 'main^'), repo.read('README.md')]).toEqual([before, '# Demo\nUsage\n']);
  expect(decisions().filter((kind) => /^(publish|merge_gate|close)/.test(kind))).toEqual([
    'publish/accepted',
    'publish/opened',
    'merge_gate/approved',
    'merge_gate/merged',
    'close/closed',
  ]);
  const { state, remarks } = await json('tasks', 'show', '1');
  expect([state, new Set(remarks.map(({ body }) => body)).size]).toEqual(['done', remarks.length]);
  expect(repo.git('branch', '--list', 'agent/*')).toBe('');
});
