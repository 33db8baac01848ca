import { expect, test } from 'vitest';
import { hosted } from './fixture.ts';

const finding = (path, line, body) => ({ path, line, body });

test('an issue is filed, labelled, edited and closed', async () => {
  const { host, repo } = await hosted();
  const number = await host.createIssue({ title: 'Plan', body: 'Do it', labels: ['area/ui #1'] });
  await host.addLabels(number, ['priority:high']);
  await host.removeLabel(number, 'area/ui #1');
  await host.removeLabel(number, 'never there');
  await host.editComment((await host.comment(number, 'First')).id, 'Second');
  await host.editItem(number, { title: 'Better plan' });
  await host.closeItem(number, 'not_planned');
  expect(repo.snapshot().issues).toMatchObject([
    {
      title: 'Better plan',
      body: 'Do it',
      labels: ['priority:high'],
      stateReason: 'not_planned',
      comments: [{ body: 'Second', author: host.self.login }],
    },
  ]);
});

test('a comment whose answer is lost is not sent again', async () => {
  const { host, repo, owner, github } = await hosted();
  await owner.openIssue({ title: 'One' });
  github.failRequests({ method: 'POST', path: '/comments', status: 502, when: 'after' });
  await expect(host.comment(1, 'Once')).rejects.toMatchObject({ kind: 'unavailable' });
  expect(repo.snapshot().issues[0].comments).toHaveLength(1);
});

test('opening a pull request twice gives the same one, and a refusal names the setting', async () => {
  const { host, repo, propose } = await hosted();
  const { pull } = await propose();
  expect(await host.openPull({ base: 'main', branch: 'agent/issue-1', title: 'Again', body: '' })).toBe(pull);
  repo.settings.actionsCanCreatePulls = false;
  await expect(propose('agent/issue-2')).rejects.toThrow(/open-autonomy provision.*Settings > Actions/);
});

test('a status fits what GitHub accepts', async () => {
  const { host, propose } = await hosted();
  const { sha } = await propose();
  await host.write({ type: 'commit_status', sha, name: 'ci', state: 'failed', description: '😀 x'.repeat(200) });
  const [check] = await host.checks(sha);
  expect(check).toMatchObject({ name: 'ci', state: 'failed' });
  expect(check.detail).toMatch(/^[ x…]{140}$/);
});

test('a finding outside the diff goes into the body of the one review', async () => {
  const { host, repo, propose } = await hosted();
  const { pull, sha } = await propose('change', { 'a.txt': 'two\n', 'b.txt': 'new\n' });
  const comments = [finding('a.txt', 1, 'First'), finding('untouched.txt', 3, 'Stray'), finding('b.txt', 1, 'Second')];
  await host.postReview(pull, { sha, body: 'Summary', comments });
  expect(repo.snapshot().pulls[0].reviews).toMatchObject([{ sha, body: 'Summary\n\n- `untouched.txt:3`: Stray' }]);
  expect(await host.lineComments(pull)).toMatchObject([comments[0], comments[2]]);
  expect((await host.timeline(pull)).reviews).toMatchObject([{ state: 'commented', commit: sha }]);
});

test('a merge is bound to its commit, and costs one request', async () => {
  const { host, owner, repo, propose, requestsOf } = await hosted();
  const { pull, commit } = await propose();
  const sha = await owner.push({ branch: 'agent/issue-1', files: { 'a.txt': 'three\n' } });
  expect(await host.merge(pull, commit)).toEqual({ outcome: 'head_changed' });
  expect((await host.pull(pull)).mergeSha).toBeUndefined();
  expect(await requestsOf(() => host.merge(pull, { ...commit, sha }))).toBe(1);
  expect(await host.pull(pull)).toMatchObject({ state: 'merged', mergeSha: repo.tip('main') });
});

test('a merge whose answer is lost, or that is repeated, is known to have happened', async () => {
  const { host, github, repo, propose } = await hosted();
  const { pull, commit } = await propose();
  github.failRequests({ path: '/merge', status: 502, when: 'after' });
  const outcomes = [await host.merge(pull, commit), await host.merge(pull, commit)];
  expect(outcomes).toEqual(outcomes.map(() => ({ outcome: 'merged', sha: repo.tip('main') })));
});

test('a merge that failed is not tried again, and a refusal gives its reason', async () => {
  const { host, github, repo, owner, propose } = await hosted();
  const { pull, commit } = await propose();
  github.failRequests({ path: '/merge', status: 502 });
  await expect(host.merge(pull, commit)).rejects.toMatchObject({ kind: 'unavailable' });
  repo.protect('main', { requiredChecks: ['build'] });
  expect(await host.merge(pull, commit)).toEqual({
    outcome: 'not_mergeable',
    reason: expect.stringContaining('build'),
  });
  expect((await host.pull(pull)).mergeable).toBe('blocked');
  await owner.push({ files: { 'a.txt': 'other\n' } });
  expect((await host.pull(pull)).mergeable).toBe('conflict');
  expect(repo.snapshot().merges).toEqual([]);
});

test('auto-merge is armed and disarmed, and "clean status" merges nothing', async () => {
  const { host, propose } = await hosted({
    settings: { allowAutoMerge: true },
    protection: { requiredChecks: ['ci'] },
  });
  const { pull, sha, commit } = await propose();
  expect(await host.armAutoMerge(pull, commit)).toBe('armed');
  expect((await host.pull(pull)).autoMergeArmed).toBe(true);
  await host.write({ type: 'disarm', pull });
  await host.write({ type: 'disarm', pull });
  await host.write({ type: 'commit_status', sha, name: 'ci', state: 'passed', description: 'Fine' });
  expect(await host.armAutoMerge(pull, commit)).toBe('clean');
  expect(await host.pull(pull)).toMatchObject({ state: 'open', mergeable: 'clean', autoMergeArmed: false });
});
