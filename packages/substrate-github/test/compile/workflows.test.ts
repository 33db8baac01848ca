import { join } from 'node:path';
import { loadProfile, planInstall } from '@open-autonomy/core';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { type Files, IR, profileWith } from '../../../core/test/folders.ts';
import { ghActionsCompiler } from '../../src/compile/compiler.ts';

import { STAND_IN_RUNTIME } from '../stand-in-runtime.ts';

const SELF_DRIVING = join(import.meta.dirname, '../../../../profiles/self-driving');

async function compile(profile: string | Files) {
  const loaded = await loadProfile(typeof profile === 'string' ? profile : profileWith(profile));
  const plan = planInstall({ loaded, compiler: ghActionsCompiler(() => STAND_IN_RUNTIME), version: '1.0.0' });
  const texts: Record<string, string> = Object.fromEntries(
    plan.files.flatMap(({ path, content }) => {
      const name = /^\.github\/workflows\/(.*)\.yml$/.exec(path)?.[1];
      return name ? [[name, content]] : [];
    }),
  );
  const workflows = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, parse(text)]));
  const jobs = Object.entries(workflows).flatMap(([workflow, { jobs }]) =>
    Object.entries(jobs).map(([id, job]) => ({ workflow, id, ...job })),
  );
  return { plan, texts, workflows, jobs };
}

const withTriggers = (triggers: string) => ({ 'ir.yml': IR.replace('[{ dispatch: true }]', triggers) });
const writesOf = ({ permissions }) => Object.keys(permissions).filter((scope) => permissions[scope] === 'write');
const isUntrusted = ({ id }) => id === 'work' || id === 'verify';

test("a profile's box may use a key's earlier name", async () => {
  const { plan } = await compile({
    'ir.yml': `${IR}\npolicy: { box: { gh-actions: { model: claude-haiku-4-5, egress: [pypi.org] } } }\n`,
  });
  expect(plan.policy).toMatchObject({ model: { name: 'claude-haiku-4-5' }, sandbox: { allow_hosts: ['pypi.org'] } });
});

describe('the trust rule', () => {
  const policy = `gh-actions:
    secrets_environment: agents
    setup_steps: [{ run: pip install tox }]`;

  test('a job that runs a model or a proposal holds no write scope, secret or cache', async () => {
    const jobs = (await compile({ 'policy.yml': policy })).jobs.filter(isUntrusted);
    expect(jobs).toHaveLength(3);
    for (const job of jobs) {
      expect(writesOf(job)).toEqual([]);
      expect(job['cache-mode']).toBe('none');
      expect(JSON.stringify(job)).not.toMatch(/secrets\.|"environment"/);
      expect(job.steps).toContainEqual(expect.objectContaining({ run: 'pip install tox' }));
    }
  });

  test('every other job runs only the runtime, from the default branch', async () => {
    const jobs = (await compile({ 'policy.yml': policy })).jobs.filter((job) => !isUntrusted(job));
    expect(jobs).toHaveLength(15);
    const relays = jobs.filter(({ id }) => id === 'relay');
    expect(relays.map((job) => [writesOf(job), job.steps.flatMap(({ uses }) => uses ?? [])])).toEqual([
      [['actions'], []],
    ]);
    for (const job of jobs.filter((one) => !relays.includes(one))) {
      expect(job.if).toContain("github.ref == format('refs/heads/{0}', github.event.repository.default_branch)");
      for (const { uses } of job.steps)
        expect(uses).toMatch(
          /^(\.\/\.open-autonomy\/runtime|actions\/(checkout|(up|down)load-artifact)@[0-9a-f]{40})$/,
        );
    }
    const named = (kept) => kept.map(({ id }) => id).sort();
    expect(named(jobs.filter((job) => writesOf(job).includes('statuses')))).toEqual([
      'control',
      'control',
      'report',
      'report-later',
    ]);
    expect(named(jobs.filter((job) => job.environment === 'agents'))).toEqual(['control', 'control', 'preflight']);
  });

  test('acts_directly gives the scopes of tasks and never of code, and warns', async () => {
    const { plan, workflows } = await compile({ 'policy.yml': 'gh-actions: { acts_directly: [developer, reviewer] }' });
    expect(writesOf(workflows.developer.jobs.work)).toEqual(['issues', 'pull-requests']);
    expect(workflows.developer.jobs.work.if).toContain('default_branch');
    expect(writesOf(workflows.reviewer.jobs.work)).toEqual([]);
    expect(plan.warnings).toMatchObject([
      { rule: 'acts-directly', column: 31, message: expect.stringContaining('can remove hold labels') },
      { rule: 'acts-directly', column: 42, message: 'this gives `reviewer` nothing' },
    ]);
  });

  test('a script gets no OIDC, since it has no budget to open', async () => {
    const ir = IR.replace('behavior: developer', 'behavior: run.mjs');
    const { workflows } = await compile({ 'ir.yml': ir, 'run.mjs': '' });
    expect(writesOf(workflows.developer.jobs.admit)).not.toContain('id-token');
    expect(writesOf(workflows.reviewer.jobs.admit)).toContain('id-token');
  });
});

test('self-driving has a workflow of five jobs in at most 265 lines for each agent, and none for a person', async () => {
  const { plan, texts } = await compile(SELF_DRIVING);
  expect(plan.warnings).toEqual([]);
  for (const { name, kind } of plan.profile.agents) {
    if (kind === 'human') expect(texts[name]).toBeUndefined();
    else expect(texts[name].trimEnd().split('\n').length, name).toBeLessThanOrEqual(265);
  }
});

test('a workflow reads as if a person wrote it, and passes on only our variables, each once', async () => {
  const { texts, workflows, jobs } = await compile(SELF_DRIVING);
  for (const [name, text] of Object.entries(texts)) {
    expect(
      text.split('\n').filter((line) => line.length > 200),
      name,
    ).toEqual([]);
    const read = [...text.matchAll(/^ +\w+: \$\{\{ vars\.(\w+) \}\}$/gm)].map(([, variable]) => variable);
    expect(read, name).toEqual([...new Set(read)]);
    expect(read.filter((variable) => !/^(?:PUBLIC_AGENT|MODEL_PROXY|AUTONOMY)_/.test(variable))).toEqual([]);
    expect(text).not.toMatch(/toJSON\(vars\)/i);
    expect(text.match(/^ {4}#.*\n {4}permissions:/gm), name).toHaveLength(Object.keys(workflows[name].jobs).length);
  }
  expect(jobs.flatMap(({ steps }) => steps).filter((step) => !step.name)).toEqual([]);
});

test('only control hears comments, and only a job that waits for the limit can evict another', async () => {
  const { workflows, jobs } = await compile(SELF_DRIVING);
  expect(Object.keys(workflows).filter((name) => 'issue_comment' in workflows[name].on)).toEqual(['autonomy-control']);
  const grouped = [...Object.values(workflows), ...jobs].filter((part) => 'concurrency' in part);
  expect(new Set(grouped.map(({ id }) => id))).toEqual(new Set(['resume']));
});

describe('triggers', () => {
  test('every schedule is kept, and a parameter becomes an input', async () => {
    const triggers = `[{ cron: "*/20 1-3,20-22 * * *" }, { cron: " 5  4 * * SUN" }, { dispatch: true, params: { REF: subject.ref } }]`;
    const { on } = (await compile(withTriggers(triggers))).workflows.developer;
    expect(on.schedule).toEqual([{ cron: '*/20 1-3,20-22 * * *' }, { cron: '5 4 * * SUN' }]);
    expect(Object.keys(on.workflow_dispatch.inputs)).toEqual(['issue_number', 'params', 'REF']);
  });

  test.each([
    ['issues', '{ types: opened }', '{ types: [labeled], labels: [bug] }', { types: ['opened', 'labeled'] }],
    ['issues', '{ types: opened }', '{}', null],
    ['push', '{ paths: [a], branches: [main] }', '{ paths: [b] }', { paths: ['a', 'b'] }],
    ['push', '{ paths-ignore: [a, b] }', '{ paths-ignore: [b] }', { 'paths-ignore': ['b'] }],
  ])('two of %s, %s and %s, pass what either would', async (event, first, second, filters) => {
    const triggers = `[{ event: ${event}, config: ${first} }, { event: ${event}, config: ${second} }]`;
    expect((await compile(withTriggers(triggers))).workflows.developer.on[event]).toEqual(filters);
  });

  test('an event that would run unreviewed code is left out, and compile says so', async () => {
    const { plan, workflows } = await compile(
      withTriggers('[{ event: pull_request_target }, { event: workflow_run }]'),
    );
    expect(Object.keys(workflows.developer.on)).toEqual(['workflow_dispatch']);
    expect(plan.warnings).toMatchObject([{ rule: 'event', severity: 'warning', line: 8 }]);
    expect(plan.notEnforced.join('\n')).toContain('they wait for the sweep');
  });
});

test('text reads back as the same text, in YAML 1.1 too', async () => {
  const words = ['area: cli', '#1', 'no', '1.10', '*x', 'two\n  lines\n'];
  const settings = { runs_on: words, setup_steps: words.map((word) => ({ name: word, run: word, env: { NO: word } })) };
  const { texts } = await compile({ 'policy.yml': JSON.stringify({ 'gh-actions': settings }) });
  for (const version of ['1.1', '1.2'] as const) {
    const { work } = parse(texts.developer, { version }).jobs;
    expect(work['runs-on']).toEqual(words);
    expect(work.steps.filter((step) => 'run' in step)).toEqual(settings.setup_steps);
  }
});

test('a behavior of 30,000 characters is a file, and changes no workflow', async () => {
  const skill = '${{ long }} '.repeat(2500);
  const { plan, texts } = await compile({ 'skills/developer/SKILL.md': skill });
  expect(plan.files.find(({ path }) => path === '.codex/skills/developer/SKILL.md').content).toBe(skill);
  expect(texts).toEqual((await compile({})).texts);
});

test('only the gh-actions section shapes the workflows, and they name no host', async () => {
  const policy = 'autonomy: { level: auto-merge }\nci: { commands: [make] }\nmodel: { harness: codex }';
  const { texts } = await compile({ 'policy.yml': policy });
  expect(texts).toEqual((await compile({})).texts);
  expect(Object.values(texts).join('')).not.toMatch(/https?:|github\.com/);
});

test('a setup step cannot take the id of ours', async () => {
  const policy = 'gh-actions:\n  setup_steps: [{ id: Work, run: make }]';
  await expect(compile({ 'policy.yml': policy })).rejects.toThrow(/policy.yml:2:23: error: another step has the id/);
});

test('a timeout that the policy would cut short is a warning, and no job passes the limit of GitHub', async () => {
  const { plan, workflows } = await compile({ 'ir.yml': `${IR}    timeout: 360\n` });
  expect(plan.warnings).toMatchObject([{ rule: 'policy', line: 13, hint: expect.stringContaining('stale_run') }]);
  expect(workflows.reviewer.jobs.work['timeout-minutes']).toBe(360);
});

test('a profile that no job could read back is refused', async () => {
  const box = `{ ours: [&text ${'x'.repeat(500_000)}, ${Array(9).fill('*text')}] }`;
  await expect(compile({ 'ir.yml': `${IR}policy: { box: ${box} }` })).rejects.toThrow(/4 MB that a job reads \[limit]/);
});
