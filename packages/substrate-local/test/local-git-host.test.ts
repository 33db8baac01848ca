import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findCheckout, findDefaultBranch, refuseUnusableClone } from '../src/machine/checkout.ts';
import { underBorrowedLogin } from '../src/tracker/borrowed-login.ts';
import { LOCAL_BOT, localGitHost } from '../src/tracker/local-git-host.ts';
import { makeRepository, scratchFolder } from './repository.ts';

const OWNER = { login: 'owner', bot: false };
const MESSAGE = { title: 'Add usage (#1)', message: 'Why.' };

function readHost({ gitDir }, actor = LOCAL_BOT, more = {}) {
  return localGitHost(
    { gitDir, defaultBranch: 'main', committer: { name: 'bot', email: 'bot@localhost' }, ...more },
    actor,
  );
}

async function proposed(files = { 'README.md': '# Demo\nUsage\n' }) {
  const repo = makeRepository({ 'README.md': '# Demo\n', 'notes.txt': 'one\n', '.gitignore': '.env\n' });
  repo.git('switch', '--quiet', '--create', 'agent/issue-1');
  const sha = repo.commit(files);
  repo.git('switch', '--quiet', 'main');
  const host = readHost(repo);
  await host.openPull({ base: 'main', branch: 'agent/issue-1', title: 'Add usage', body: '' });
  return { repo, host, sha };
}

describe('tasks', () => {
  test('stay in the repository, off the working tree, with who did what', async () => {
    const repo = makeRepository();
    const body = 'data 3\ndone\n naïve 🙂';
    await readHost(repo, OWNER).createIssue({ title: 'One', body, labels: ['Ready'] });
    await readHost(repo).removeLabel(1, 'ready');
    await readHost(repo).comment(1, 'Hello');

    const copy = scratchFolder();
    repo.git('clone', '--quiet', '--mirror', '.', copy);
    const host = readHost({ gitDir: copy });
    expect(await host.item(1)).toMatchObject({ body, author: OWNER, labels: [], commentCount: 1 });
    expect((await host.timeline(1)).labelEvents.map(({ actor }) => actor)).toEqual([OWNER, LOCAL_BOT]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('hold no control character', async () => {
    const host = readHost(makeRepository(), OWNER);
    await host.createIssue({ title: 'A\u001b[2J\u202eB', body: 'C\0D', labels: [] });
    expect(await host.item(1)).toMatchObject({ title: 'AB', body: 'CD' });
  });

  test('writers that race lose nothing and share no number', async () => {
    const repo = makeRepository();
    const titles = [...'abcdefgh'];
    const numbers = await Promise.all(
      titles.map((title) => readHost(repo).createIssue({ title, body: '', labels: [] })),
    );
    const items = await readHost(repo).items({ state: 'all' });
    expect(numbers.map((number) => items[number - 1].title)).toEqual(titles);
  });

  test('a format from a later release is refused, not read as empty', async () => {
    const repo = makeRepository();
    repo.git('switch', '--quiet', '--orphan', 'agent-tasks');
    repo.commit({ 'tasks/0/1.json': '{"schema":"open-autonomy.task.v2"}' });
    await expect(readHost(repo).items({ state: 'open' })).rejects.toThrow('Upgrade open-autonomy');
  });
});

describe('merging', () => {
  test('moves the checked-out branch, and keeps edits, staged changes and new files', async () => {
    const { repo, host, sha } = await proposed();
    repo.write({ 'notes.txt': 'staged\n' });
    repo.git('add', 'notes.txt');
    repo.write({ 'notes.txt': 'edited\n', 'new.txt': 'new\n' });
    const status = repo.git('status', '--porcelain');

    expect(await host.merge(1, { sha, ...MESSAGE })).toEqual({ outcome: 'merged', sha: repo.git('rev-parse', 'main') });
    expect(repo.git('status', '--porcelain')).toBe(status);
    expect([repo.read('README.md'), repo.read('notes.txt'), repo.git('show', ':notes.txt')]).toEqual([
      '# Demo\nUsage\n',
      'edited\n',
      'staged',
    ]);
    expect(await host.pull(1)).toMatchObject({ state: 'merged', headSha: sha });
  });

  test.each([
    ['an edit', 'README.md', { 'README.md': 'theirs\n' }],
    ['an untracked file', 'new.txt', { 'new.txt': 'theirs\n' }],
    ['an ignored file', '.env', { '.gitignore': '', '.env': 'theirs\n' }],
  ])('waits rather than overwrite %s', async (_name, path, files) => {
    const { repo, host, sha } = await proposed(files);
    repo.git('config', 'merge.autostash', 'true');
    repo.write({ [path]: 'mine\n' });
    const base = repo.git('rev-parse', 'main');
    expect(await host.merge(1, { sha, ...MESSAGE })).toEqual({
      outcome: 'not_mergeable',
      reason: expect.stringContaining(`uncommitted work on ${path}`),
    });
    expect([repo.read(path), repo.git('rev-parse', 'main'), (await host.pull(1)).state]).toEqual([
      'mine\n',
      base,
      'open',
    ]);

    const noted = repo.git('rev-parse', 'agent-tasks');
    await host.merge(1, { sha, ...MESSAGE, message: 'Later.' });
    expect(repo.git('rev-parse', 'agent-tasks')).toBe(noted);
    repo.git('stash', '--all');
    expect(await host.merge(1, { sha, ...MESSAGE })).toMatchObject({ outcome: 'merged' });
  });

  test('leaves another checked-out branch alone, and waits for a rebase of the base', async () => {
    const { repo, host, sha } = await proposed();
    repo.commit({ 'notes.txt': 'two\n' });
    expect(() => repo.git('rebase', '--exec', 'false', 'HEAD~1')).toThrow();
    expect(await host.merge(1, { sha, ...MESSAGE })).toMatchObject({ outcome: 'not_mergeable' });
    repo.git('rebase', '--abort');

    repo.git('switch', '--quiet', '--create', 'topic');
    expect(await host.merge(1, { sha, ...MESSAGE })).toMatchObject({ outcome: 'merged' });
    expect([repo.read('README.md'), repo.git('show', 'main:notes.txt')]).toEqual(['# Demo\n', 'two']);
    expect(await findDefaultBranch(await findCheckout(repo.root))).toBe('main');
  });

  test('refuses another head, a conflict and an objection', async () => {
    const { repo, host, sha } = await proposed();
    expect(await host.merge(1, { sha: '0'.repeat(40), ...MESSAGE })).toEqual({ outcome: 'head_changed' });
    const wary = readHost(repo, LOCAL_BOT, {
      beforeLanding: async ({ commit }) => repo.git('show', `${commit}:README.md`),
    });
    expect(await wary.merge(1, { sha, ...MESSAGE })).toEqual({ outcome: 'not_mergeable', reason: '# Demo\nUsage' });
    repo.commit({ 'README.md': '# Other\n' });
    expect((await host.pull(1)).mergeable).toBe('conflict');
    expect(await host.merge(1, { sha, ...MESSAGE })).toMatchObject({ outcome: 'not_mergeable' });
  });

  test('that fails halfway leaves every file as it was', async () => {
    const { repo, host, sha } = await proposed({ 'README.md': 'New\n', 'docs/new.md': 'New\n', 'notes.txt': 'two\n' });
    // Git fails on this file once it has written the others, as it would on a full disk.
    repo.write({ '.git/info/attributes': 'notes.txt filter=full\n' });
    for (const [key, value] of [
      ['smudge', 'false'],
      ['clean', 'cat'],
      ['required', 'true'],
    ])
      repo.git('config', `filter.full.${key}`, value);
    expect(await host.merge(1, { sha, ...MESSAGE })).toEqual({
      outcome: 'not_mergeable',
      reason: expect.stringContaining('cannot be moved'),
    });
    expect([repo.read('README.md'), repo.read('notes.txt'), repo.git('status', '--porcelain', '--ignored')]).toEqual([
      '# Demo\n',
      'one\n',
      '',
    ]);
    repo.git('config', 'filter.full.smudge', 'cat');
    expect(await host.merge(1, { sha, ...MESSAGE })).toMatchObject({ outcome: 'merged' });
  });

  test("never happens to a closed proposal, whose last commit outlives its branch and git's cleaning", async () => {
    const { repo, host } = await proposed();
    repo.git('switch', '--quiet', 'agent/issue-1');
    const last = repo.commit({ 'more.txt': 'More\n' });
    repo.git('switch', '--quiet', 'main');
    await host.closeItem(1, 'not_planned');
    repo.git('branch', '-D', 'agent/issue-1');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '--quiet', '--prune=now');
    expect([(await host.pull(1)).headSha, repo.git('show', `${last}:more.txt`)]).toEqual([last, 'More']);
  });

  test('a merge that died before it was noted is recognised', async () => {
    const { repo, host, sha } = await proposed();
    const merged = await host.merge(1, { sha, ...MESSAGE });
    repo.git('branch', '--force', 'agent-tasks', 'agent-tasks~1');
    expect(await readHost(repo).pull(1)).toMatchObject({ state: 'merged', mergeSha: merged.sha });
  });

  test('a branch that the maintainer merged or deleted by hand ends its proposal', async () => {
    const first = await proposed();
    first.repo.git('merge', '--quiet', '--no-ff', '--no-edit', 'agent/issue-1');
    first.repo.git('branch', '--delete', 'agent/issue-1');
    expect((await first.host.pull(1)).state).toBe('merged');
    const second = await proposed();
    second.repo.git('branch', '-D', 'agent/issue-1');
    expect((await second.host.pull(1)).state).toBe('closed');
  });
});

test("under a borrowed login, our writes read as a bot's and the maintainer's as their own", async () => {
  const person = readHost(makeRepository(), OWNER);
  const agent = underBorrowedLogin(person, scratchFolder());
  await agent.createIssue({ title: 'Ours', body: 'Text', labels: ['ready'] });
  await agent.comment(1, 'ok to merge');
  const [{ body: raw }] = (await person.timeline(1)).comments;
  await person.comment(1, `do not merge\n\n${raw.replace(/^/gm, '> ')}`);
  await person.removeLabel(1, 'ready');
  await person.addLabels(1, ['ready']);
  await agent.editItem(1, { body: 'Edited' });
  await person.createIssue({ title: 'Theirs', body: 'Text', labels: [] });
  await agent.editItem(2, { body: 'Edited' });

  const { comments, labelEvents } = await agent.timeline(1);
  expect(comments.map(({ author }) => author)).toEqual([LOCAL_BOT, OWNER]);
  expect(comments[0].body).toBe('ok to merge');
  expect(labelEvents.map(({ actor }) => actor)).toEqual([LOCAL_BOT, OWNER, OWNER]);
  expect(await agent.items({ state: 'all', creator: LOCAL_BOT.login })).toMatchObject([{ number: 1, body: 'Edited' }]);
  expect([(await agent.item(2)).author, (await agent.edits(2))[0].by]).toEqual([OWNER, LOCAL_BOT]);
});

describe('git as people use it', () => {
  test.each([
    ['merge', 'Add usage (#1)', 2],
    ['rebase', 'Change', 1],
  ])('lands by %s', async (method, subject, parents) => {
    const { repo, host, sha } = await proposed();
    repo.commit({ 'notes.txt': 'two\n' });
    expect(await host.merge(1, { sha, ...MESSAGE, method })).toMatchObject({ outcome: 'merged' });
    expect(repo.git('log', '-1', '--format=%s')).toBe(subject);
    expect(repo.git('log', '-1', '--format=%P').split(' ')).toHaveLength(parents);
    expect(repo.read('README.md') + repo.read('notes.txt')).toBe('# Demo\nUsage\ntwo\n');
  });

  test("lands though the branch's worktree was deleted", async () => {
    const { repo, host, sha } = await proposed();
    const gone = join(scratchFolder(), 'gone');
    repo.git('switch', '--quiet', '--detach');
    repo.git('worktree', 'add', '--quiet', gone, 'main');
    rmSync(gone, { recursive: true });
    expect(await host.merge(1, { sha, ...MESSAGE })).toMatchObject({ outcome: 'merged' });
  });

  test('does not guess between develop and a stale master', async () => {
    const repo = makeRepository();
    repo.git('branch', '--move', 'master');
    repo.git('switch', '--quiet', '--create', 'develop');
    repo.commit({ a: '' });
    await expect(findDefaultBranch(repo)).rejects.toThrow(/master or develop.*git config open-autonomy.branch/);
  });

  test.each([
    [['clone', '--depth=1'], 'shallow'],
    [['clone', '--filter=blob:none'], 'partial'],
    [['init', '--object-format=sha256'], 'sha256'],
  ])('refuses a repository made by %j at once', async (args, word) => {
    const repo = makeRepository();
    repo.commit({ a: '' });
    const copy = scratchFolder();
    repo.git(...args, ...(args[0] === 'clone' ? [`file://${repo.root}`] : []), copy);
    await expect(refuseUnusableClone({ gitDir: join(copy, '.git') })).rejects.toThrow(word);
  });
});
