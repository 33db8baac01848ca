import { describe, expect, test } from 'vitest';
import { at, setUp } from './setup.ts';

const issue = { ...at, issue_number: 1 };

describe('access', () => {
  test("a job's token has exactly its permissions, in its own repository", async () => {
    const { github, repo, owner, client, propose } = await setUp();
    await owner.openIssue({ title: 'One' });
    await propose();
    await github.createRepository({ name: 'other' });
    const { rest } = client(repo.jobToken({ issues: 'write' }));
    await rest.issues.createComment({ ...issue, body: 'Allowed' });
    for (const refused of [
      () => rest.issues.createComment({ ...at, issue_number: 2, body: 'On a pull request' }),
      () => rest.pulls.merge({ ...at, pull_number: 2 }),
      () => rest.repos.createCommitStatus({ ...at, sha: 'main', state: 'success' }),
      () => rest.actions.listRepoVariables(at),
      () => rest.repos.getBranchProtection({ ...at, branch: 'main' }),
      () => rest.issues.create({ ...at, repo: 'other', title: 'Elsewhere' }),
    ]) {
      await expect(refused()).rejects.toThrow('Resource not accessible by integration');
    }
  });

  test('a wrong or missing token is a 401, and a private repository a 404', async () => {
    const { github, client } = await setUp({ private: true });
    await expect(client('wrong').rest.repos.get(at)).rejects.toMatchObject({ status: 401 });
    await expect(client().rest.issues.create({ ...at, title: 'x' })).rejects.toMatchObject({ status: 401 });
    await expect(client(github.token('stranger')).rest.repos.get(at)).rejects.toMatchObject({ status: 404 });
  });

  test('association and permission are different things', async () => {
    const { github, repo, bot } = await setUp({ organization: true, users: { member: 'read', lead: 'maintain' } });
    await repo.as('member').openIssue({ title: 'One', labels: ['ready'] });
    expect((await bot.rest.issues.get(issue)).data).toMatchObject({ author_association: 'MEMBER', labels: [] });
    const level = async (username: string) =>
      (await bot.rest.repos.getCollaboratorPermissionLevel({ ...at, username })).data;
    expect(await level('member')).toMatchObject({ permission: 'read' });
    expect(await level('lead')).toMatchObject({ permission: 'write', role_name: 'maintain' });
    github.token('Copilot', 'Bot');
    await expect(level('Copilot')).rejects.toMatchObject({ status: 404 });
  });
});

describe('limits', () => {
  test('lists come in pages, also below /api/v3', async () => {
    const { github, owner, client } = await setUp();
    for (let number = 1; number <= 105; number++) await owner.openIssue({ title: `Issue ${number}` });
    const enterprise = client(github.token('owner'), `${github.url}/api/v3`);
    expect((await enterprise.rest.issues.listForRepo(at)).data).toHaveLength(30);
    const all = await enterprise.paginate(enterprise.rest.issues.listForRepo, { ...at, per_page: 500 });
    expect(all.map(({ number }) => number)).toEqual(Array.from({ length: 105 }, (_, index) => 105 - index));
    expect(github.requests()).toHaveLength(3);
    expect(await enterprise.graphql('{ viewer { login } }')).toEqual({ viewer: { login: 'owner' } });
  });

  test('text that is too long is refused', async () => {
    const { owner } = await setUp();
    await owner.openIssue({ title: 'One' });
    await owner.comment(1, 'é'.repeat(65_536));
    for (const refused of [
      () => owner.comment(1, 'x'.repeat(65_537)),
      () => owner.label(1, 'x'.repeat(51)),
      () => owner.setStatus('main', { context: 'ci', state: 'success', description: 'x'.repeat(141) }),
    ]) {
      await expect(refused()).rejects.toMatchObject({ status: 422 });
    }
  });

  test("all of a repository's jobs share an hourly allowance", async () => {
    const { github, repo, client, admin } = await setUp({ settings: { requestsPerHour: 2 } });
    const read = () => client(repo.jobToken({})).rest.repos.get(at);
    expect((await read()).headers['x-ratelimit-remaining']).toBe('1');
    await read();
    await expect(read()).rejects.toThrow('API rate limit exceeded');
    await admin.rest.repos.get(at);
    github.advance(3_600_000);
    await read();
  });
});

test("the clock moves a second for a person's action, and shows in the Date header", async () => {
  const { github, repo, owner, bot } = await setUp();
  await owner.openIssue({ title: 'One' });
  await owner.comment(1, 'Later');
  expect(repo.snapshot().issues[0]).toMatchObject({
    createdAt: '2027-01-04T09:00:01Z',
    comments: [{ createdAt: '2027-01-04T09:00:02Z' }],
  });
  github.advance(60_000);
  expect((await bot.rest.issues.get(issue)).headers.date).toBe('Mon, 04 Jan 2027 09:01:02 GMT');
});

test('an injected fault can refuse a request, or carry it out and lose the answer', async () => {
  const { github, repo, owner, bot } = await setUp();
  await owner.openIssue({ title: 'One' });
  const say = (body: string) =>
    bot.rest.issues.createComment({ ...issue, body }).then(
      ({ status }) => status,
      ({ status }) => status,
    );
  github.failRequests({ method: 'post', path: '/comments', status: 422, skip: 1 });
  expect([await say('a'), await say('b'), await say('c')]).toEqual([201, 422, 201]);
  const stop = github.failRequests({ path: /comments$/, status: 0, when: 'after', times: Infinity });
  expect(await say('d')).toBe(500);
  stop();
  github.failRequests({ path: '/comments', job: 'developer/apply' });
  expect(await say('e')).toBe(201);
  expect(repo.snapshot().issues[0]?.comments.map(({ body }) => body)).toEqual(['a', 'c', 'd', 'e']);
  expect(github.requests().filter(({ injected }) => injected)).toHaveLength(2);
});

test('what is not modelled is a 501, and is listed', async () => {
  const { github, admin } = await setUp();
  await expect(admin.rest.repos.listWebhooks(at)).rejects.toMatchObject({ status: 501 });
  await expect(admin.rest.issues.listForRepo({ ...at, milestone: '1' })).rejects.toMatchObject({ status: 501 });
  await expect(admin.graphql('{ viewer { bio } }')).rejects.toMatchObject({ status: 501 });
  expect(github.unmodelled()).toEqual([
    expect.stringContaining('GET /repos/owner/demo/hooks'),
    expect.stringContaining('milestone'),
    expect.stringContaining('bio'),
  ]);
});

test('GraphQL tells who edited an issue, and spells a bot without [bot]', async () => {
  const { repo, owner, bot } = await setUp();
  await repo.as('dependabot[bot]').openIssue({ title: 'One', body: 'Before' });
  const read = (number: number) =>
    bot.graphql(`{ repository(owner: "owner", name: "demo") { issue(number: ${number}) {
      author { __typename login } editor { login } lastEditedAt
      timelineItems(last: 1, itemTypes: [RENAMED_TITLE_EVENT]) { nodes { ... on RenamedTitleEvent { currentTitle } } } } } }`);
  await owner.editIssue(1, { title: 'Two' });
  await owner.editIssue(1, { title: 'Three' });
  const timelineItems = { nodes: [{ currentTitle: 'Three' }] };
  const author = { __typename: 'Bot', login: 'dependabot' };
  expect(await read(1)).toEqual({ repository: { issue: { author, editor: null, lastEditedAt: null, timelineItems } } });
  await owner.editIssue(1, { body: 'After' });
  expect(await read(1)).toMatchObject({
    repository: { issue: { editor: { login: 'owner' }, lastEditedAt: '2027-01-04T09:00:04Z' } },
  });
  await expect(read(9)).rejects.toMatchObject({ errors: [{ type: 'NOT_FOUND' }] });
});

test('a private repository on the free plan has no protection', async () => {
  const { admin } = await setUp({ private: true, settings: { plan: 'free' } });
  await expect(admin.rest.repos.getBranchProtection({ ...at, branch: 'main' })).rejects.toThrow(
    'Upgrade to GitHub Pro',
  );
});
