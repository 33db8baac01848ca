import { describe, expect, test } from 'vitest';
import { passes } from '../src/actions/filters.ts';
import { at, runs, setUp, workflowFiles } from './setup.ts';

const on = (events: unknown, script = 'true') => ({ on: events, jobs: { job: runs(script) } });

describe("what a job's token starts", () => {
  test('its comments, labels and merges start nothing, and its dispatches do', async () => {
    const workflows = {
      all: on(['issues', 'issue_comment', 'workflow_dispatch', 'repository_dispatch']),
      main: on({ push: { branches: ['main'] } }),
    };
    const { owner, bot, started, propose } = await setUp({ workflows });
    await bot.rest.issues.create({ ...at, title: 'One', labels: ['bug'] });
    await bot.rest.issues.createComment({ ...at, issue_number: 1, body: 'Hello' });
    await bot.rest.pulls.merge({ ...at, pull_number: (await propose()).number });
    expect(started()).toEqual([]);
    await bot.rest.actions.createWorkflowDispatch({ ...at, workflow_id: 'all.yml', ref: 'main' });
    await bot.rest.repos.createDispatchEvent({ ...at, event_type: 'ping' });
    await owner.comment(1, 'Hello');
    expect(started()).toEqual(['all workflow_dispatch', 'all repository_dispatch', 'all issue_comment']);
  });

  test("its pull request's run is held until a person approves it, and only that run satisfies a rule", async () => {
    const workflows = { ci: on(['pull_request', 'workflow_dispatch']) };
    const { github, owner, bot, lastRun } = await setUp({ workflows, protection: { requiredChecks: ['job'] } });
    await owner.push({ branch: 'topic', files: { a: 'a' } });
    await bot.rest.pulls.create({ ...at, head: 'topic', base: 'main', title: 'A' });
    const held = lastRun();
    expect(held).toMatchObject({ conclusion: 'action_required', jobs: [], ref: 'refs/pull/1/merge' });
    await expect(bot.rest.actions.approveWorkflowRun({ ...at, run_id: held.id })).rejects.toMatchObject({
      status: 403,
    });
    await owner.dispatch('ci', { ref: 'topic' });
    await github.runUntilIdle();
    await expect(bot.rest.pulls.merge({ ...at, pull_number: 1 })).rejects.toThrow('"job" is expected');
    await owner.approveRun(held.id);
    await github.runUntilIdle();
    await bot.rest.pulls.merge({ ...at, pull_number: 1 });
  });

  test("workflow_run follows a person's run and not a job's", async () => {
    const workflows = {
      first: { name: 'First', ...on('workflow_dispatch') },
      second: on({ workflow_run: { workflows: ['First'], types: ['completed'] } }),
    };
    const { bot, run, started } = await setUp({ workflows });
    await bot.rest.actions.createWorkflowDispatch({ ...at, workflow_id: 'first.yml', ref: 'main' });
    await run('first');
    expect(started()).toEqual(['first workflow_dispatch', 'first workflow_dispatch', 'second workflow_run']);
  });
});

test('types, branches, paths and [skip ci] filter events', async () => {
  const workflows = {
    labels: on({ issues: { types: ['labeled'] } }),
    docs: on({ push: { branches: ['main'], paths: ['docs/**', '!docs/drafts/**'] } }),
    tags: on({ push: { tags: ['v*'] } }),
  };
  const { repo, owner, started } = await setUp({ workflows });
  await owner.openIssue({ title: 'One' });
  await owner.push({ files: { 'docs/drafts/a.md': 'a', 'src/a.ts': 'a' } });
  await owner.push({ branch: 'topic', files: { 'docs/a.md': 'a' } });
  await owner.push({ files: { 'docs/b.md': 'b' }, message: 'Docs [skip ci]' });
  expect(started()).toEqual([]);
  await owner.push({ files: { 'docs/a.md': 'a' } });
  await owner.label(1, 'bug');
  await owner.request('POST', '/git/refs', { ref: 'refs/tags/v1', sha: repo.tip() });
  expect(started()).toEqual(['docs push', 'labels issues', 'tags push']);
});

test.each([
  ['feature/*', 'feature/a', 'feature/a/b'],
  ['**.js', 'src/js/app.js', 'src/app.jsx'],
  ['**/README.md', 'README.md', 'READMExmd'],
  ['*.jsx?', 'page.js', 'page.jsxx'],
  ['v[12].[0-9]+', 'v1.10', 'v3.1'],
])('the filter %s takes %s and not %s', (pattern, taken, left) => {
  expect([taken, left].map((name) => passes({ paths: [pattern] }, 'paths', [name]))).toEqual([true, false]);
});

test("a dispatch takes the named branch's workflow, and checks its inputs", async () => {
  const inputs = { item: { required: true }, dry: { type: 'boolean', default: false } };
  const version = (text: string) => ({
    go: {
      'run-name': 'go #${{ inputs.item }}',
      ...on({ workflow_dispatch: { inputs } }, `echo ${text} \${{ inputs.dry && 'dry' || 'wet' }}`),
    },
  });
  const { github, repo, owner, lastRun } = await setUp({ workflows: version('trunk') });
  await owner.push({ branch: 'topic', files: workflowFiles({ ...version('branch'), fresh: on('workflow_dispatch') }) });
  await expect(owner.dispatch('go')).rejects.toThrow("Required input 'item'");
  await expect(owner.dispatch('go', { inputs: { item: '1', sha: 'x' } })).rejects.toThrow(
    'Unexpected inputs provided: ["sha"]',
  );
  await expect(owner.dispatch('go', { ref: repo.tip() })).rejects.toThrow('No ref found');
  await expect(owner.dispatch('fresh', { ref: 'topic' })).rejects.toMatchObject({ status: 404 });
  await owner.dispatch('go', { ref: 'topic', inputs: { item: '7' } });
  await github.runUntilIdle();
  expect(lastRun()).toMatchObject({ title: 'go #7', jobs: [{ log: expect.stringMatching(/^branch wet$/m) }] });
});

test("a fork's run waits for approval, and gets no secrets and no write scope", async () => {
  const permissions = { contents: 'write', 'id-token': 'write' };
  const workflows = {
    ci: { permissions, ...on('pull_request', 'echo "key=[${{ secrets.KEY }}]"') },
    target: on('pull_request_target'),
  };
  const { github, repo, owner, lastRun } = await setUp({ workflows, secrets: { KEY: 'made-up' } });
  await repo.as('visitor').push({ fork: true, branch: 'topic', files: { a: 'a' } });
  await repo.as('visitor').openPull({ fork: true, head: 'topic', title: 'A' });
  expect(repo.snapshot().runs.map(({ conclusion }) => conclusion)).toEqual(['startup_failure', 'action_required']);
  await owner.approveRun(lastRun().id);
  await github.runUntilIdle();
  expect(lastRun().jobs[0]?.permissions).toEqual({ contents: 'read' });
  expect(lastRun().jobs[0]?.log).toMatch(/^key=\[\]$/m);
});

test("a workflow that GitHub's parser rejects fails visibly, once", async () => {
  const workflows = {
    key: { on: 'issues', jobs: { job: { ...runs('true'), 'time-out': 1 } } },
    needs: { on: 'issues', jobs: { job: { ...runs('true'), 'cache-mode': 'none', needs: 'missing' } } },
    fine: { on: 'issues', jobs: { job: { ...runs('true'), 'cache-mode': 'none' } } },
  };
  const { repo, owner } = await setUp({ workflows });
  await owner.openIssue({ title: 'One' });
  await owner.openIssue({ title: 'Two' });
  expect(repo.snapshot().runs).toMatchObject([
    { workflow: 'fine', status: 'queued' },
    { workflow: 'key', conclusion: 'startup_failure', error: expect.stringContaining('time-out') },
    { workflow: 'needs', conclusion: 'startup_failure' },
    { workflow: 'fine' },
  ]);
  await expect(owner.dispatch('key')).rejects.toThrow('failed to parse workflow');
});

describe('schedules', () => {
  const workflows = { pm: on({ schedule: [{ cron: '30 9 * * *' }] }, "echo '${{ toJSON(github.event.repository) }}'") };

  test('a cron fires only when asked, with no repository in its payload', async () => {
    const { github, repo, owner, started, lastRun } = await setUp({ workflows });
    github.advance(3_600_000);
    await expect(repo.fireSchedule('mp')).rejects.toThrow('These have one: pm');
    await repo.fireSchedule('pm');
    await owner.request('PUT', '/actions/workflows/pm.yml/disable');
    await repo.fireSchedule('pm');
    await github.runUntilIdle();
    expect(started()).toEqual(['pm schedule']);
    expect(lastRun().jobs[0]?.log).toMatch(/^null$/m);
  });

  test('in automatic mode it fires when the clock passes it, and its job starts by itself', async () => {
    const { github, started } = await setUp({ workflows }, { automatic: true });
    github.advance(10 * 60_000);
    await github.runUntilIdle();
    expect(started()).toEqual([]);
    const ended = new Promise((resolve) =>
      github.onEvent((event) => event.type === 'run' && event.conclusion && resolve(event.conclusion)),
    );
    github.advance(25 * 60_000);
    expect(await ended).toBe('success');
    expect(started()).toEqual(['pm schedule']);
  });
});
