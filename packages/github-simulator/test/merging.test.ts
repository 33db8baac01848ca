import type { Octokit } from '@octokit/rest';
import { expect, test } from 'vitest';
import { at, git, setUp } from './setup.ts';

async function arm(client: Octokit, number: number) {
  const { data } = await client.rest.pulls.get({ ...at, pull_number: number });
  const mutation =
    'mutation($id: ID!) { enablePullRequestAutoMerge(input: {pullRequestId: $id, mergeMethod: SQUASH}) { clientMutationId } }';
  await client.graphql(mutation, { id: data.node_id });
}

test('a merge is bound to its sha, and a squash is one commit with the given message', async () => {
  const { repo, bot, propose } = await setUp();
  const base = repo.tip();
  const { number, sha } = await propose();
  const head = await repo.as('writer').push({ branch: 'topic', files: { 'b.txt': 'b\n' } });
  const merge = {
    ...at,
    pull_number: number,
    merge_method: 'squash',
    commit_title: 'Title',
    commit_message: 'Body',
  } as const;
  await expect(bot.rest.pulls.merge({ ...merge, sha })).rejects.toMatchObject({ status: 409 });
  await bot.rest.pulls.merge({ ...merge, sha: head });
  expect((await git(repo.gitDir, 'log', '-1', '--format=%P%n%B', 'main')).text).toBe(`${base}\nTitle\n\nBody`);
  expect(await repo.readFile('b.txt')).toBe('b\n');
  expect(repo.snapshot().merges).toMatchObject([{ pull: number, headSha: head, mergeSha: repo.tip() }]);
  await expect(bot.rest.pulls.merge(merge)).rejects.toMatchObject({ status: 405 });
});

test('a conflict and a draft are a 405, and mergeability can be unknown at first', async () => {
  const { owner, bot, propose } = await setUp({ settings: { lazyMergeability: true } });
  const { number } = await propose({ 'README.md': 'Theirs\n' });
  await owner.setDraft(number, true);
  await expect(owner.merge(number)).rejects.toThrow('still a draft');
  await owner.push({ files: { 'README.md': 'Ours\n' } });
  const mergeable = async () => (await bot.rest.pulls.get({ ...at, pull_number: number })).data.mergeable;
  expect([await mergeable(), await mergeable()]).toEqual([null, false]);
  await expect(owner.merge(number)).rejects.toThrow('not mergeable');
});

test('protection wants its checks on the newest commit, a current branch, and an approval by someone else', async () => {
  const protection = { requiredChecks: ['ci'], strict: true, requiredApprovals: 1 };
  const { repo, owner, bot, propose } = await setUp({ protection });
  const { number, sha } = await propose();
  const merge = () => bot.rest.pulls.merge({ ...at, pull_number: number });
  await expect(merge()).rejects.toThrow('"ci" is expected');
  await owner.setStatus(sha, { context: 'CI', state: 'success' });
  await expect(repo.as('writer').review(number, { state: 'approve' })).rejects.toMatchObject({ status: 422 });
  await repo.as('reader').review(number, { state: 'approve' });
  await expect(merge()).rejects.toThrow('approving review is required');
  await owner.review(number, { state: 'approve' });
  await owner.push({ files: { c: 'c' } });
  expect((await bot.rest.pulls.get({ ...at, pull_number: number })).data.mergeable_state).toBe('behind');
  await bot.rest.pulls.updateBranch({ ...at, pull_number: number });
  await expect(merge()).rejects.toThrow('"ci" is expected');
  await owner.setStatus('topic', { context: 'ci', state: 'success' });
  expect((await merge()).data.merged).toBe(true);
});

test("a person's merge closes the issue that it names, and a job's does not", async () => {
  const { repo, owner, bot } = await setUp();
  for (const head of ['one', 'two']) await owner.openIssue({ title: head });
  for (const [index, head] of ['one', 'two'].entries()) {
    await owner.push({ branch: head, files: { [head]: head } });
    await owner.openPull({ head, title: head, body: `Closes #${index + 1}` });
  }
  await owner.merge(3);
  await bot.rest.pulls.merge({ ...at, pull_number: 4 });
  expect(repo.snapshot().issues.map(({ state }) => state)).toEqual(['closed', 'open']);
});

test('auto-merge refuses a clean pull request, survives a push, and merges once the checks pass', async () => {
  const { repo, owner, bot, propose } = await setUp();
  const { number } = await propose();
  await expect(arm(bot, number)).rejects.toThrow('Auto merge is not allowed');
  repo.settings.allowAutoMerge = true;
  await expect(arm(bot, number)).rejects.toThrow('clean status');
  repo.protect('main', { requiredChecks: ['ci'] });
  await arm(bot, number);
  const later = await repo.as('writer').push({ branch: 'topic', files: { later: 'x' } });
  expect(repo.snapshot().pulls[0]).toMatchObject({ autoMerge: true, merged: false });
  await owner.setStatus(later, { context: 'ci', state: 'success' });
  expect(repo.snapshot().pulls[0]).toMatchObject({ merged: true, mergedBy: 'github-actions[bot]', headSha: later });
});

test('a job may open a pull request only where the repository allows it', async () => {
  const { owner, admin, bot } = await setUp({ settings: { actionsCanCreatePulls: false } });
  await owner.push({ branch: 'topic', files: { a: 'a' } });
  const open = () => bot.rest.pulls.create({ ...at, head: 'topic', base: 'main', title: 'A' });
  await expect(open()).rejects.toThrow('not permitted to create or approve');
  await admin.rest.actions.setGithubActionsDefaultWorkflowPermissionsRepository({
    ...at,
    can_approve_pull_request_reviews: true,
  });
  await open();
  await expect(open()).rejects.toThrow('already exists');
});

test('a pull request lists both sides of a rename, and a review comment must be on a line of its diff', async () => {
  const { repo, bot } = await setUp();
  await repo
    .as('writer')
    .push({ branch: 'topic', files: { 'README.md': null, 'docs/é "x".md': '# Demo\n', 'new.txt': 'one\n' } });
  const pull = { ...at, pull_number: await repo.as('writer').openPull({ head: 'topic', title: 'Move' }) };
  expect((await bot.rest.pulls.listFiles(pull)).data).toMatchObject([
    { filename: 'docs/é "x".md', previous_filename: 'README.md', status: 'renamed' },
    { filename: 'new.txt', status: 'added', additions: 1, patch: '@@ -0,0 +1 @@\n+one' },
  ]);
  const review = (line: number) =>
    bot.rest.pulls.createReview({ ...pull, event: 'COMMENT', comments: [{ path: 'new.txt', line, body: 'Here' }] });
  await expect(review(2)).rejects.toThrow('Line could not be resolved');
  await review(1);
  expect(repo.snapshot().pulls[0]?.reviews).toMatchObject([{ comments: [{ path: 'new.txt', line: 1 }] }]);
});
