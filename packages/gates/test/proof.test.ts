import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { closeAbandoned, closeMerged } from '../src/merge/closing.ts';
import { file, kinds, thread } from './thread.ts';

const FIX = [file('src/sum.js'), file('test/sum.test.js')];
const proof = (oldTests, newTests) => ({ proof: { oldTests, newTests, touchesTests: true } });

function upToTheGate(changes, report, options?) {
  const t = thread(options);
  t.develop(changes);
  t.check(undefined, report);
  t.judge();
  return { t, step: t.settle() };
}

describe('the proof', () => {
  it.each([
    ['pass', 'fail', 'proven', true],
    ['pass', 'pass', 'unproven', true],
    ['pass', 'unknown', 'unproven', true],
    ['unknown', 'fail', 'unproven', false],
    ['fail', 'fail', 'changed-expectations', false],
    ['fail', 'pass', 'changed-expectations', false],
  ])('old tests %s and new tests %s is %s', (oldTests, newTests, verdict, merges) => {
    const { t, step } = upToTheGate(FIX, proof(oldTests, newTests));
    expect(t.sent('standing_comment')[0].body).toContain(`Proof: \`${verdict}\``);
    expect(step.do).toBe(merges ? 'merge' : 'wait');
  });

  it.each(['tests/a.py', 'pkg/a_test.go', 'src/a.spec.ts', 'test_a.py', 'src/ATest.java', 'spec/a_spec.rb'])(
    'holds the removal of %s',
    (path) => {
      const { t } = upToTheGate([file(path, { kind: 'deleted' })], proof('pass', 'pass'));
      expect(t.stop().reason).toContain(`removes the test \`${path}\``);
    },
  );

  it('follows `proof.test_paths`', () => {
    const policy = { proof: { test_paths: ['checks'] } };
    expect(upToTheGate([file('tests/a.py', { kind: 'deleted' })], {}, { policy }).step.do).toBe('merge');
    expect(upToTheGate([file('checks/a.py', { kind: 'deleted' })], {}, { policy }).step.do).toBe('wait');
  });

  it('does not send the developer back when the set-up is what failed', () => {
    const { t } = upToTheGate(FIX, proof('pass', 'unknown'), { item: { labels: ['Bug'] } });
    expect(t.stop().reason).toContain('`unproven`');
    expect(t.facts.state.runs.attemptsUsed).toBe(1);
  });

  it('is asked for when a label of `proof.required_for` comes after the checks', () => {
    const t = thread({ policy: { proof: { required_for: ['defect'] } } });
    t.propose();
    t.label('owner', 'defect');
    t.settle();
    expect(gates.findLast(t.facts.history, 'ci/requested').detail.prove).toBe('always');
    expect(t.sent('start_checks')).toHaveLength(2);
  });

  it('says that tests inside a Rust file are not covered, and holds the removal of one', () => {
    const t = thread();
    t.develop([file('src/lib.rs')]);
    t.evidence.diff[0].patch = '@@ -9,4 +9,0 @@ mod tests {\n-    #[test]\n-    fn adds() {}\n';
    t.check();
    t.judge();
    t.settle();
    expect(t.sent('standing_comment')[0].body).toContain('tests cannot be told from code');
    expect(t.stop().reason).toContain('turns off a test inside `src/lib.rs`');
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
