import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { DEVELOP, OPEN, passes } from './support.ts';

const HARNESSES = [
  {
    harness: 'claude-code',
    program: process.env.CLAUDE_CODE_BIN,
    ownEvent: 'claude_code_version',
  },
  { harness: 'codex', program: process.env.CODEX_BIN, ownEvent: 'thread.started' },
];

test.each(HARNESSES)(
  'the real $harness takes an issue to a merge with one secret and no proxy, and stops on no result, an invalid one and a spent budget',
  async ({ harness, program, ownEvent }) => {
    expect(program, 'source the file that .ci/install-tools prints').toBeDefined();
    const develop = (item: number) => `{ dispatch: { workflow: developer, inputs: { issue_number: ${item} } } }`;
    await passes(
      `
      repo:
        policy:
          autonomy: { max_develop_attempts: 1 }
          budget: { max_requests: 16 }
          model: { harness: ${harness} }
          gh-actions: { model_access: key }
      model:
        developer:
          - { item: 1, shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
          - { item: 3 }
          - { item: 4, result: { summary: 7 } }
          - { item: 5, loop: true }
      steps:
        - ${OPEN}
        - ${DEVELOP}
        - together: [{ ${OPEN} }, { ${OPEN} }, { ${OPEN} }]
        - together: [${[3, 4, 5].map(develop)}]
      expect:
        pull_count: 1
        issues: { 1: { comments: [{ contains: The sandbox kept, count: 0 }] } }
        pulls: { 2: { state: merged, body: { absent: The sandbox kept } } }
        default_branch: { commits: 1, changed: [README.md] }
        decisions:
          - { kind: develop/failed, issue: 3, fields: { detail.ending: no_result } }
          - { kind: develop/failed, issue: 4, fields: { detail.ending: invalid_result } }
          - { kind: develop/failed, issue: 5, fields: { detail.ending: budget_exhausted } }
          - { kind: escalation, count: 3 }
        model_runs: [{ item: 5, requests: 16 }]
        budgets: [{ open: false, count: 5 }]
        artifacts: [{ file: transcript.jsonl, contains: ${ownEvent}, absent: Installing, count: 5 }]
    `,
      { runnerEnv: { PATH: [dirname(String(program)), process.env.PATH].join(delimiter) } },
    );
  },
  300_000,
);
