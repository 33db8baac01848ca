import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { at, conclusions, runs, scratch, setUp } from './setup.ts';

const CHECKOUT = 'actions/checkout@v7';
const node = (run: string) => ({ shell: 'node {0}', run, env: { TOKEN: '${{ github.token }}' } });
const printed = (job: { log: string } | undefined) =>
  job?.log
    .replace(/^##\[group\][\s\S]*?##\[endgroup\]\n?/gm, '')
    .trim()
    .split('\n');

test('steps share outputs, environment and path, and a failure skips what follows', async () => {
  const steps = [
    {
      id: 'one',
      run: 'printf "text<<END\\na\\nb\\nEND\\n" >> $GITHUB_OUTPUT; echo SHARED=yes >> $GITHUB_ENV; echo /made/up >> $GITHUB_PATH',
    },
    { id: 'two', run: 'exit 3', 'continue-on-error': true },
    {
      run: 'echo "$TEXT" $SHARED $WIDE ${PATH%%:*} ${{ steps.two.outcome }} ${{ vars.COLOUR }}',
      env: { TEXT: '${{ steps.one.outputs.text }}' },
    },
    { run: 'false | true', shell: 'bash' },
    { run: 'echo skipped' },
    { if: 'failure()', run: 'echo ${{ job.status }}' },
  ];
  const { run } = await setUp({
    workflows: { go: { env: { WIDE: 'wide' }, jobs: { job: { steps } } } },
    variables: { colour: 'red' },
  });
  expect(printed((await run('go')).jobs[0])).toEqual([
    '##[error]Process completed with exit code 3.',
    'a',
    'b yes wide /made/up failure red',
    '##[error]Process completed with exit code 1.',
    'failure',
  ]);
});

test('masked values leave the log, and an output that holds one is dropped', async () => {
  const script =
    'v=$(printf %s%s hush hush); echo "::add-mask::$v"; echo "a $v ${{ secrets.KEY }} ${{ github.token }}"; echo "hidden=x$v" >> $GITHUB_OUTPUT';
  const jobs = {
    one: { outputs: { hidden: '${{ steps.s.outputs.hidden }}', plain: 'plain' }, steps: [{ id: 's', run: script }] },
    two: { needs: 'one', ...runs('echo "[${{ needs.one.outputs.hidden }}] ${{ needs.one.outputs.plain }}"') },
  };
  const { run } = await setUp({ workflows: { go: { jobs } }, secrets: { KEY: 'made-up' } });
  const [one, two] = (await run('go')).jobs;
  expect(printed(one)).toEqual(['a *** *** ***', "##[warning]Skip output 'hidden' since it may contain secret."]);
  expect(one?.log).not.toMatch(/made-up|ghs_/);
  expect(printed(two)).toEqual(['[] plain']);
});

test('each job has its own folder, environment and token, which end with it, as its processes do', async () => {
  vi.stubEnv('OUTER_SETTING', 'leaked');
  const call = `fetch(process.env.GITHUB_API_URL + '/repos/owner/demo/issues', { method: 'POST', body: '{"title":"Hi"}',
    headers: { authorization: 'token ' + process.env.TOKEN } }).then((answer) => console.log(answer.status))`;
  const out = scratch();
  const jobs = {
    one: {
      permissions: { issues: 'write' },
      steps: [node(call), { run: `touch left ~/left; sleep 600 >/dev/null 2>&1 & echo $! > ${out}/pid` }],
    },
    two: { needs: 'one', steps: [node(call), { run: 'echo "[$(ls -A)$(ls -A ~)$OUTER_SETTING$GITHUB_TOKEN]"' }] },
  };
  const { github, client, run } = await setUp({ workflows: { go: { jobs } } });
  const result = await run('go');
  expect(result.jobs.map(printed)).toEqual([['201'], ['403', '[]']]);
  expect(result.jobs.map(({ apiRequests }) => apiRequests)).toEqual([1, 1]);
  expect(github.requests().map(({ job }) => job)).toEqual(['go/one', 'go/two']);
  await expect(client(github.tokens().at(-1)).rest.repos.get(at)).rejects.toThrow('Bad credentials');
  const pid = readFileSync(join(out, 'pid'), 'utf8').trim();
  // A container may have no process that collects the dead.
  const isAlive = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim().replace(/^Z.*/, '') !== '';
  await expect.poll(isAlive, { timeout: 10_000 }).toBe(false);
});

test('only a job with id-token: write gets an OIDC token, which verifies against the issuer', async () => {
  const ask = `const { ACTIONS_ID_TOKEN_REQUEST_URL: url, ACTIONS_ID_TOKEN_REQUEST_TOKEN: token } = process.env;
    if (!url) console.log('none');
    else fetch(url + '&audience=proxy', { headers: { authorization: 'Bearer ' + token } }).then((r) => r.json()).then((r) => console.log(r.value));`;
  const jobs = { trusted: { permissions: { 'id-token': 'write' }, steps: [node(ask)] }, other: { steps: [node(ask)] } };
  const { github, repo, run } = await setUp({ workflows: { go: { jobs } } });
  const result = await run('go');
  expect(printed(result.jobs[1])).toEqual(['none']);
  const discovery = (await (await fetch(`${github.oidcIssuer}/.well-known/openid-configuration`)).json()) as {
    jwks_uri: string;
  };
  const keys = createRemoteJWKSet(new URL(discovery.jwks_uri));
  const { payload } = await jwtVerify(printed(result.jobs[0])?.[0] ?? '', keys, {
    issuer: github.oidcIssuer,
    audience: 'proxy',
  });
  expect(payload).toMatchObject({
    repository_id: String(repo.id),
    run_id: String(result.id),
    run_attempt: '1',
    ref: 'refs/heads/main',
    workflow_ref: 'owner/demo/.github/workflows/go.yml@refs/heads/main',
  });
  const headers = { authorization: `Bearer ${repo.jobToken({ 'id-token': 'write' })}` };
  expect((await fetch(`${github.oidcIssuer}/request`, { headers })).status).toBe(401);
});

test("checkout is shallow and takes the run's commit, or with ref the branch as it is now", async () => {
  const show = {
    run: 'echo $(cat README.md) $(git rev-list --count HEAD) $(git branch --show-current) $(git diff-files --name-only)',
  };
  const checksOut = (inputs: object) => ({ steps: [{ uses: CHECKOUT, with: inputs }, show] });
  const jobs = {
    a: checksOut({}),
    b: checksOut({}),
    c: checksOut({ ref: 'refs/heads/main' }),
    d: checksOut({ ref: 'main', 'fetch-depth': 0 }),
  };
  const { github, owner, lastRun } = await setUp({ workflows: { go: { jobs } } });
  await owner.dispatch('go');
  await owner.push({ files: { 'README.md': 'Later\n' } });
  await github.runUntilIdle();
  expect(lastRun().jobs.map((job) => printed(job)?.at(-1))).toEqual([
    '# Demo 1 main',
    '# Demo 1 main',
    'Later 1 main',
    'Later 2 main',
  ]);
});

test('a sparse checkout lacks other blobs, and reaches a private origin only with its credentials kept', async () => {
  const sparse = (keep: boolean) => ({
    steps: [
      { uses: CHECKOUT, with: { 'sparse-checkout': 'kept', 'persist-credentials': keep } },
      { run: 'test -e kept/a -a ! -e left' },
      { run: 'git show HEAD:left/b' },
    ],
  });
  const workflows = { go: { jobs: { with: sparse(true), without: sparse(false) } } };
  const { run } = await setUp({ private: true, workflows, files: { 'kept/a': 'a', 'left/b': 'b' } });
  expect((await run('go')).jobs.map((job) => job.steps.map(({ conclusion }) => conclusion))).toEqual([
    ['success', 'success', 'success'],
    ['success', 'success', 'failure'],
  ]);
});

test('an artifact loses hidden files and modes, and expires', async () => {
  const jobs = {
    up: {
      steps: [
        { run: 'mkdir -p out/deep out/.dot; echo hi > out/deep/run.sh; chmod +x out/deep/run.sh; touch out/.dot/x' },
        { uses: 'actions/upload-artifact@v7', with: { name: 'result', path: 'out', 'retention-days': 1 } },
      ],
    },
    down: {
      needs: 'up',
      steps: [
        { uses: 'actions/download-artifact@v8', with: { name: 'result', path: 'in' } },
        { run: 'test -f in/deep/run.sh -a ! -x in/deep/run.sh' },
      ],
    },
    missing: { steps: [{ uses: 'actions/download-artifact@v8', with: { name: 'other' } }] },
  };
  const { github, repo, bot, run } = await setUp({ workflows: { go: { jobs } } });
  expect(conclusions(await run('go'))).toEqual({ up: 'success', down: 'success', missing: 'failure' });
  const download = { ...at, artifact_id: repo.artifacts()[0]?.id ?? 0, archive_format: 'zip' };
  const { data } = await bot.rest.actions.downloadArtifact(download);
  expect(Object.keys(unzipSync(new Uint8Array(data as ArrayBuffer)))).toEqual(['deep/run.sh']);
  github.advance(24 * 3_600_000);
  await expect(bot.rest.actions.downloadArtifact(download)).rejects.toMatchObject({ status: 410 });
});

test("a repository's own JavaScript and composite actions run, with their post steps last", async () => {
  const files = {
    'greet/action.yml': stringify({
      inputs: { who: {}, word: { default: 'Hello' } },
      runs: { using: 'node24', main: 'main.cjs', post: 'post.cjs' },
    }),
    'greet/main.cjs': `const { env } = process, { appendFileSync: add } = require('fs');
      add(env.GITHUB_OUTPUT, 'line=' + env.INPUT_WORD + ' ' + env.INPUT_WHO); add(env.GITHUB_STATE, 'who=' + env.INPUT_WHO);`,
    'greet/post.cjs': "console.log('Bye', process.env.STATE_who)",
    'wrap/action.yml': stringify({
      inputs: { name: {} },
      outputs: { line: { value: '${{ steps.inner.outputs.line }}' } },
      runs: { using: 'composite', steps: [{ id: 'inner', uses: '$/greet', with: { who: '${{ inputs.name }}' } }] },
    }),
  };
  const jobs = {
    fine: {
      steps: [
        { uses: CHECKOUT },
        { id: 'w', uses: './wrap', with: { name: 'you' } },
        { run: 'echo ${{ steps.w.outputs.line }}' },
      ],
    },
    early: { steps: [{ uses: './greet' }] },
  };
  const { run } = await setUp({ workflows: { go: { jobs } }, files });
  const [fine, early] = (await run('go')).jobs;
  expect(printed(fine)?.slice(1)).toEqual(['Hello you', 'Bye you']);
  expect(early?.log).toContain('Did you forget to run actions/checkout');
});

test('set-up actions are passed over, and an unknown action or a container fails and is listed', async () => {
  const jobs = {
    known: { steps: [{ uses: 'actions/setup-python@v6' }, { uses: 'step-security/harden-runner@v2' }] },
    unknown: { steps: [{ uses: 'acme/deploy@v1' }] },
    boxed: { container: 'node:24', ...runs('true') },
  };
  const { github, run } = await setUp({ workflows: { go: { jobs } } });
  expect(conclusions(await run('go'))).toEqual({ known: 'success', unknown: 'failure', boxed: 'failure' });
  expect(github.unmodelled()).toEqual([
    expect.stringContaining('containers'),
    expect.stringContaining('acme/deploy@v1'),
  ]);
});
