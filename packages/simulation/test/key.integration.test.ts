import { expect, test } from 'vitest';
import { DEVELOP, OPEN, passes } from './support.ts';

test('with one secret, a refused key pauses all work once, and then an issue merges with its dependencies and its rules', async () => {
  const { model_runs } = await passes(`
repo:
  secrets: { ANTHROPIC_API_KEY: made-up-key-of-this-test }
  files:
    CLAUDE.md: Rule of the root.
    CONTRIBUTING.md: Rule for contributors.
    src/AGENTS.md: Rule of src.
    web/AGENTS.md: Rule of web.
    test.sh: |
      curl -s https://cdn.example.invalid || true
      test -f installed && test -f src/new.txt
  policy:
    ci: { setup: [touch installed] }
    gh-actions: { model_access: key }
model:
  developer:
    - error: { status: 401, message: invalid x-api-key }
    - require: [Rule of the root., Rule for contributors., Rule of src., $5.00]
      shell: ["test -f installed && echo one > src/new.txt"]
      result: { summary: Add it. }
    - shell: ["echo two > src/new.txt"]
      result: { summary: Mend it. }
  reviewer:
    - require: [Rule of the root., Rule of src.]
      result: { summary: No., verdict: develop_retry, risk: low, findings: [{ rule: tests, message: It says one. }] }
    - require: It says one.
      result: { summary: Fine., verdict: pass, risk: low }
steps:
  - ${OPEN}
  - ${DEVELOP}
    expect:
      issues:
        1:
          labels: [agent-repo-paused]
          comments: [{ contains: [The provider refuses the key, /agent resume repo], count: 1 }]
      model_runs: [{ count: 1 }]
  - comment: { item: 1, body: /agent resume repo }
expect:
  pulls: { 2: { state: merged, comments: [{ contains: "allow_hosts: [defaults, cdn.example.invalid]", count: 1 }] } }
  default_branch: { changed: [src/new.txt] }
  decisions: [{ kind: develop/completed, fields: { attempt.index: 1 }, count: 1 }]
  budgets: [{ open: true, count: 0 }, { usd_cents: { min: 1, max: 20 }, count: 4 }]
`);
  expect(model_runs.at(-1).prompt).not.toContain('Rule of web.');
});
