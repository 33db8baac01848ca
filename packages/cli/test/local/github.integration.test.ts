import { startGitHub } from '@open-autonomy/github-simulator';
import { parseScenario } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import { simulate } from '@open-autonomy/simulation/simulate';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { machine, PASS } from './machine.ts';

const WORKFLOW = '.github/workflows/deploy.yml';
const EXPOSED = `on: pull_request\njobs: { a: { runs-on: ubuntu-latest, steps: [{ run: "echo $\{{ secrets.KEY }}" }] } }`;

test('with GitHub as the code host, a local agent takes an issue to a merge, and never holds the token', async () => {
  const { repo, env, oa, model } = await machine({
    script: {
      developer: [
        { shell: ['echo Usage >> README.md', 'env; cat .git/config'], result: { summary: 'Add usage' } },
        { result: { summary: 'Add usage' } },
      ],
      reviewer: PASS,
    },
  });
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const paths = repo.git('ls-files').split('\n');
  const hosted = await github.createRepository({
    files: Object.fromEntries(paths.map((path) => [path, repo.read(path)]).concat([[WORKFLOW, EXPOSED]])),
  });
  const token = github.token('owner');
  Object.assign(env, { GITHUB_SERVER_URL: github.url, GITHUB_API_URL: github.url, GH_TOKEN: token });
  repo.git('remote', 'add', 'origin', hosted.cloneUrl);
  repo.git('config', 'open-autonomy.codeHost', 'github');
  const refs = repo.git('for-each-ref');

  await hosted.as('owner').openIssue({ title: 'Add usage' });
  await hosted.as('owner').comment(1, '/agent developer');
  await oa('start', '--until-idle');
  expect(hosted.snapshot().issues[0].comments.at(-1).body).toMatch(
    /would start `deploy.yml` on unreviewed code.*the secret KEY.*accepted_workflows/,
  );
  expect(hosted.snapshot()).toMatchObject({ pulls: [], runs: [] });
  await hosted.as('owner').push({ files: { [WORKFLOW]: null } });
  await hosted.as('owner').comment(1, '/agent retry');
  expect(await oa('start', '--until-idle')).toMatchObject({ code: 0 });

  const { issues, pulls, runs } = hosted.snapshot();
  expect([issues[0].state, pulls[0].merged, runs]).toEqual(['closed', true, []]);
  expect(String(await hosted.readFile('README.md'))).toBe('# Demo\nUsage\n');
  expect(model.runs[0].toolOutputs.join()).toContain('PATH=');
  expect(model.runs[0].toolOutputs.join()).not.toContain(token);
  expect(repo.git('for-each-ref')).toBe(refs);
  expect(github.unmodelled()).toEqual([]);
});

test('on GitHub Actions, a failing goal becomes one issue, and a regression fails the checks', async () => {
  const goal = (name, check) => `## ${name}\n- **check:** \`${check}\`\n- **weight:** 5\n`;
  const sweep = { schedule: 'autonomy-control' };
  const scenario = {
    id: 'goals',
    repo: {
      files: {
        'README.md': '# Demo\n',
        'GOALS.md': goal('usage', 'grep Usage README.md') + goal('title', 'grep Demo README.md'),
      },
      policy: { autonomy: { level: 'auto-merge' }, ci: { commands: ['true'] } },
    },
    model: {
      pm: [
        {
          result: { summary: 'Triaged', effects: [{ type: 'triage', item: 1, outcome: 'develop', reason: 'A goal.' }] },
        },
      ],
      developer: [
        { shell: ['echo Usage > README.md'], result: { summary: 'Add usage' } },
        {
          require: 'breaks a goal that was met: title',
          shell: ['echo Demo >> README.md'],
          result: { summary: 'Keep the title' },
        },
      ],
      reviewer: PASS,
    },
    steps: [
      sweep,
      { push: { files: { 'other.txt': 'Another tip.\n' } } },
      {
        ...sweep,
        expect: { issue_count: 1, issues: { 1: { title: 'Meet the goal usage', labels: ['origin:goals'] } } },
      },
      { schedule: 'pm' },
    ],
    expect: {
      issue_count: 1,
      issues: { 1: { state: 'closed' } },
      default_branch: { files: { 'README.md': 'Usage\nDemo\n' } },
      decision_order: ['plan/created', 'ci/failed', 'ci/passed', 'merge_gate/merged'],
    },
  };
  const file = parseScenario('goals.yml', stringify(scenario));
  expect((await simulate(file, { action: inProcessAction })).failures).toEqual([]);
});
