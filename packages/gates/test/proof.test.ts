import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { closeAbandoned, closeMerged } from '../src/merge/closing.ts';
import { file, kinds, PROVEN, thread } from './thread.ts';

const FIX = [file('src/sum.js'), file('test/sum.test.js')];
const proof = (more) => ({ proof: { ...PROVEN, ...more } });
const hunk = (state, more) => ({ hunks: [{ path: 'src/sum.js', start: 3, end: 4, state, ...more }] });

function upToTheGate(changes, report, options?) {
  const t = thread(options);
  t.develop(changes);
  t.check(undefined, report);
  t.judge();
  return { t, step: t.settle() };
}

describe('the proof', () => {
  it.each([
    [hunk('needed'), 'proven', true],
    [hunk('guarded'), 'proven', true],
    [hunk('unmissed'), 'proven', true],
    [hunk('not-tried', { why: 'there was no time' }), 'untested', false],
    [{ newTests: 'unknown' }, 'unproven', false],
    [{ oldTests: 'unknown' }, 'unproven', false],
    [{ oldTests: 'fail' }, 'changed-expectations', false],
    [{ weakened: ['A test is skipped.'] }, 'weakened', false],
  ])('%j is %s, and sends nobody back', (more, verdict, merges) => {
    const { t, step } = upToTheGate(FIX, proof(more));
    expect(t.sent('standing_comment')[0].body).toContain(`Proof: \`${verdict}\``);
    expect(step.do).toBe(merges ? 'merge' : 'wait');
    expect(t.facts.state.runs.attemptsUsed).toBe(1);
  });

  it.each([
    [{ newTests: 'pass' }, '`unproven`'],
    [hunk('untested'), '`src/sum.js:3-4`'],
  ])('%j sends the developer back once, whatever the labels, and then asks a maintainer', (more, words) => {
    const t = thread();
    t.develop(FIX);
    t.check(undefined, proof(more));
    expect(gates.findLast(t.facts.history, 'ci/unproven').reason).toContain(words);
    t.develop(FIX);
    t.check(undefined, proof(more));
    t.judge();
    t.settle();
    expect(t.stop().reason).toContain(words);
  });

  it('puts untested lines on the diff, and links them in the table', () => {
    const t = thread();
    t.develop(FIX);
    t.check(undefined, proof(hunk('untested')));
    expect(t.sent('review')[0].comments).toMatchObject([{ path: 'src/sum.js', line: 4 }]);
    expect(t.sent('standing_comment')[0].body).toContain(
      `(../blob/${t.facts.pull.headSha}/src/sum.js#L3-L4) | **untested**`,
    );
  });

  it.each([
    ['owner', {}, true],
    ['visitor', {}, false],
    ['owner', hunk('untested'), false],
  ])('the label agent-refactor from %s, with %j', (by, more, isWaived) => {
    const t = thread();
    t.label(by, 'agent-refactor');
    t.develop(FIX);
    t.check(undefined, proof({ newTests: 'pass', ...more }));
    expect(gates.countRecords(t.facts.history, 'ci/unproven')).toBe(isWaived ? 0 : 1);
  });

  it('needs no failing test of an agent that only refactors, nor for prose under the label bug', () => {
    const policy = { proof: { refactoring_agents: ['developer'] } };
    expect(upToTheGate(FIX, proof({ newTests: 'pass' }), { policy }).step.do).toBe('merge');
    expect(
      upToTheGate([file('README.md')], proof({ newTests: 'pass', touchesCode: false }), { item: { labels: ['bug'] } })
        .step.do,
    ).toBe('merge');
  });

  it.each([
    'tests/a.py',
    'pkg/a_test.go',
    'src/a.spec.ts',
    'test_a.py',
    'src/ATest.java',
    'spec/a_spec.rb',
    'a/b.snap',
  ])('holds the removal of %s where no proof was made', (path) => {
    expect(gates.findFileKind(thread().facts.policy, path)).toBe('test');
    expect(upToTheGate([file(path, { kind: 'deleted' })], { proof: undefined }).t.stop().reason).toContain(
      `vouch for \`${path}\``,
    );
  });

  it('follows `proof.test_paths` and `proof.exempt_paths`', () => {
    const { policy } = thread({ policy: { proof: { test_paths: ['checks'], exempt_paths: ['site'] } } }).facts;
    const paths = [
      'tests/a.py',
      'checks/a.py',
      'site/a.js',
      'docs/a.png',
      'fixtures/a.json',
      'requirements.txt',
      'CMakeLists.txt',
    ];
    expect(paths.map((path) => gates.findFileKind(policy, path))).toEqual([
      'code',
      'test',
      'exempt',
      'exempt',
      'test',
      'manifest',
      'code',
    ]);
  });

  it("does not count an earlier release's proof, which tried no hunk", () => {
    const { t } = upToTheGate(FIX, { proof: { oldTests: 'pass', newTests: 'fail', touchesTests: true } });
    expect(t.stop().reason).toContain('Nothing shows that the tests vouch for `src/sum.js`');
  });

  it('names each line that turns a check off', () => {
    const t = thread();
    t.develop([file('src/a.py')]);
    t.evidence.diff[0].patch = '@@ -9,2 +9,3 @@\n a\n-b  # noqa\n+c  # type: ignore\n+b  # noqa\n';
    t.check();
    expect(t.sent('standing_comment')[0].body).toContain('It turns a check off, with `type: ignore` at `src/a.py:10`.');
  });
});

describe('the newest base', () => {
  function update(t, sha, after = t.evidence.diff) {
    const step = t.settle();
    expect(step.do).toBe('update_branch');
    t.record([gates.updatedDraft(t.facts, { ...step, sha, diffs: [t.evidence.diff, after] })]);
    t.facts.pull.headSha = sha;
    t.settle();
    return t.check();
  }

  it('gives up after three updates', () => {
    const t = thread();
    t.propose();
    t.evidence.isBehind = true;
    for (const digit of 'abc') update(t, digit.repeat(40));
    expect(t.stop().reason).toContain('keeps moving');
    expect(t.facts.index.line).toEqual([]);
  });

  it('asks for a new review when the update alters the change', () => {
    const t = thread();
    t.propose();
    t.evidence.isBehind = true;
    update(t, 'a'.repeat(40), [{ path: 'README.md', lines: 1, patch: '+other\n' }]);
    expect(t.facts.index.launches).toMatchObject([{ agent: 'reviewer' }]);
  });

  it('waits behind another, and leaves the line when it is paused', () => {
    const t = thread();
    t.propose();
    t.facts.index.line = [7];
    expect(t.settle().reason).toContain('behind #7');
    t.label('owner', 'agent-paused');
    t.settle();
    expect(t.facts.index.line).toEqual([7]);
  });

  it('sends a conflict to the developer, and to a person when no attempt is left', () => {
    for (const [attempts, kind] of [
      [2, 'dispatch/requested'],
      [1, 'escalation/merge-conflict'],
    ]) {
      const t = thread({ policy: { autonomy: { max_develop_attempts: attempts } } });
      t.propose();
      expect(kinds(gates.conflictDrafts(t.facts, t.facts.pull.headSha)).at(-1)).toBe(kind);
    }
  });
});

it('runs a failed workflow of the repository once more, and records a pass as flaky', () => {
  const t = thread({ policy: { ci: { workflows: ['test.yml'] } } });
  t.develop();
  t.evidence.workflows = [{ name: 'test.yml', state: 'failed' }];
  t.record(gates.reportCommands(t.facts, t.facts.pull.headSha, { passed: true }));
  t.record(gates.nextStep(t.facts, t.evidence, 'control').drafts);
  t.evidence.workflows = [{ name: 'test.yml', state: 'passed' }];
  t.settle();
  expect(t.sent('run_workflow')).toHaveLength(2);
  expect(gates.countRecords(t.facts.history, 'ci/flaky', 'ci/passed')).toBe(2);
});

describe('the record of trust', () => {
  function ended(fate, path, sha = 'f'.repeat(40)) {
    const t = thread();
    t.develop([file(path)]);
    if (fate === 'mended') t.develop([file(path)]);
    const pull = { ...t.facts.pull, mergeSha: sha };
    t.record(fate === 'closed' ? closeAbandoned(t.facts, pull) : closeMerged(t.facts, pull));
    return t.facts.history;
  }

  it('supports a folder only after ten unchanged merges', () => {
    const nine = Array.from({ length: 9 }, () => ended('merged', 'docs/a.md')).flat();
    const others = [...ended('mended', 'src/a.js'), ...ended('closed', 'src/a.js')];
    expect(gates.measureTrust([...nine, ...others], [])).toEqual({
      folders: [
        { folder: 'docs', unchanged: 9, mended: 0, closed: 0, reverted: 0 },
        { folder: 'src', unchanged: 0, mended: 1, closed: 1, reverted: 0 },
      ],
      supported_paths: [],
    });
    expect(gates.measureTrust([...nine, ...ended('merged', 'docs/b.md')], []).supported_paths).toEqual(['docs/**']);
  });

  it.each([
    `Undo it\n\nThis reverts commit ${'f'.repeat(40)}.`,
    'Revert "Add usage (#2)" (#9)',
    'Undo (#9)\n\nReverts acme/app#2',
  ])("knows a person's revert: %j", (message) => {
    const records = ended('merged', 'docs/a.md');
    const commits = [
      { sha: 'c1', message, author: { name: 'owner' } },
      { sha: 'c0', message: 'Reverts acme/app#22', author: {} },
    ];
    const reverts = gates.findReverts(records, commits);
    expect(reverts).toEqual([{ item: 1, pr: 2, sha: 'c1', by: 'owner' }]);
    expect(gates.measureTrust(records, reverts).folders[0].reverted).toBe(1);
  });
});
