import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../substrate-local/test/repository.ts';
import { eventually, machine, PASS } from './machine.ts';

const USAGE = { shell: ['echo Usage >> README.md'], result: { summary: 'Add a usage line' } };

test.each([
  ['with its git', '$PPID'],
  ['while its git goes on', ''],
])('a merge that is killed halfway through the files, %s, is finished by the next start', async (_, gitToo) => {
  const names = ['a', 'b', 'm', 'y', 'z'].map((name) => `${name}.txt`);
  const { repo, oa, launch } = await machine({
    files: Object.fromEntries(names.map((name) => [name, 'old\n'])),
    script: {
      developer: [{ shell: ['for one in *.txt; do echo new > $one; done'], result: { summary: 'Renew' } }],
      reviewer: PASS,
    },
  });
  const victim = join(scratchFolder(), 'pid');
  repo.write({ '.git/info/attributes': 'm.txt filter=kill\n', 'draft.md': 'mine\n' });
  const kill = `if test -e ${victim}; then pid=$(cat ${victim}); rm ${victim}; kill -9 $pid ${gitToo}; fi; cat`;
  repo.git('config', 'filter.kill.smudge', kill);
  await oa('tasks', 'add', 'Renew the files');
  await oa('tasks', 'comment', '1', '/agent developer');
  const { child, ended } = launch('start', '--until-idle');
  writeFileSync(victim, String(child.pid));
  expect([(await ended).code, repo.read('a.txt')]).toEqual([null, 'new\n']);

  expect(await oa('start', '--until-idle')).toMatchObject({ code: 0 });
  expect(names.map(repo.read)).toEqual(names.map(() => 'new\n'));
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('?? draft.md');
  expect(repo.git('log', '--format=%s', '-2')).toBe('Renew the files (#2)\nChange');
});

test('the next command clears what a killed `ask` left, and `uninstall` removes or names the rest', async () => {
  const { repo, oa, launch, env, model } = await machine({
    script: { ask: [{ hang: true }, { result: 'A demo.' }], developer: [USAGE], reviewer: PASS },
  });
  const asking = launch('ask', 'What is this?');
  await eventually(() => expect(model.runs).toHaveLength(1));
  asking.child.kill('SIGKILL');
  await asking.ended;
  expect(readdirSync(env.TMPDIR)).not.toEqual([]);
  await oa('ask', 'What is this?');
  expect(readdirSync(env.TMPDIR)).toEqual([]);

  await oa('run', 'developer', 'Add usage');
  const { output } = await oa('uninstall', '--delete-log', '--yes');
  expect(existsSync(join(repo.gitDir, 'open-autonomy')), output).toBe(false);
  expect(repo.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/agent-tasks\nrefs/heads/main');
  expect(output).toContain('git branch -D agent-tasks');
});

test.each([
  ['as a fast-forward', ['merge', '--ff-only']],
  ['with a merge commit', ['merge', '--no-ff', '--no-edit']],
  ['by cherry-pick', ['cherry-pick', '-x']],
])('a proposal that was merged by hand, %s, can be reverted', async (_, merge) => {
  const { repo, oa } = await machine({
    policy: { merge: { mode: 'manual' } },
    script: { developer: [USAGE], reviewer: PASS },
  });
  await oa('run', 'developer', 'Add usage');
  repo.git(...merge, 'agent/issue-1');
  repo.commit({ 'later.txt': 'later\n' });
  expect(await oa('agent', '2', 'revert')).toMatchObject({ code: 0 });
  await oa('start', '--until-idle');
  const [revert] = repo.git('branch', '--list', '--format=%(refname)', 'agent/*').split('\n');
  expect(repo.git('diff', '--name-only', 'main', revert)).toBe('README.md');
  expect(repo.git('show', `${revert}:README.md`)).toBe('# Demo');
});
