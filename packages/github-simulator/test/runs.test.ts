import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { GitHub } from '../src/index.ts';
import { at, conclusions, runs, scratch, setUp } from './setup.ts';

const HANGS = 'echo ready; exec sleep 600';

/** Runs until the job's script has said that it is ready. */
async function untilHanging(github: GitHub, job: string) {
  const ready = new Promise((resolve) =>
    github.onEvent((event) => event.type === 'log' && event.line === 'ready' && resolve(0)),
  );
  await github.runUntil(job, { moment: 'started' });
  await ready;
}

test('needs and status functions decide which jobs run', async () => {
  const jobs = {
    fails: runs('exit 1'),
    after: { needs: 'fails', ...runs('true') },
    rescue: { needs: 'after', if: 'failure()', ...runs('true') },
    off: { if: "${{ github.ref != 'refs/heads/main' }}", ...runs('true') },
    always: { needs: 'off', if: "always() && needs.off.result == 'skipped'", ...runs('true') },
    distant: { needs: 'always', ...runs('true') },
    text: { if: '${{ false }} && false', ...runs('true') },
  };
  const { run } = await setUp({ workflows: { go: { jobs } } });
  const result = await run('go');
  expect(result.conclusion).toBe('failure');
  expect(conclusions(result)).toEqual({
    ...{ fails: 'failure', after: 'skipped', rescue: 'success' },
    ...{ off: 'skipped', always: 'success', distant: 'skipped', text: 'success' },
  });
});

test('a matrix makes a job for each row, and a failure cancels the rest', async () => {
  const matrix = { n: [1, 2, 3, 4], exclude: [{ n: 2 }], include: [{ n: 3, bad: true }] };
  const jobs = { test: { strategy: { matrix }, ...runs('test "${{ matrix.bad }}" != true') } };
  const { run } = await setUp({ workflows: { go: { jobs } } });
  expect(conclusions(await run('go'))).toEqual({
    'test (1)': 'success',
    'test (3, true)': 'failure',
    'test (4)': 'cancelled',
  });
});

describe('concurrency', () => {
  test.each([
    ['a newcomer replaces the pending run', 'Group', ['success', 'cancelled', 'success']],
    ['queue: max keeps them all', { group: 'group', queue: 'max' }, ['success', 'success', 'success']],
    [
      'cancel-in-progress keeps the newest',
      { group: 'group', 'cancel-in-progress': true },
      ['cancelled', 'cancelled', 'success'],
    ],
  ])('%s', async (_, concurrency, expected) => {
    const workflows = {
      one: { concurrency: 'GROUP', jobs: { job: runs('true') } },
      two: { concurrency, jobs: { job: runs('true') } },
    };
    const { github, repo, owner } = await setUp({ workflows });
    for (const name of ['one', 'two', 'two']) await owner.dispatch(name);
    await github.runUntilIdle();
    expect(repo.snapshot().runs.map(({ conclusion }) => conclusion)).toEqual(expected);
  });

  test("a skipped job does not take its group's pending place", async () => {
    const job = { if: "github.event.comment.body == 'go'", concurrency: 'group', ...runs('true') };
    const { github, repo, owner } = await setUp({ workflows: { go: { on: 'issue_comment', jobs: { job } } } });
    await owner.openIssue({ title: 'One' });
    for (const body of ['go', 'go', 'go', 'thanks']) await owner.comment(1, body);
    await github.runUntilIdle();
    expect(repo.snapshot().runs.map(({ conclusion }) => conclusion)).toEqual([
      'success',
      'cancelled',
      'success',
      'skipped',
    ]);
  });
});

describe('a job that does not end', () => {
  const work = {
    'timeout-minutes': 5,
    steps: [{ run: HANGS }, { run: 'true' }, { if: 'always()', run: 'echo tidied' }],
  };
  const jobs = {
    work,
    next: { needs: 'work', ...runs('true') },
    apply: { needs: 'work', if: 'always()', ...runs('echo was ${{ needs.work.result }}') },
  };

  test('is cancelled, and whatever says always() still runs', async () => {
    const { github, owner, lastRun } = await setUp({ workflows: { go: { jobs } } });
    const id = await owner.dispatch('go');
    await untilHanging(github, 'go/work');
    await owner.cancelRun(id);
    await github.runUntilIdle();
    expect(conclusions(lastRun())).toEqual({ work: 'cancelled', next: 'cancelled', apply: 'success' });
    expect(lastRun().jobs[0]?.steps.map(({ conclusion }) => conclusion)).toEqual(['cancelled', 'skipped', 'success']);
    expect(lastRun().jobs[2]?.log).toMatch(/^was cancelled$/m);
    await expect(owner.cancelRun(id)).rejects.toMatchObject({ status: 409 });
  });

  test('is ended with all that follows it by a forced cancel', async () => {
    const { github, owner, lastRun } = await setUp({ workflows: { go: { jobs } } });
    const id = await owner.dispatch('go');
    await untilHanging(github, 'go/work');
    await owner.request('POST', `/actions/runs/${id}/force-cancel`);
    await github.runUntilIdle();
    expect(conclusions(lastRun())).toEqual({ work: 'cancelled', next: 'cancelled', apply: 'cancelled' });
  });

  test('times out by the simulated clock', async () => {
    const { github, owner, lastRun } = await setUp({ workflows: { go: { jobs } } });
    await owner.dispatch('go');
    await untilHanging(github, 'go/work');
    github.advance(5 * 60_000);
    await github.runUntilIdle();
    expect(conclusions(lastRun())).toEqual({ work: 'cancelled', next: 'skipped', apply: 'success' });
    expect(lastRun().jobs[0]?.log).toContain('exceeded the maximum execution time of 5 minutes');
  });

  test('is ended five minutes after its cancellation, even in a step that says always() and ignores signals', async () => {
    const stubborn = { steps: [{ if: 'always()', run: "trap '' INT TERM; echo ready; sleep 600" }] };
    const { github, owner, lastRun } = await setUp({ workflows: { go: { jobs: { stubborn } } } });
    const id = await owner.dispatch('go');
    await untilHanging(github, 'go/stubborn');
    await owner.cancelRun(id);
    github.advance(5 * 60_000);
    await github.runUntilIdle();
    expect(conclusions(lastRun())).toEqual({ stubborn: 'cancelled' });
  });

  test('leaves room for other jobs, and is ended by close', async () => {
    const { github, repo, owner } = await setUp({
      workflows: { go: { jobs }, other: { jobs: { job: runs('true') } } },
    });
    await owner.dispatch('go');
    await untilHanging(github, 'go/work');
    await owner.dispatch('other');
    await github.runUntil('other/job');
    await github.close();
    expect(repo.snapshot().runs.map((run) => run.jobs[0]?.conclusion)).toEqual(['cancelled', 'success']);
  });
});

test('running the failed jobs again keeps the outputs of the others', async () => {
  const jobs = {
    first: { outputs: { attempt: '${{ github.run_attempt }}' }, ...runs('true') },
    flaky: {
      needs: 'first',
      ...runs('echo ${{ needs.first.outputs.attempt }}-$GITHUB_RUN_ATTEMPT; test $GITHUB_RUN_ATTEMPT = 2'),
    },
    last: { needs: 'flaky', ...runs('true') },
  };
  const { github, owner, run, lastRun } = await setUp({ workflows: { go: { jobs } } });
  await owner.rerun((await run('go')).id, { failedOnly: true });
  await github.runUntilIdle();
  expect(lastRun()).toMatchObject({ attempt: 2, conclusion: 'success', earlierAttempts: [{ conclusion: 'failure' }] });
  expect(lastRun().jobs[1]?.log).toMatch(/^1-2$/m);
});

test('runUntil stops after the named job, and says so when that job never runs', async () => {
  const jobs = { one: runs('true'), two: { needs: 'one', ...runs('echo done') } };
  const { github, owner, bot, lastRun } = await setUp({ workflows: { go: { jobs } } });
  const run_id = await owner.dispatch('go');
  await github.runUntil('go/one');
  const listed = (await bot.rest.actions.listJobsForWorkflowRun({ ...at, run_id })).data.jobs;
  expect(listed.map(({ status }) => status)).toEqual(['completed', 'queued']);
  await expect(github.runUntil('go/three')).rejects.toThrow('go/three did not run');
  expect(lastRun().conclusion).toBe('success');
  const log = await bot.rest.actions.downloadJobLogsForWorkflowRun({ ...at, job_id: Number(listed[1]?.id) });
  expect(log.data).toMatch(/^2027-\S+Z done$/m);
});

test('a job that is queued while the awaited one runs stays queued, though a runner is free', async () => {
  const waits = runs('echo ready; until test -e $MEETING/queued; do sleep 0.02; done');
  const workflows = { go: { jobs: { job: waits } }, next: { jobs: { job: runs('true') } } };
  const meeting = scratch();
  const { github, owner, lastRun } = await setUp({ workflows }, { parallel: 2, runnerEnv: { MEETING: meeting } });
  github.onEvent(async (event) => {
    if (event.type !== 'log' || event.line !== 'ready') return;
    await owner.dispatch('next');
    writeFileSync(join(meeting, 'queued'), '');
  });
  await owner.dispatch('go');
  await github.runUntil('go/job');
  expect(lastRun()).toMatchObject({ workflow: 'next', jobs: [{ status: 'queued' }] });
});

test('parallel jobs run at the same time', async () => {
  const meets = (own: string, other: string) =>
    runs(`touch $MEETING/${own}; until test -e $MEETING/${other}; do sleep 0.02; done`);
  const workflows = { go: { jobs: { a: meets('a', 'b'), b: meets('b', 'a') } } };
  const { run } = await setUp({ workflows }, { parallel: 2, runnerEnv: { MEETING: scratch() } });
  expect((await run('go')).conclusion).toBe('success');
});

test('workflows that start each other for ever end in an error', async () => {
  const workflows = { go: { jobs: { job: runs('true') } } };
  const { github, owner } = await setUp({ workflows });
  github.onEvent((event) => event.type === 'job' && event.status === 'in_progress' && void owner.dispatch('go'));
  await owner.dispatch('go');
  await expect(github.runUntilIdle({ maxJobs: 3 })).rejects.toThrow('still busy after 3 jobs');
});

test('an environment that is closed to a branch fails its job there', async () => {
  const { github, repo, owner } = await setUp({
    workflows: { go: { jobs: { job: { environment: 'agents', ...runs('true') } } } },
  });
  await owner.request('PUT', '/environments/agents', {
    deployment_branch_policy: { protected_branches: false, custom_branch_policies: true },
  });
  await owner.request('POST', '/environments/agents/deployment-branch-policies', { name: 'main' });
  await owner.push({ branch: 'topic', files: { a: 'a' } });
  for (const ref of ['main', 'topic']) await owner.dispatch('go', { ref });
  await github.runUntilIdle();
  expect(repo.snapshot().runs.map(({ conclusion }) => conclusion)).toEqual(['success', 'failure']);
});
