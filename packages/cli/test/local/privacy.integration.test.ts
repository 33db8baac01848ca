import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machine, PASS } from './machine.ts';

test('a value that `--env` hands over is in no proposal, record or transcript', async () => {
  const value = 'tulip/fjord 42';
  const { repo, oa, env, model } = await machine({
    files: { 'test.sh': 'echo "Connecting with $DB_PASS"; test ! -e fails\n' },
    policy: { autonomy: { level: 'auto-merge', max_ci_retries: 0 } },
    script: {
      developer: [
        { item: 1, shell: ['echo "$DB_PASS" | tee config.txt'], result: { summary: `Store ${value}` } },
        { item: 2, shell: ['printf %s "$DB_PASS" | base64; touch fails'], result: { summary: 'Fail' } },
      ],
      reviewer: PASS,
    },
  });
  env.DB_PASS = value;
  await oa('tasks', 'add', 'Store it');
  await oa('tasks', 'add', 'Print it');
  const outputs = [];
  for (const task of ['1', '2']) outputs.push((await oa('run', 'developer', task, '--env', 'DB_PASS')).output);
  const objects = repo.git('cat-file', '--batch-all-objects', '--batch');
  const state = execFileSync('grep', ['-rahe', '', join(repo.gitDir, 'open-autonomy')], { maxBuffer: 2 ** 28 });
  const everything = [objects, state, ...outputs].join('\n');
  expect([model.runs.length, everything.includes('Connecting with')]).toEqual([3, true]);
  expect([value, btoa(value)].filter((spelling) => everything.includes(spelling))).toEqual([]);
});

test("goals run a proposal's code in the sandbox", async () => {
  const { repo, oa, home } = await machine({
    files: { 'GOALS.md': '# Goals\n\n## works\n- **check:** `sh check.sh`\n- **weight:** 5\n', 'check.sh': 'exit 1\n' },
  });
  writeFileSync(join(home, '.npmrc'), 'private-token');
  repo.git('switch', '--quiet', '--create', 'agent/issue-1');
  repo.commit({ 'check.sh': `cat ${home}/.npmrc; rm -f ${home}/.npmrc; echo It ran; exit 1\n` });
  repo.git('switch', '--quiet', 'main');
  const staysInside = async (...args) => {
    const { output } = await oa('goals', 'measure', '--json', ...args);
    expect(output).toContain('It ran');
    expect([output.includes('private-token'), existsSync(join(home, '.npmrc'))]).toEqual([false, true]);
  };
  await staysInside('--commit', 'agent/issue-1');
  repo.git('merge', '--squash', 'agent/issue-1');
  await staysInside();
  expect(repo.git('status', '--porcelain')).toBe('M  check.sh');
});

test('the person and the model see the same text of a task', async () => {
  const body = 'Remove the `<!-- TODO -->` line, and add <a href="/terms">Terms</a>';
  const { oa, model } = await machine({ script: { developer: [{ result: { summary: 'Nothing' } }] } });
  await oa('tasks', 'add', 'Link the terms', '--body', body);
  await oa('run', 'developer', '1');
  expect((await oa('tasks', 'show', '1')).stdout).toContain(body);
  expect(model.runs[0].prompt).toContain(body);
});
