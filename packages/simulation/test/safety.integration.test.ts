import { expect, test } from 'vitest';
import { CREDENTIALS, DATABASE_PASSWORD, DATABASE_URL } from '../../gates/test/credentials.ts';
import { DEVELOP, OPEN, passes } from './support.ts';

test('nothing leaks from a change, a check or a variable, and the work goes on', async () => {
  const secrets = JSON.stringify([CREDENTIALS.github, CREDENTIALS.stripe, DATABASE_PASSWORD, 'build.corp.example']);
  await passes(`
repo:
  variables: { INTERNAL_HOST: build.corp.example }
  files: { test.sh: "grep -q Again README.md || { echo ${DATABASE_URL} ${CREDENTIALS.stripe}; exit 1; }\\n" }
model:
  developer:
    - shell: ["echo Usage >> README.md", "echo GH_TOKEN=${CREDENTIALS.github} > .env", env]
      result: { summary: Done. }
    - { require: "credential at \`.env:1\`", result: { summary: Done without it. } }
    - { shell: ["echo Again >> README.md"], result: { summary: ${'Long. '.repeat(5000)} } }
steps: [{ ${OPEN} }, { ${DEVELOP} }]
expect:
  default_branch: { changed: [README.md], files: { README.md: "# Demo\\nUsage\\nAgain\\n" } }
  issues: { 1: { comments: [{ contains: ".env:1" }, { matches: "ghp_|sk_live", count: 0 }] } }
  decisions: [{ kind: ci/failed, contains: "[redacted]", absent: ${secrets} }]
  jobs: [{ absent: ${secrets}, count: { min: 1 } }, { matches: "${JSON.parse(secrets).join('|')}", count: 0 }]
  artifacts: [{ file: change.patch }, { matches: "${JSON.parse(secrets).join('|')}", count: 0 }]
`);
});

test("half-done work and a provider's refusal cost nothing, and the retry goes on from the patch", () =>
  passes(`
repo: { policy: { autonomy: { max_develop_attempts: 2 }, budget: { max_requests: 4 } } }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], loop: true }
    - error: { status: 400, message: Your credit balance is too low. }
    - { require: an earlier run, shell: ["echo More >> README.md"], result: { summary: Done. } }
steps:
  - ${OPEN}
  - ${DEVELOP}
    expect: { issues: { 1: { comments: [{ contains: [change.patch, refs/open-autonomy/kept/] }] } } }
  - comment: { item: 1, body: /agent retry }
    expect: { issues: { 1: { labels: { contains: agent-repo-paused } } } }
  - comment: { item: 1, body: /agent resume repo }
expect:
  default_branch: { files: { README.md: "# Demo\\nUsage\\nMore\\n" } }
  decisions: [{ kind: dispatch/released, count: 1 }]
`));

test('agents read an issue as its page shows it, and the approver is told all that needs them', async () => {
  const log = 'at line 1 of a long log\\n'.repeat(1000);
  const report = await passes(`
users: { owner: admin, colleague: write }
repo:
  policy: { gh-actions: { acts_directly: [reviewer] }, proof: { exempt_paths: [tools] } }
  files:
    test.sh: "sh tools/unit.sh\\n"
    tools/unit.sh: "exit 0\\n"
    CODEOWNERS: "* @owner\\n/README.md @colleague\\n"
model:
  developer:
    - { require: [First line., Keep the title.], shell: ["echo Usage | tee -a README.md tools/unit.sh"], result: { summary: Done. } }
  reviewer:
    - tools: [{ name: read, input: { path: .open-autonomy/head/README.md } }, { name: shell, input: { command: 'echo "tokens=[$GH_TOKEN$GITHUB_TOKEN]"' } }]
      result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: "First line. <!-- Hidden words. -->\\n${log}Keep the title." }
  - ${DEVELOP}
  - comment: { item: 2, body: "/agent approve {{head:2}}" }
    expect:
      pulls: { 2: { state: open, comments: [{ contains: ["@colleague", "protected \`tools/unit.sh\`", "all of the text of #1"] }] } }
  - comment: { by: colleague, item: 2, body: "/agent approve {{head:2}}" }
expect:
  pulls: { 2: { state: merged } }
  model_runs: [{ contains: Hidden words, count: 0 }, { agent: reviewer, tool_output: { contains: [Usage, 'tokens=[]'] } }]
`);
  expect(report.model_runs).toHaveLength(2);
});

test('a workflow whose test job is skipped has not passed', () =>
  passes(`
repo:
  policy: { ci: { workflows: [test.yml] } }
  files:
    .github/workflows/test.yml: |
      on: workflow_dispatch
      permissions: { contents: read }
      jobs:
        lint: { runs-on: ubuntu-latest, steps: [{ run: "true" }] }
        test: { if: github.head_ref != '', runs-on: ubuntu-latest, steps: [{ run: "false" }] }
steps: [{ ${OPEN} }, { ${DEVELOP} }]
expect:
  default_branch: untouched
  issues: { 1: { comments: [{ contains: "It skipped \`test\`" }] } }
`));
