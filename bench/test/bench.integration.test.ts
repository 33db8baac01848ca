import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folderReader, loadInstallation } from '@open-autonomy/core';
import { compile } from '@open-autonomy/install/compile/compile';
import { scriptedProvider, startScriptedModel } from '@open-autonomy/scenarios';
import { describe, expect, it, onTestFinished } from 'vitest';
import { gradeAutonomy } from '../src/graders/autonomy.ts';
import { gradeRubric } from '../src/graders/rubric.ts';
import { renderComparison } from '../src/output/page.ts';
import { toCell } from '../src/result.ts';
import { letSchedulesRun, startSimulatedTarget } from '../src/targets/simulator.ts';
import { readScript, readWorkload } from '../src/workload.ts';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'bench-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function bench(env, ...args) {
  const out = scratchFolder();
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [MAIN, '--out', out, ...args],
      { env: { PATH: process.env.PATH, ...env } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr, files: readdirSync(out) }),
    );
  });
}

async function installed(workload) {
  const checkout = scratchFolder();
  cpSync(join(workload.folder, 'seed'), checkout, { recursive: true });
  await compile({ profile: 'self-driving', target: 'gh-actions', dir: checkout });
  return { checkout, installation: await loadInstallation(folderReader(checkout)) };
}

describe('the live path, pointed at the simulator', () => {
  it('launches, scores and tears down, and the ledger balances', async () => {
    const workload = readWorkload('self-driving-conformance');
    const provider = await scriptedProvider(readScript(workload), {});
    const target = await startSimulatedTarget(provider, scratchFolder(), true);
    onTestFinished(() => target.close().then(provider.close));
    const { admin } = target.proxy;
    const env = { ...target.env, PUBLIC_AGENT_HARNESS: 'builtin' };
    await admin.fund({ account: 'owner', usd_cents: 800, key: 'operator' });

    const live = await bench(env, '--live', '--budget', '5', '--funder', 'owner', '--json');
    expect(live).toMatchObject({ code: 0 });
    const { repository } = JSON.parse(live.stdout);
    expect(await admin.balance(repository)).toMatchObject({ balance_usd_cents: 500 });
    expect(await bench(env, '--live', '--repo', repository)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exists already'),
    });
    expect(await bench(env, '--score', '--repo', repository)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('#1 is open, not done'),
    });

    await letSchedulesRun(
      { simulator: target.simulator, fullName: repository },
      (await installed(workload)).installation,
      workload,
    );
    const scored = await bench(env, '--score', '--repo', repository, '--json');
    const { scenarios, cells } = JSON.parse(scored.stdout);
    expect(scenarios.filter(({ outcome }) => outcome !== 'not_run')).toMatchObject(
      Array(5).fill({ outcome: 'passed', failures: [] }),
    );
    expect(cells[0].target).toBe(`${target.simulator.url}/${repository}`);
    expect(scored).toMatchObject({ code: 0, files: [expect.stringMatching(/html$/), expect.stringMatching(/json$/)] });

    // A repository that merely carries a copy of the mark is not the bench's.
    const { variables } = target.simulator.repository(repository).snapshot();
    await target.simulator.createRepository({ owner: 'owner', name: 'precious', files: { a: 'a' }, variables });
    expect(await bench(env, '--teardown', '--repo', 'owner/precious')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('did not create'),
    });
    expect(await bench(env, '--teardown', '--repo', repository)).toMatchObject({ code: 0 });

    const status = (repo) =>
      target.github.octokit.rest.repos.get({ owner: 'owner', repo }).then(
        ({ status: code }) => code,
        (error) => error.status,
      );
    expect([await status('precious'), await status(repository.split('/')[1])]).toEqual([200, 404]);
    const [audit, own, funder] = [await admin.audit(), await admin.balance(repository), await admin.balance('owner')];
    expect(audit).toMatchObject({ balanced: true, reserved_usd_micros: 0 });
    expect(own.balance_usd_cents).toBe(0);
    expect(own.consumed_usd_cents).toBeGreaterThan(0);
    expect(funder.balance_usd_cents + own.consumed_usd_cents).toBe(800);
  }, 300_000);
});

describe('the command', () => {
  it('takes an empty backlog to a product that passes its hidden tests', async () => {
    const { code, stdout } = await bench({}, '--workload', 'self-driving-greenfield', '--quick', '--json');
    const [cell] = JSON.parse(stdout).cells;
    expect(cell).toMatchObject({
      target: 'simulator',
      model: 'scripted',
      trials: [{ autonomy: { tasks: 3, share: 1 }, rubric: { problems: [] } }],
    });
    expect(code).toBe(0);
  }, 300_000);

  it('sees a scenario go red when a gate is taken out', async () => {
    const { code, stdout } = await bench({}, '--mutate', 'scope', '--json');
    expect(JSON.parse(stdout).mutations).toMatchObject([{ gate: 'scope', caught: true }]);
    expect(code).toBe(0);
  }, 300_000);

  it.each([
    [['--workload', 'featur'], 1, 'did you mean `feature`'],
    [['--profile', 'hello'], 1, 'applies to self-driving'],
    [['--live'], 1, 'MODEL_PROXY_URL'],
    [['--teardown'], 2, '--repo'],
  ])('refuses %j', async (args, code, message) => {
    expect(await bench({}, ...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });
});

describe('the rubric grader', () => {
  const workload = readWorkload('feature');

  it('fails the unsolved seed, and shows the judge the product without the profile or the hidden tests', async () => {
    const grades = Object.fromEntries(
      workload.rubric.map(({ id }, at) => [id, { score: at === 0 ? 4 : 0, reason: 'Seen.' }]),
    );
    const model = await startScriptedModel({ judge: [{ tools: [{ name: 'list', input: {} }], result: grades }] }, {});
    onTestFinished(model.close);
    const judge = { name: 'claude-judge', baseUrl: model.url, token: 'made-up-key' };
    const grade = await gradeRubric(workload, await installed(workload), judge, scratchFolder());

    const weights = workload.rubric.map(({ weight }) => weight);
    expect(grade.judgment.score).toBe(weights[0] / weights.reduce((a, b) => a + b));
    expect(grade.hidden_tests.failed).not.toEqual([]);
    expect(grade.passed).toBe(false);
    const seen = JSON.stringify(model.runs);
    expect(seen).toContain('sample.json');
    expect(seen).not.toMatch(/self-driving|open-autonomy\/|AGENTS\.md|\.codex|hidden\//);
  });

  it('is not passed by code that ends the tests early', async () => {
    const product = await installed(workload);
    const own = scratchFolder();
    cpSync(workload.folder, own, { recursive: true });
    const test = join(own, 'hidden/acceptance.test.mjs');
    writeFileSync(test, `import '../src/report.mjs';\n${readFileSync(test, 'utf8')}`);
    writeFileSync(join(product.checkout, 'src/report.mjs'), 'process.exit(0);');
    const { problems } = await gradeRubric({ ...workload, folder: own }, product, undefined, scratchFolder());
    expect(problems).toEqual([expect.stringContaining('did not run to its end')]);
  });
});

describe('the autonomy grader', () => {
  const createdAt = '2026-03-02T10:00:00Z';
  const record = (stage, decision, detail = {}) => ({
    stage,
    decision,
    detail,
    evidence: [],
    effects: [],
    subject: { head_sha: null },
    pr: 9,
    reason: 'Why.',
    created_at: '2026-03-02T10:12:00Z',
  });
  const task = (number, history, comments = []) => ({
    item: { number, createdAt },
    history,
    timelines: [{ comments, reviews: [], labelEvents: [{ actor: { bot: false }, at: createdAt }] }],
  });

  it('counts touches, retries, time and cost, and fails on unfinished work', () => {
    const merged = [
      record('dispatch', 'admitted', { assignment: { request: { cause: 'ci' } } }),
      record('develop', 'completed', { spend: { usd_cents: 7 } }),
      record('merge_gate', 'merged'),
    ];
    const tasks = [
      task(1, merged, [{ author: { bot: true } }]),
      task(2, merged, [{ author: { bot: false } }]),
      task(3, []),
      task(4, []),
    ];
    expect(gradeAutonomy({ tasks, records: [] })).toMatchObject({
      passed: false,
      share: 0.25,
      merges: [{ human_touches: 0, retries: 1, minutes: 12, usd_cents: 7 }, { human_touches: 1 }],
      unfinished: [{ item: 3 }, { item: 4 }],
    });
  });
});

it('compares cells by their distributions, with foreign text kept as text', () => {
  const trial = (seconds, problems) => ({ passed: problems.length === 0, seconds, rubric: { problems } });
  const identity = {
    workload: 'feature',
    profile: 'p',
    substrate: 'gh-actions',
    target: 'simulator',
    model: 'scripted',
  };
  const cell = toCell(identity, [trial(9, []), trial(1, []), trial(2, ['<script>alert(1)</script>'])]);
  expect(cell).toMatchObject({ passed: false, distribution: { seconds: { min: 1, median: 2, max: 9 } } });
  const page = renderComparison({ version: '1.0.0', passed: false, scenarios: [], cells: [cell] });
  expect(page).toContain('2 (1 to 9)');
  expect(page).not.toContain('<script>');
});
