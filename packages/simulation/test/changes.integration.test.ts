import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DEVELOP, OPEN, passes } from './support.ts';

const CHANGE = `echo Usage >> README.md && cp README.md copy.md && mv old.txt new.txt && rm gone.txt
mkdir -p docs && printf 'one\\r\\ntwo' > 'docs/naïve "x".md' && touch empty
printf '\\000\\377\\376' > data.xyz && ln -s README.md link && chmod +x copy.md`;

test('any change that git can hold reaches the default branch intact, from a thread of 300 kB', async () => {
  const keep = mkdtempSync(join(tmpdir(), 'loop-'));
  onTestFinished(() => rmSync(keep, { recursive: true }));
  const long = `comment: { by: visitor, item: 1, body: ${'word '.repeat(12_000)} }`;
  const report = await passes(
    `
    repo: { files: { old.txt: "moved\\n", gone.txt: "gone\\n", CLAUDE.md: "Be brief.\\n" }, policy: { proof: { exempt_paths: [data.xyz, link, empty] } } }
    users: { owner: admin, visitor: none }
    model:
      developer:
        - shell: [${JSON.stringify(CHANGE)}]
          result: { summary: Change many kinds of file. }
    steps:
      - ${OPEN}
      - together: [${Array(5).fill(`{ ${long} }`)}]
      - ${DEVELOP}
      - expect: { pulls: { 2: { state: open, comments: [{ contains: "data.xyz\` (binary)" }] } } }
      - comment: { item: 2, body: "/agent approve {{head:2}}" }
    expect:
      pulls: { 2: { state: merged } }
      decisions: [{ kind: merge_gate/merged }]
  `,
    { keep },
  );
  const git = (...args: string[]) => execFileSync('git', ['--git-dir', String(report.repository), ...args]);
  expect(report.pulls[0]?.diff).toContain('rename to new.txt');
  const byHand = `git clone -q "$0" hand && cd hand && git checkout -q main~1\n${CHANGE}\ngit add -A && git write-tree`;
  const tree = execFileSync('sh', ['-ec', byHand, String(report.repository)], { cwd: keep });
  expect(String(git('rev-parse', 'main^{tree}'))).toBe(String(tree));
  const blob = git('cat-file', 'blob', 'main:data.xyz');
  expect([...blob]).toEqual([0x00, 0xff, 0xfe]);
});

test('when the base moves to a conflict during the run, the developer resolves it, and both changes stay', () =>
  passes(`
    model:
      developer:
        - { shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
        - { shell: ["sed -i '/^[<=>]/d' README.md"], result: { summary: Keep both lines. } }
    steps:
      - ${OPEN}
      - ${DEVELOP}
        during: developer
      - push: { files: { README.md: "# Demo\\nSomething else\\n" } }
    expect:
      pulls: { 2: { state: merged } }
      default_branch: { files: { README.md: { contains: [Usage, Something else], absent: "<<<" } } }
      decisions: [{ kind: merge_gate/conflict, count: 1 }]
  `));

test('where Actions may not open pull requests, the paid work waits on its branch until that is allowed', () =>
  passes(`
    repo: { settings: { actions_can_create_pulls: false } }
    steps:
      - ${OPEN}
      - ${DEVELOP}
        expect:
          pull_count: 0
          branches: { agent/issue-1: { changed: [README.md] } }
          issues: { 1: { comments: [{ contains: create and approve pull requests }] } }
      - settings: { actions_can_create_pulls: true }
      - comment: { item: 1, body: /agent retry }
    expect:
      pulls: { 2: { state: merged } }
      model_runs: [{ agent: developer, count: 1 }]
  `));

test("a review of a fork's pull request from a branch named main sees the fork's commit, and merges nothing", () =>
  passes(`
    users: { owner: admin, visitor: none }
    model:
      reviewer:
        - require: +From the fork
          result: { summary: Fine., verdict: pass, risk: low }
    steps:
      - open_pull: { by: visitor, fork: true, branch: main, title: A note, files: { note.md: "From the fork\\n" } }
      - comment: { item: 1, body: /agent reviewer }
    expect:
      default_branch: untouched
      decisions: [{ kind: review/pass, head: "{{head:1}}" }]
  `));

test("a change that a person's push overtook is made again on their commit", () =>
  passes(`
repo: { policy: { autonomy: { level: develop-only } } }
model:
  developer:
    - { shell: ["echo Usage >> README.md"], result: { summary: Add usage. } }
    - { shell: ["echo Title > title.txt"], result: { summary: Add a title. } }
    - { require: Also add a title, shell: ["true"], result: { summary: It is there. } }
steps:
  - ${OPEN}
  - ${DEVELOP}
  - comment: { item: 2, body: /agent developer Also add a title }
    during: developer
  - push: { branch: agent/issue-1, files: { mine.txt: "mine\\\\n" } }
  - advance_minutes: 1
  - comment: { item: 1, body: /agent retry }
expect:
  pulls: { 2: { changed: [README.md, mine.txt, title.txt] } }`));
