import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { actor, kinds, SELF, thread } from './thread.ts';

function triage(issue, outcome, more = {}) {
  const asked = { type: 'triage', outcome, reason: 'Because.', ...more };
  return issue.ask('pm', { request: {} }, asked);
}
const needsModel = (issue, waitsOn = []) => 'input' in gates.screenIssue(issue.facts, 'pm', waitsOn);

describe('triage', () => {
  it.each([
    ['duplicate', 'duplicate'],
    ['spam', 'spam'],
    ['wont_fix', 'wontfix'],
    ['needs_info', 'needs-info'],
    ['human_required', 'human-required'],
  ])('labels %s, comments once and leaves the issue open', (outcome, label) => {
    const issue = thread();
    triage(issue, outcome);
    expect(issue.effects.map(({ type }) => type)).toEqual(['add_labels', 'comment']);
    expect(issue.facts.item.labels).toEqual([label]);
    expect(needsModel(issue)).toBe(false);
  });

  it("takes the reporter's answer to a question, and nobody else's", () => {
    const issue = thread({ item: { author: actor('visitor') } });
    triage(issue, 'needs_info');
    for (const by of ['stranger', SELF.login, 'helper[bot]']) issue.comment(by, 'Me too.');
    issue.comment('owner', '/agent status');
    expect(needsModel(issue)).toBe(false);
    issue.comment('visitor', 'On Linux.');
    expect(needsModel(issue)).toBe(true);
  });

  it("restarts stopped work only on a maintainer's word", () => {
    const issue = thread({
      item: { author: actor('visitor'), labels: [] },
      policy: { autonomy: { intake: 'anyone' } },
    });
    triage(issue, 'human_required');
    issue.comment('visitor', 'Go on.');
    expect(kinds(triage(issue, 'develop'))).toEqual(['pm_triage/develop']);
    issue.comment('owner', 'Go on.');
    expect(kinds(triage(issue, 'develop'))).toEqual(['pm_triage/develop', 'control/cleared', 'dispatch/requested']);
  });

  it('hands an issue back to the triager when a maintainer lifts its question', () => {
    const issue = thread();
    triage(issue, 'needs_info');
    issue.command('owner', '/agent retry');
    expect(needsModel(issue)).toBe(true);
  });

  it('leaves out issues that are unchanged, at work, or our own notices', () => {
    const issue = thread();
    const { item, index } = issue.facts;
    const open = [
      item,
      { ...item, number: 2 },
      { ...item, number: 3, author: SELF, body: gates.withMarker('report', 'Costs.') },
      { ...item, number: 4, body: 'Depends on #2' },
    ];
    index.triaged[2] = { input: '', stamp: gates.stampIssue(issue.facts, open[1]) };
    issue.admit('developer', 'owner');
    expect(gates.changedIssues(issue.facts, open)).toMatchObject([{ item: { number: 4 }, waitsOn: [2] }]);
    expect(needsModel(thread(), [2])).toBe(false);
  });

  it('orders by priority, then ready, then newest, then waiting for an answer', () => {
    const { facts } = thread();
    const labels = [['needs-info'], [], [], ['Ready'], ['ready'], ['priority:low'], ['priority:high']];
    const issues = labels.map((names, at) => ({ ...facts.item, number: at + 1, labels: names }));
    expect(gates.orderBacklog(facts, undefined, issues).map(({ number }) => number)).toEqual([7, 4, 5, 3, 2, 1, 6]);
  });
});

describe('the roadmap', () => {
  const TEXT =
    'items:\n  - id: faq\n    title: FAQ\n    acceptance:\n      - It says: ask us.\n  - { id: idea, title: Idea, proposed: true }\n';
  const read = (text) => gates.readRoadmap('roadmap.yml', text);

  it('reads the same however it was saved, and keeps a sentence with a colon', () => {
    expect(read(TEXT).items).toMatchObject([
      { status: 'planned', acceptance: ['It says: ask us.'] },
      { status: 'proposed' },
    ]);
    expect(read(Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n\r\n')}`, 'utf16le'))).toEqual(read(TEXT));
  });

  it.each([
    ['items: [{id: a, title: A, priorty: high}]', 'did you mean `priority`'],
    ['items: [{id: a, title: A, priority: High}]', '`high`'],
    ['items: [{id: a, title: A}, {id: a, title: B}]', 'two items have the id'],
    ['items: [{id: a, title: A, depends_on: [b]}]', '`b` is not another item'],
    ['items: [{id: a, title: A, proposed: true, done: true}]', 'cannot also be'],
  ])('refuses %s', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('files no issue for a proposed, unknown or repeated item', () => {
    const wishes = ['faq', 'faq', 'idea', 'other'].map((id) => ({
      type: 'create_issue',
      title: `About ${id}`,
      roadmap_item: id,
    }));
    const issue = thread();
    const drafts = wishes.flatMap((wish) =>
      issue.ask('planner', {}, wish, { plans: { roadmap: read(TEXT), issues: [] } }),
    );
    expect(kinds(drafts)).toEqual(['run/effects', 'plan/deduplicated', 'plan/refused', 'plan/refused']);
  });

  it("does not take a person's copy of our marker for a planned issue", () => {
    const { facts } = thread({
      item: { author: actor('visitor'), body: gates.withMarker('roadmap:faq:high', 'Mine.') },
    });
    expect(gates.passesIntake(facts)).toBe(false);
  });

  it('calls an item proven only with an intact merge, checks and review of one commit', () => {
    const roadmap = read('items: [{id: faq, title: FAQ, done: true}]');
    const issue = thread();
    const state = (records = issue.facts.history) => gates.proofAudit(roadmap, records)[0].state;
    issue.record([{ kind: 'plan/created', issue: 1, reason: 'Filed.', detail: { roadmap_item: 'faq' } }]);
    issue.propose();
    expect(state()).toBe('unproven');
    issue.facts.pull.state = 'merged';
    issue.settle();
    expect(state()).toBe('proven');
    expect(
      state(
        issue.facts.history.map((record) => (record.stage === 'ci' ? { ...record, detail: { checks: [] } } : record)),
      ),
    ).toBe('unproven');
  });

  it.each(['review-rubric.yml', 'strategy-rubric.yml'])('has a seeded %s that can be read', (name) => {
    const text = readFileSync(new URL(`../../../profiles/self-driving/.open-autonomy/${name}`, import.meta.url));
    expect(gates.readRubric(name, text).criteria.length).toBeGreaterThan(2);
  });
});
