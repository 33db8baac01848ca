import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { DEVELOP, OPEN, passes, REAL_PROCESSES } from './support.ts';

/** Each pause ends a token, and the model's shell must find nothing to ask for one with. */
const outlastingTwoTokens = (model: string): string => `
identity: { token_seconds: 2 }
repo:
  policy:
    gh-actions: { model_access: identity }
    model: ${model}
model:
  developer:
    - shell:
        - sleep 2
        - sleep 2
        - (env; cat /proc/*/environ) 2>/dev/null | grep -aq 'ACTIONS_ID_[T]OKEN' || echo Usage >> README.md
      result: { summary: Add a usage line. }
steps:
  - ${OPEN}
  - ${DEVELOP}
expect:
  pulls: { 2: { state: merged } }
  decisions: [{ kind: develop/completed, count: 1 }]
  budgets: [{ usd_cents: { min: 1, max: 40 }, count: 2 }]
`;

test.concurrent.each(['bedrock/anthropic.claude-sonnet-5-5', 'vertex/claude-sonnet-5-5', 'foundry/gpt-6.1-sol'])(
  '%s goes from issue to merge with no secret, in a run that outlasts two tokens',
  async (name) => {
    // Only the installed runtime shows that it has the part which signs a call.
    const { runs } = await passes(
      outlastingTwoTokens(`{ name: ${name}, harness: builtin }`),
      name.startsWith('bedrock') ? REAL_PROCESSES : {},
    );
    expect(runs.flatMap(({ jobs }) => jobs).filter(({ conclusion }) => conclusion === 'failure')).toEqual([]);
  },
  120_000,
);

test.each([
  ['claude-code', process.env.CLAUDE_CODE_BIN, 'claude_code_version'],
  ['codex', process.env.CODEX_BIN, 'thread.started'],
])(
  'and so does the real %s, with its own provider',
  async (harness, program, ownEvent) => {
    expect(program, 'source the file that .ci/install-tools prints').toBeDefined();
    await passes(
      `${outlastingTwoTokens(`{ harness: ${harness} }`)}  artifacts: [{ file: transcript.jsonl, contains: ${ownEvent}, count: 2 }]`,
      { runnerEnv: { PATH: [dirname(String(program)), process.env.PATH].join(delimiter) } },
    );
  },
  120_000,
);

test('a refusal is explained by provision and pauses once, and work goes on when the identifier is right', async () => {
  await passes(
    `
repo:
  variables: { ANTHROPIC_SERVICE_ACCOUNT_ID: svac_another }
  policy:
    gh-actions: { model_access: identity }
    model: { harness: builtin }
    ci: { commands: [grep -q Demo README.md] }
steps:
  - cli:
      args: [provision, --new-key]
      exit_code: 1
      output: { contains: ['"repository_id"', '"subject_prefix": "repo:acme@', "refused this job's identity", Not ready] }
  - ${OPEN}
  - ${DEVELOP}
    expect:
      issues:
        1:
          labels: [agent-repo-paused]
          comments: [{ contains: [Authentication failed, "ref \`refs/heads/main\`", /agent resume repo], count: 1 }]
      model_runs: [{ count: 0 }]
  - set_variable: { name: ANTHROPIC_SERVICE_ACCOUNT_ID, value: svac_rehearsal }
  - cli: { args: [provision], output: { contains: each model answered } }
  - comment: { item: 1, body: /agent resume repo }
expect:
  pulls: { 2: { state: merged } }
  decisions: [{ kind: develop/completed, fields: { attempt.index: 1 }, count: 1 }]
`,
    REAL_PROCESSES,
  );
}, 120_000);
