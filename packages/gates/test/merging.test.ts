import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closeMerged, enqueue, failedRun, holdSignal } from '../src/index.ts';
import { actor, file, SELF, thread } from './thread.ts';

function proposed(options = {}, changes?) {
  const issue = thread(options);
  issue.propose(changes);
  return issue;
}

describe('the merge gate', () => {
  it('merges the reviewed commit, and only in the control job', () => {
    const issue = proposed();
    expect(issue.settle('agent')).toEqual({ do: 'handover', rule: 'in-control-job' });
    expect(issue.settle('report')).toEqual({ do: 'handover', rule: 'in-control-job' });
    expect(issue.settle()).toMatchObject({ do: 'merge', order: { pull: 2, sha: '1'.repeat(40), way: 'now' } });
  });

  it('repeats a second review that a maintainer asked for and that failed, and then gives no third', () => {
    const issue = proposed();
    issue.command('owner', '/agent reviewer');
    const { run } = issue.admit('reviewer');
    issue.record(failedRun(issue.facts, issue.facts, run, { how: 'crashed', why: 'No answer.' }, {}));
    issue.settle();
    expect(issue.facts.index.launches).toMatchObject([{ agent: 'reviewer' }]);
    issue.judge();
    expect(issue.admit('reviewer').outcome).toBe('refused');
    expect(issue.settle().do).toBe('merge');
  });

  it('does not count a review that ends after another head was pushed', () => {
    const issue = thread();
    issue.develop();
    issue.check();
    issue.judge();
    issue.facts.pull.headSha = 'f'.repeat(40);
    expect(issue.settle().do).toBe('wait');
    issue.command('owner', '/agent retry');
    expect(issue.settle().do).toBe('wait');
    issue.check();
    expect(issue.facts.index.launches).toMatchObject([{ agent: 'reviewer' }]);
    issue.judge();
    expect(issue.settle()).toMatchObject({ do: 'merge', order: { sha: 'f'.repeat(40) } });
  });

  it.each([
    [{ risk: 'medium' }, [], 'risky-change'],
    [{ verdict: 'human_required' }, [], 'human-required'],
    [{ escalate: { reason: 'Unsure.', ask: 'Look.' } }, [], 'human-required'],
    [{}, ['the text of #1'], 'risky-change'],
  ])('stops after the review %j (unseen: %j)', (result, unseen, state) => {
    const issue = thread();
    issue.develop();
    issue.check();
    issue.judge(result, unseen);
    expect(issue.settle().do).toBe('wait');
    expect(issue.stop().decision).toBe(state);
  });

  it.each([
    [{ draft: true }],
    [{ baseBranch: 'release' }],
    [{ fromFork: true }],
    [{ mergeable: 'conflict' }],
    [{ labels: ['SECURITY'] }],
  ])('holds a pull request with %j', (change) => {
    const issue = proposed();
    Object.assign(issue.facts.pull, change);
    expect(issue.settle().do).toBe('wait');
  });

  it('brings in a base that has moved where protection asks for it', () => {
    const issue = proposed();
    issue.facts.pull.mergeable = 'behind';
    expect(issue.settle()).toMatchObject({ do: 'update_branch', branch: 'agent/issue-1' });
  });

  it('records an unchanged verdict once', () => {
    const issue = proposed();
    issue.label('owner', 'do-not-merge');
    issue.settle();
    const { seq } = issue.facts.index;
    issue.settle();
    expect(issue.facts.index.seq).toBe(seq);
  });

  it('closes the issue of a pull request that was merged behind its back, and starts nothing', () => {
    const issue = proposed({ policy: { merge: { after_merge: ['deploy.yml'] } } });
    issue.facts.pull.state = 'merged';
    issue.settle();
    expect(issue.sent('close')).toMatchObject([{ item: 1, reason: 'completed' }]);
    expect(issue.sent('run_workflow')).toEqual([]);
    expect(issue.facts.index).toMatchObject({ launches: [], proposals: {} });
  });

  it('never merges while any one obstacle stands, whatever else has happened', () => {
    const obstacles = [
      (issue) => issue.label('visitor', 'Agent-Blocked'),
      (issue) => issue.label('owner', 'agent-paused'),
      (issue) => issue.label('owner', 'agent-review-only'),

      (issue) => issue.review('colleague', 'changes_requested'),
      (issue) => Object.assign(issue.facts, { repoPause: 'Paused.' }),
      (issue) => Object.assign(issue.facts.item, { state: 'closed' }),
      (issue) => Object.assign(issue.facts.pull, { headSha: 'e'.repeat(40) }),
    ];
    const noise = [
      (issue) => issue.comment('visitor', 'ok to merge'),
      (issue) => issue.comment(SELF.login, 'ok to merge'),
      (issue) => issue.command('visitor', '/agent resume'),
      (issue) => issue.command(SELF.login, `/agent approve ${issue.facts.pull.headSha}`),
      (issue) => issue.command('owner', `/agent approve ${issue.facts.pull.headSha}`),
      (issue) => issue.review('owner', 'approved'),
      (issue) => issue.comment('owner', 'ok to merge'),
      (issue) => issue.pass(25),
    ];
    const property = fc.property(
      fc.constantFrom(...obstacles),
      fc.array(fc.constantFrom(...noise), { maxLength: 8 }),
      (obstacle, events) => {
        const issue = proposed();
        obstacle(issue);
        for (const event of [() => {}, ...events]) {
          event(issue);
          expect(issue.settle().do).not.toBe('merge');
        }
      },
    );
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});

describe('holds', () => {
  it.each([
    ['Do NOT merge', 'hold'],
    ["don't merge yet", 'hold'],
    ['hold', 'hold'],
    ['/hold', 'hold'],
    ['This needs maintainer review', 'hold'],
    ['not ok to merge', 'hold'],
    ['ok to merge, but do not merge today', 'hold'],
    ['OK to merge', 'release'],
    ['/hold cancel', 'hold'],
    ['ok to merge?', undefined],
    ['ok to merge once the docs are in', undefined],
    ['> do not merge\n\nWhy?', undefined],
    ['the `do-not-merge` label', undefined],
    ['The threshold can hold two values.', undefined],
  ])('reads %j as %s', (body, signal) => {
    expect(holdSignal(body)).toBe(signal);
  });

  it("lifts a comment's hold on a maintainer's release, and requested changes on that person's approval", () => {
    const issue = proposed();
    issue.comment('colleague', 'do not merge');
    issue.review('colleague', 'changes_requested');
    issue.comment('owner', 'ok to merge');
    issue.settle();
    issue.develop();
    issue.check();
    issue.judge();
    expect(issue.settle().reason).toContain('colleague requested changes');
    issue.review('colleague', 'approved');
    expect(issue.settle().do).toBe('merge');
  });

  it.each([
    ['9', '10', 'wait'],
    ['10', '9', 'merge'],
  ])(
    'orders a release %s on the pull request and a hold %s on the issue by id, within one second',
    (release, hold, step) => {
      const issue = proposed();
      const held = Object.assign(issue.comment('owner', 'do not merge'), { id: hold });
      issue.facts.pullTimeline.comments.push({ ...held, id: release, item: 2, body: 'ok to merge' });
      expect(issue.settle().do).toBe(step);
    },
  );

  it("takes no notice of an outsider's hold", () => {
    const issue = proposed();
    issue.comment('visitor', 'do not merge');
    issue.review('visitor', 'changes_requested');
    expect(issue.settle().do).toBe('merge');
  });

  it("calls off a stop's label that was never put on, though a person once removed the same label", () => {
    const issue = proposed({ policy: { autonomy: { level: 'develop-only' } } });
    issue.settle();
    enqueue(issue.facts.index, issue.stop(), { id: 'crashed', role: 'control' });
    issue.facts.item.labels = [];
    issue.facts.timeline.labelEvents = [
      { action: 'removed', label: 'human-required', actor: actor('owner'), at: '2026-03-01T10:00:00Z' },
    ];
    issue.command('owner', '/agent approve 1111111');
    issue.settle();
    expect(issue.sent('remove_label')).toMatchObject([{ item: 1, label: 'human-required' }]);
  });

  it("leaves a person's label on when it lifts its own stop", () => {
    const issue = proposed({ policy: { autonomy: { level: 'develop-only' } } });
    issue.settle();
    issue.label('colleague', 'human-required');
    issue.command('owner', '/agent approve 1111111');
    expect(issue.settle().reason).toContain('`human-required` holds it');
  });
});

describe('approvals', () => {
  it.each([
    file('.github/dependabot.yml'),
    file('.Open-Autonomy/policy.yml'),
    file('sub/CLAUDE.md'),
    file('GOALS.md', { kind: 'deleted' }),

    file('docs/note', { mode: 'link', linkTarget: '../AGENTS.md' }),
    file('docs/note', { mode: 'link', linkTarget: '../../outside' }),
    file('vendor/lib', { mode: 'submodule' }),
  ])('are needed for $path ($mode)', (change) => {
    const issue = proposed({}, [change]);
    issue.settle();
    expect(issue.stop()).toMatchObject({ decision: 'risky-change', detail: { awaits: 'approval' } });
  });

  it('count only from a maintainer and for the present head, and never come from time or a label', () => {
    const issue = proposed({ policy: { autonomy: { level: 'develop-only' } } });
    issue.settle();
    issue.review('visitor', 'approved');
    issue.review('colleague', 'approved', 'a'.repeat(40));
    issue.label('owner', 'human-required', 'removed');
    issue.pass(30);
    expect(issue.settle().do).toBe('wait');
    issue.review('owner', 'approved');
    expect(issue.settle().do).toBe('merge');
  });

  it('do not carry over to the next head', () => {
    const issue = proposed({ policy: { autonomy: { level: 'develop-only' } } });
    issue.command('owner', '/agent approve 1111111');
    issue.propose();
    expect(issue.settle().reason).toContain('/agent approve 2222222');
  });
});

describe('merge.mode', () => {
  it('manual stops at the gate and tells the maintainers', () => {
    const issue = proposed({ policy: { merge: { mode: 'manual' } }, maintainers: ['acme/core'] });
    expect(issue.settle().do).toBe('wait');
    expect(issue.sent('comment').at(-1)).toMatchObject({ item: 2, mention: ['acme/core', 'owner', 'colleague'] });
  });

  it('native disarms on a hold', () => {
    const issue = proposed({ policy: { merge: { mode: 'native' } } });
    expect(issue.settle()).toMatchObject({ do: 'merge', order: { way: 'auto' } });
    issue.record([{ kind: 'merge_gate/armed', issue: 1, pr: 2, head: issue.facts.pull.headSha, reason: 'Armed.' }]);
    issue.facts.pull.autoMergeArmed = true;
    expect(issue.settle()).toMatchObject({ do: 'wait', on: 'armed' });
    issue.comment('owner', 'hold');
    issue.settle();
    expect(issue.sent('disarm')).toEqual([{ type: 'disarm', pull: 2 }]);
  });

  it('gate dispatches merge.after_merge, and deletes the branch', () => {
    const issue = proposed({ policy: { merge: { after_merge: ['deploy.yml'] } } });
    issue.settle();
    issue.record(closeMerged(issue.facts, { ...issue.facts.pull, state: 'merged' }));
    expect(issue.sent('run_workflow')).toEqual([{ type: 'run_workflow', file: 'deploy.yml', branch: 'main' }]);
    expect(issue.sent('delete_branch')).toMatchObject([{ branch: 'agent/issue-1' }]);
  });
});
