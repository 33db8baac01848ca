import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { readScenario } from '@open-autonomy/scenarios';
import { inProcessAction } from '@open-autonomy/simulation/in-process';
import { simulate } from '@open-autonomy/simulation/simulate';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { cli, folderWith, git, listFilesIn, replaceIn, write } from './adoption.ts';

const EXAMPLES = join(PACKAGE_ROOT, 'examples');

const PROJECTS = {
  Python: {
    'pyproject.toml': '[project]\nname = "sums"\nversion = "1"\n',
    'sums.py': 'def add(a, b):\n    return a + b\n',
    'tests/test_sums.py':
      'import unittest\nfrom sums import add\n\nclass Sums(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(add(1, 2), 3)\n',
  },
  Node: {
    'package.json': '{ "name": "sums", "type": "module", "scripts": { "test": "node --test" } }\n',
    'sums.js': 'export const add = (a, b) => a + b;\n',
    'sums.test.js':
      "import assert from 'node:assert';\nimport test from 'node:test';\nimport { add } from './sums.js';\n\ntest('test_add', () => assert.equal(add(1, 2), 3));\n",
  },
};

async function initialised(dir) {
  git(dir, 'init', '--quiet');
  expect(await cli(dir, ['init'])).toMatchObject({ code: 0, stderr: '' });
  return dir;
}

async function rehearse(dir, ...args) {
  const { code, stdout, stderr } = await cli(dir, ['simulate', '--json', ...args]);
  expect(stdout, stderr).not.toBe('');
  return { code, ...JSON.parse(stdout) };
}

describe('a new user', () => {
  it.each([
    ['Python', 'Passed: python3 -B -m unittest discover -s tests'],
    ['Node', 'Passed: npm test'],
  ])('goes from init to a ready %s repository', async (language, checked) => {
    const dir = await initialised(folderWith(PROJECTS[language]));
    const installed = listFilesIn(dir);
    const rehearsal = await rehearse(dir);
    expect(rehearsal).toMatchObject({ code: 0, failures: [], pulls: [{ merged: true }] });
    expect(rehearsal.runs.flatMap(({ jobs }) => jobs).find(({ id }) => id === 'verify').log).toContain(checked);
    expect(listFilesIn(dir)).toEqual(installed);

    const scenarios = folderWith();
    const goLive = {
      id: 'go-live',
      repo: { from: dir, variables: { MODEL_PROXY_URL: null }, settings: { actions_can_create_pulls: false } },
      steps: [
        { cli: { args: ['doctor'], exit_code: 1, output: { contains: ['provision', 'Not ready'] } } },
        { cli: { args: ['provision', '--proxy-url', '{{proxy_url}}'] } },
        { cli: { args: ['doctor'], output: { matches: '\\nReady' } } },
      ],
    };
    write(scenarios, { 'go-live.yml': stringify(goLive) });
    expect(await rehearse(scenarios, '--scenario', 'go-live.yml')).toMatchObject({ code: 0, failures: [] });
  });
});

describe('the cookbooks', () => {
  const copyOf = (name) => {
    const dir = folderWith();
    cpSync(join(EXAMPLES, name), dir, { recursive: true });
    return initialised(dir);
  };

  const rehearseHere = (dir) => simulate(readScenario(join(dir, 'rehearsal.yml')), { dir, action: inProcessAction });

  it.each(readdirSync(EXAMPLES))('%s passes its rehearsal, on its own', async (name) => {
    expect(await rehearseHere(await copyOf(name))).toMatchObject({ passed: true, failures: [] });
  });

  it('docs-only fails its rehearsal without allowed_paths', async () => {
    const dir = await copyOf('docs-only');
    replaceIn(dir, '.open-autonomy/policy.yml', /.*allowed_paths.*\n/, '');
    expect(await rehearseHere(dir)).toMatchObject({
      passed: false,
      pulls: [{ merged: true }, { merged: false }],
    });
  });
});
