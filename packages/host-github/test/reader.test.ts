import { expect, test } from 'vitest';
import { graphqlFaults } from '../../github-simulator/src/api-check/graphql.ts';
import { buildTimeline, toActor, toCheckState } from '../src/facts.ts';
import { hosted } from './fixture.ts';

test('authority is the real permission, and a login that has no account has none', async () => {
  const users = { member: 'read', helper: 'triage', contributor: 'write', lead: 'maintain' };
  const { host } = await hosted({ users, private: true });
  const logins = ['owner', ...Object.keys(users), 'Copilot', 'dependabot[bot]'];
  expect(await Promise.all(logins.map(host.access))).toEqual([
    'admin',
    'read',
    'read',
    'write',
    'write',
    'none',
    'none',
  ]);
});

test('a bot is one identity however it is spelled, and a deleted account is nobody', () => {
  const bot = { login: 'dependabot[bot]', bot: true };
  expect(toActor({ login: 'dependabot', __typename: 'Bot' })).toEqual(bot);
  expect(toActor({ login: 'dependabot[bot]', type: 'Bot' })).toEqual(bot);
  expect(toActor({ login: 'dependabot', type: 'User' })).toEqual({ login: 'dependabot', bot: false });
  expect(toActor({ login: 'Copilot', type: 'Bot' }).bot).toBe(true);
  const { comments } = buildTimeline([{ event: 'commented', id: 1, user: null, body: null }], 7);
  expect(comments).toMatchObject([{ author: { login: 'ghost' }, body: '' }]);
});

test('reviews count in either letter case, from when they were submitted', () => {
  const review = (state, day) => ({ event: 'reviewed', state, submitted_at: day && `2026-01-0${day}T00:00:00Z` });
  const { reviews } = buildTimeline(
    [review('APPROVED', 3), review('pending'), review('approved', 1), review('CHANGES_REQUESTED', 2)],
    7,
  );
  expect(reviews.map(({ state }) => state)).toEqual(['approved', 'changes_requested', 'approved']);
});

test("a comment on a pull request's commit is part of its timeline", () => {
  const comments = [{ id: 4, user: { login: 'owner' }, body: 'Wait.', path: 'a.txt', line: 3 }];
  expect(
    buildTimeline([{ event: 'commit-commented', comments }], { owner: 'acme', repo: 'app' }, 7).commitComments,
  ).toMatchObject([{ item: 7, author: { login: 'owner' }, body: 'Wait.', path: 'a.txt' }]);
});

test.each(['skipped', 'neutral', 'action_required', 'stale', 'cancelled', null])(
  'a check that is %s has not passed',
  (outcome) => {
    expect(toCheckState(outcome)).toBe(outcome === 'skipped' || outcome === 'neutral' ? 'skipped' : 'pending');
  },
);

test("an issue, its timeline and its edits, on GitHub's clock", async () => {
  const { host, owner, github, repo } = await hosted({ users: { visitor: 'none' } });
  const number = await repo.as('visitor').openIssue({ title: 'Crash' });
  expect(await host.edits(number)).toEqual([]);
  await owner.label(number, 'ready');
  github.advance(86_400_000);
  const since = github.now().toISOString();
  await owner.comment(number, 'Go');
  await repo.as('visitor').editIssue(number, { body: 'More' });

  expect(await host.item(number)).toMatchObject({ kind: 'issue', body: 'More', labels: ['ready'], commentCount: 1 });
  expect(await host.timeline(number)).toMatchObject({
    comments: [{ body: 'Go', author: { login: 'owner' } }],
    labelEvents: [{ action: 'added', label: 'ready', actor: { login: 'owner' } }],
  });
  await owner.editIssue(number, { body: 'More.' });
  await owner.editIssue(number, { title: 'Crash at start' });
  expect((await host.edits(number)).map(({ by }) => by.login)).toEqual(['visitor', 'owner', 'owner']);
  expect(await host.commentsSince(since)).toMatchObject([{ item: number, body: 'Go' }]);
  expect(Date.parse(await host.now())).toBeGreaterThanOrEqual(Date.parse(since));
  expect(await host.item(99)).toBeUndefined();
});

test('a list costs one request for each hundred, and a label filter costs one', async () => {
  const { host, owner, requestsOf } = await hosted();
  for (let at = 0; at < 250; at++) await owner.openIssue({ title: `Issue ${at}`, labels: at === 200 ? ['ready'] : [] });
  expect(await requestsOf(async () => expect(await host.items({ state: 'open' })).toHaveLength(250))).toBe(3);
  const labelled = async () =>
    expect(await host.items({ state: 'all', label: 'ready' })).toMatchObject([{ number: 201 }]);
  expect(await requestsOf(labelled)).toBe(1);
  expect(await requestsOf(host.now)).toBe(0);
});

test("a branch is found by any valid name, and a fork's namesake is not taken for it", async () => {
  const { host, repo, propose } = await hosted({ users: { visitor: 'none' } });
  const branch = '_fix/a+b,c@d#2';
  await repo.as('visitor').push({ branch, files: { 'b.txt': 'fork\n' }, fork: true });
  const forked = await repo.as('visitor').openPull({ head: branch, title: 'Mine', fork: true });
  expect(await host.openPulls({ branch })).toEqual([]);
  const { pull, sha } = await propose(branch);
  expect(await host.openPulls({ branch })).toMatchObject([{ number: pull, headSha: sha, fromFork: false }]);
  expect(await host.pull(forked)).toMatchObject({ fromFork: true, branch });
});

test('the newest status counts, and a check run of the same name must pass too', async () => {
  const { host, owner, octokit, propose } = await hosted();
  const { sha } = await propose();
  await owner.setStatus(sha, { context: 'Build', state: 'failure' });
  await owner.setStatus(sha, { context: 'build', state: 'success' });
  expect(await host.checks(sha)).toEqual([{ name: 'build', state: 'passed' }]);
  await octokit.rest.checks.create({
    owner: 'owner',
    repo: 'app',
    name: 'build',
    head_sha: sha,
    conclusion: 'failure',
  });
  expect(await host.checks(sha)).toMatchObject([{ name: 'build', state: 'failed' }]);
});

test.each([
  [403, 'refused'],
  [500, 'unavailable'],
  [0, 'unavailable'],
])('a read that fails with %i is an error, and not an item without labels', async (status, kind) => {
  const { host, owner, github } = await hosted();
  await owner.openIssue({ title: 'Held', labels: ['do-not-merge'] });
  github.failRequests({ path: '/repos/', status, times: Infinity });
  const reads = [host.item(1), host.timeline(1), host.items({ state: 'open' }), host.access('owner')];
  const outcomes = await Promise.allSettled(reads);
  expect(outcomes.map(({ reason }) => reason?.kind)).toEqual(reads.map(() => kind));
});

test('a read outlasts one fault and a short rate limit, but does not wait out a long one', async () => {
  const { host, owner, github, requestsOf } = await hosted();
  await owner.openIssue({ title: 'One' });
  const limit = (seconds) => ({
    path: '/issues/1',
    status: 403,
    message: 'You have exceeded a secondary rate limit',
    headers: { 'retry-after': seconds },
  });
  for (const fault of [{ path: '/issues/1', status: 502 }, limit('1')]) {
    github.failRequests(fault);
    expect(await requestsOf(() => host.item(1))).toBe(2);
  }
  github.failRequests(limit('600'));
  await expect(host.item(1)).rejects.toMatchObject({ kind: 'unavailable' });
});

test('one query tells of a thread all that the single reads do, and leaves out what it cannot tell', async () => {
  const { host, owner, repo, propose, requestsOf, github } = await hosted({ users: { visitor: 'none' } });
  const issue = await repo.as('visitor').openIssue({ title: 'Crash' });
  const { pull, commit } = await propose();
  await host.editItem(pull, { body: `Closes #${issue}` });
  await owner.label(issue, 'ready');
  await owner.comment(issue, 'Go');
  await host.comment(pull, 'Checked.');
  await host.addLabels(pull, ['wip']);
  await host.removeLabel(pull, 'wip');
  await owner.review(pull, { state: 'approve', body: 'Fine' });
  await owner.editIssue(issue, { title: 'Crash at start', body: 'More' });

  const alone = async (number) => ({
    item: await host.item(number),
    timeline: await host.timeline(number),
    edits: await host.edits(number),
    ...(number === pull && { pull: await host.pull(number) }),
  });
  const agree = async () => {
    const seen = await host.glance([issue, pull], 'hold');
    expect([...seen.items.values()]).toEqual([await alone(issue), await alone(pull)]);
    return seen;
  };
  const seen = await agree();
  expect(seen.items.get(issue).timeline.closers).toHaveLength(1);
  expect(seen.items.get(pull).timeline.reviews).toHaveLength(1);
  expect(seen.isLabelUnused).toBe(true);
  await host.merge(pull, commit);
  await host.closeItem(issue, 'not_planned');
  await owner.label(pull, 'Hold');
  expect((await agree()).isLabelUnused).toBe(false);
  expect(await requestsOf(() => host.glance([issue, pull], 'hold'))).toBe(1);

  const queries = github.requests().filter(({ path }) => path === '/graphql');
  expect((await Promise.all(queries.map(graphqlFaults))).flat()).toEqual([]);

  for (let at = 0; at < 100; at++) await owner.comment(issue, 'More');
  expect((await host.glance([issue], 'hold')).items.get(issue).timeline).toBeUndefined();
  expect(await host.glance([issue, 99], 'hold')).toEqual({ items: new Map() });
});
