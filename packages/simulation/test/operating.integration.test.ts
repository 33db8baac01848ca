import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { DEVELOP, OPEN, passes } from './support.ts';

/** A profile whose agent `worker` is a script. `result` is an expression, which can use `prompt`. */
function scripted(result, worker = {}, rest = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'profile-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'skills/person'), { recursive: true });
  writeFileSync(join(folder, 'skills/person/SKILL.md'), 'Answer.\n');
  writeFileSync(
    join(folder, 'worker.mjs'),
    `import fs from 'node:fs';
    const prompt = fs.readFileSync(process.env.AUTONOMY_PROMPT_FILE, 'utf8');
    fs.writeFileSync(process.env.AUTONOMY_RESULT_FILE, JSON.stringify(${result}));`,
  );
  const triggers = [{ dispatch: true }];
  const agents = {
    worker: {
      behavior: 'worker.mjs',
      capabilities: ['tasks:converse', 'tasks:author', 'agent:launch'],
      triggers,
      ...worker,
    },
    person: { kind: 'human', behavior: 'person', capabilities: ['tasks:converse'], triggers },
  };
  writeFileSync(
    join(folder, 'ir.yml'),
    stringify({ schema: 'autonomy.ir.v1', targets: ['gh-actions'], agents, ...rest }),
  );
  return `profile: ${folder}\nmodel: {}`;
}

const GREETS = "{ summary: 'Done.', effects: [{ type: 'comment', body: 'Greetings.' }] }";
const work = (item) => `dispatch: { workflow: worker, inputs: { issue_number: ${item} } }`;

test('five runs dispatched at once all finish, two at a time, whatever chatter comes between', async () => {
  const items = [1, 2, 3, 4, 5];
  const { decisions, issues } = await passes(`
${scripted(GREETS, {}, { policy: { maxConcurrent: 2 } })}
users: { owner: admin, "helper[bot]": none }
steps:
  - together: [${items.map(() => `{ ${OPEN} }`)}]
  - together: [${items.map((item) => `{ ${work(item)} }`)}, { comment: { item: 3, body: Thanks. } }, { comment: { by: "helper[bot]", item: 4, body: Built. } }]`);
  let active = 0;
  const counts = decisions.map(({ decision }) => {
    active += { admitted: 1, completed: -1 }[decision] ?? 0;
    return active;
  });
  expect(Math.max(...counts)).toBe(2);
  expect(issues.map(({ comments }) => comments.filter(({ body }) => body.endsWith('Greetings.')).length)).toEqual([
    1, 1, 1, 1, 1,
  ]);
});

test("of four labels added at once, only the trigger's launches", () =>
  passes(`
${scripted(GREETS, { triggers: [{ event: 'issues', config: { types: ['labeled'], labels: ['ready'] } }] })}
steps:
  - ${OPEN}
  - together: [${['bug', 'Ready', 'p2', 'docs'].map((name) => `{ label: { item: 1, name: ${name} } }`)}]
expect:
  runs: [{ workflow: worker, count: 4 }]
  decisions: [{ kind: dispatch, count: 1 }]
  issues: { 1: { comments: [{ contains: Greetings., count: 1 }] } }`));

test('a write that is refused or unanswered fails the job by name, and is then made exactly once', () =>
  passes(`
${scripted("{ summary: 'Done.', effects: [{ type: 'comment', body: 'First.' }, { type: 'label', labels: ['seen'] }, { type: 'comment', body: 'Last.' }] }")}
steps:
  - ${OPEN}
  - fail_api: { method: POST, path: /issues/1/labels, status: 422 }
  - fail_api: { method: POST, path: /issues/1/comments, skip: 1, status: 502, when: after }
  - ${work(1)}
expect:
  jobs: [{ job: worker/apply, conclusion: failure, contains: ["\`add_labels\` on #1 failed", "422"] }]
  issues:
    1: { labels: [seen], comments: [{ count: 2 }, { contains: First., count: 1 }, { contains: Last., count: 1 }] }`));

test("an agent's question gets an issue and reaches each surface, and only a maintainer's answer resumes it", async () => {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url, body: await text(request) });
    response.writeHead(request.url === '/slack-secret-path' ? 500 : 200).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;

  const asks =
    "{ summary: 'Asked.', effects: [{ type: 'launch', agent: 'person', question: 'decide', text: 'Red or blue?' }] }";
  const answered =
    "{ summary: 'Painted it blue.', data: { secrets: Object.keys(process.env).filter((name) => name.includes('WEBHOOK')) } }";
  const { decisions } = await passes(`
${scripted(`prompt.includes('answered: blue') ? ${answered} : ${asks}`)}
users: { owner: admin, visitor: none }
repo:
  variables: { ON_CALL: "@owner, acme/core" }
  secrets: { AUTONOMY_WEBHOOK_URL: ${url}/hook-secret-path, AUTONOMY_SLACK_WEBHOOK_URL: ${url}/slack-secret-path }
  policy:
    human: { maintainers_var: ON_CALL, surfaces: [slack, webhook] }
    gh-actions: { secrets_environment: notices }
steps:
  - dispatch: { workflow: worker }
  - comment: { by: visitor, item: 1, body: /agent decide red }
    expect:
      issues: { 1: { state: open, labels: [human-required], comments: [{ contains: ["@owner @acme/core", Red or blue?], count: 1 }] } }
      runs: [{ workflow: worker, count: 1 }]
  - comment: { item: 1, body: "/agent decide blue\\r\\n" }
expect:
  issues: { 1: { state: closed, labels: [] } }
  decisions: [{ kind: notice/delivered, contains: ["surface:slack:failed", "surface:webhook:delivered"], count: 1 }]`);
  expect(received.map(({ path }) => path).sort()).toEqual(['/hook-secret-path', '/slack-secret-path']);
  expect(received[0].body).toContain('Red or blue?');
  expect(decisions.at(-1)).toMatchObject({ reason: 'Painted it blue.', detail: { data: { secrets: [] } } });
});

test('a broken policy stops work and answers the command, which is obeyed once it is mended', () =>
  passes(`
${scripted(GREETS)}
repo: { edits: { .open-autonomy/policy.yml: "autonomy: { levl: auto-merge }" } }
steps:
  - ${OPEN}
  - comment: { item: 1, body: /agent pause }
    expect:
      issues: { 1: { labels: [], comments: [{ contains: [could not be carried out, "policy.yml:1:13"], count: 1 }] } }
  - push: { files: { .open-autonomy/policy.yml: "" } }
  - cli: { args: [status, acme/app, acme/absent], exit_code: 1, output: { contains: acme/absent could not be read, matches: "acme/app +\\\\S+ +develop-only" } }
expect:
  issues: { 1: { labels: [agent-paused] } }`));

test("the variables for the PM's limit and budget hold, and its issues say why they wait", () =>
  passes(`
repo: { variables: { PUBLIC_AGENT_PM_LIMIT: 1, PUBLIC_AGENT_MAX_USD_CENTS: 150, PUBLIC_AGENT_TRIAGE_MAX_USD_CENTS: 20 } }
model: { pm: [{ loop: true, usage: { input_tokens: 1000, output_tokens: 4000 } }] }
steps:
  - together: [{ ${OPEN} }, { ${OPEN} }]
  - schedule: pm
  - set_variable: { name: PUBLIC_AGENT_PM_MODEL, value: acme/unpriced }
  - schedule: pm
expect:
  issues:
    1: { comments: [] }
    2: { comments: [{ count: 1 }, { contains: [got no model budget, acme/unpriced] }] }
  decisions: [{ kind: pm_triage/wait, issue: 2, contains: budget_exhausted }]
  budgets: [{ count: 1 }, { open: false, usd_cents: { min: 10, max: 20 } }]`));

test('a cap on requests ends a run, and a pause that arrives during one sets its work aside', () =>
  passes(`
repo:
  variables: { PUBLIC_AGENT_MAX_REQUESTS: 3 }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
    - { loop: true }
steps:
  - ${OPEN}
  - ${DEVELOP}
    during: developer
  - label: { item: 1, name: agent-paused }
  - unlabel: { item: 1, name: agent-paused }
expect:
  pull_count: 0
  branches: { agent/issue-1: null }
  decision_order: [develop/discarded, develop/failed, escalation/budget-exhausted]
  budgets: [{ count: 2 }, { open: true, count: 0 }]`));

test("a run that dies with its artifact is ended by the sweep, and commits carry the policy's name", () =>
  passes(`
repo:
  policy: { ci: { commands: [] }, gh-actions: { bot_name: Robot, bot_email: robot@example.com } }
steps:
  - ${OPEN}
  - fail_api: { path: /graphql, job: developer/apply, status: 403, count: 100 }
  - fail_api: { path: /issues/1, job: developer/apply, status: 403, count: 100 }
  - ${DEVELOP}
  - restore_api: true
  - expire_artifacts: true
  - schedule: autonomy-control
  - shell: { run: "git log -1 --format='%an <%ae>' origin/agent/issue-1", output: { contains: Robot <robot@example.com> } }
expect:
  decision_order: [dispatch/admitted, develop/failed, dispatch/admitted, publish/opened]
  budgets: [{ open: true, count: 0 }]`));

test('ten seconds of errors at `report` blame nobody, and a full store of artifacts stops work before a model is paid', () =>
  passes(`
steps:
  - ${OPEN}
  - settings: { artifact_quota_reached: true }
  - ${DEVELOP}
    expect:
      model_runs: []
      issues: { 1: { labels: [agent-repo-paused], comments: [{ contains: storage quota }] } }
  - settings: { artifact_quota_reached: false }
  - fail_api: { path: /, job: autonomy-checks/report, status: 502, count: 12 }
  - comment: { item: 1, body: /agent resume repo }
expect:
  pulls: { 2: { state: merged } }
  model_runs: [{ agent: developer, count: 1 }]
  decisions: [{ kind: escalation, count: 0 }, { kind: ci/failed, count: 0 }]`));
