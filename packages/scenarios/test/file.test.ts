import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expandText } from '../src/drive/placeholders.ts';
import { parseScenario } from '../src/file/read-scenario.ts';

test.each([
  ['steps: []', /2:8: error/],
  ['steps: [{ comment: { by: ownr, item: 1, body: Hi } }]', /`ownr` is not among `users`[\s\S]*`owner`/],
  ['steps: [{ schedule: pm, advance_minutes: 5 }]', /one step cannot both/],
  ['steps: [{ refused: true }]', /does nothing/],
  ['steps: [{ schedule: pm, until: work }]', /reviewer\/work/],
  ['steps: [{ schedule: pm, until: pm/work, during: pm }]', /not both/],
  ['steps: [{ push: { files: { ../outside: x } } }]', /inside the repository/],
  ['steps: [{ push: { files: { .git/config: x } } }]', /inside the repository/],
  ['steps: [{ expect: { pull_cuont: 1 } }]', /`pull_count`/],
  ['steps: [{ expect: { jobs: [{ matches: "(" }] } }]', /regular expression/],
])('%s is refused', (yaml, message) => {
  expect(() => parseScenario('a.yml', `id: a\n${yaml}`)).toThrow(message);
});

test('the examples in the manual are valid', () => {
  const manual = readFileSync(new URL('../../../docs/reference/scenarios.md', import.meta.url), 'utf8');
  const examples = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => yaml);
  expect(examples.length).toBeGreaterThan(0);
  for (const yaml of examples) {
    parseScenario('example.yml', yaml.startsWith('id:') ? yaml : `id: a\nsteps: [{ schedule: pm }]\n${yaml}`);
  }
});

test("placeholders leave a workflow's expressions alone, and name a pull request that is missing", () => {
  const values = { headsOf: (pull) => (pull === 2 ? ['1111111111', '2222222222'] : []), named: { repo: 'acme/app' } };
  const expression = ['$', '{{repo}}'].join('');
  expect(expandText(`{{first_head:2}} {{short_head:2}} {{repo}} ${expression}`, values)).toBe(
    `1111111111 2222222 acme/app ${expression}`,
  );
  expect(() => expandText('{{head:3}}', values)).toThrow('no pull request #3');
});
