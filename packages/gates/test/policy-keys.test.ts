/** Each case runs twice: without the key, and with it. Where a variable sets the key, it runs with that too. */
import { describe, expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { actor, agent, file, kinds, thread } from './thread.ts';

const merges = (changes?) => (issue) => {
  issue.propose(changes);
  return issue.settle().do === 'merge';
};
const labelled = (name, then) => (issue) => {
  issue.label('owner', name);
  return then(issue);
};
const developsUnasked = (issue) =>
  !gates.launchRefusal(issue.facts, agent('developer'), { cause: 'agent', by: 'pm', at: issue.facts.now });
const retries = (issue) => issue.facts.index.launches.some((launch) => launch.agent === 'developer');
const retriesChecks = (issue) => {
  issue.develop();
  issue.check('Wrong.');
  return retries(issue);
};
const remindsOf = (state, minutes) => (issue) => {
  issue.record(gates.stopThread(issue.facts, { state, reason: 'Why?', ask: 'Say.' }));
  issue.pass(minutes);
  return gates.reminderDrafts(issue.facts).length > 0;
};
const filedLabels = (issue) => {
  const roadmap = gates.readRoadmap('roadmap.yml', 'items: [{id: faq, title: FAQ, phase: 2, priority: high}]');
  const [draft] = issue.ask('planner', {}, { type: 'create_issue', title: 'FAQ' }, { plans: { roadmap, issues: [] } });
  return draft.effects[0].labels;
};
const withOutside = (checks) => (issue) => {
  issue.evidence.checks = checks;
  issue.develop();
  issue.check();
  return issue.facts.history.find(({ stage, decision }) => stage === 'ci' && /^(passed|failed)$/.test(decision))
    ?.evidence;
};

const CASES = [
  { key: 'autonomy.level', value: 'develop-only', variable: 'LEVEL', observe: merges(), from: true, to: false },
  {
    key: 'autonomy.levels',
    value: { labels: { Fragile: 'develop-only' } },
    observe: labelled('fragile', merges()),
    from: true,
    to: false,
  },
  {
    key: 'autonomy.levels',
    value: { paths: { 'db/**': 'develop-only' } },
    observe: merges([file('db/a.sql')]),
    from: true,
    to: false,
  },
  {
    key: 'autonomy.paused',
    value: true,
    variable: 'REPO_PAUSED',
    observe: (issue) => issue.admit('developer', 'owner').outcome,
    from: 'admitted',
    to: 'refused',
  },
  {
    key: 'autonomy.allowed_paths',
    value: ['docs'],
    variable: 'ALLOWED_PATHS',
    observe: (issue) => issue.develop() && issue.stop()?.decision,
    from: undefined,
    to: 'policy-blocked',
  },
  {
    key: 'autonomy.max_develop_attempts',
    value: 1,
    variable: 'MAX_DEVELOP_ATTEMPTS',
    observe: retriesChecks,
    from: true,
    to: false,
  },
  { key: 'autonomy.max_ci_retries', value: 0, observe: retriesChecks, from: true, to: false },
  {
    key: 'autonomy.max_review_retries',
    value: 0,
    variable: 'MAX_REVIEW_CYCLES',
    observe(issue) {
      issue.develop();
      issue.check();
      issue.judge({ verdict: 'develop_retry' });
      issue.settle();
      return retries(issue);
    },
    from: true,
    to: false,
  },
  {
    key: 'autonomy.max_open_agent_prs',
    value: 1,
    variable: 'MAX_OPEN_AGENT_PRS',
    observe(issue) {
      issue.facts.index.proposals['agent/issue-7'] = { agent: 'developer', item: 7, pr: 8 };
      return issue.admit('developer', 'owner').outcome;
    },
    from: 'admitted',
    to: 'queued',
  },
  {
    key: 'autonomy.stale_run_minutes',
    value: 100,
    variable: 'STALE_RUN_MINUTES',
    observe(issue) {
      const { run } = issue.admit('developer', 'owner');
      issue.pass(110);
      return gates
        .lostRunDrafts(issue.facts, issue.facts, run, { status: 'running' })
        .flatMap(({ effects }) => effects.map(({ type }) => type));
    },
    from: [],
    to: ['cancel_run'],
  },
  {
    key: 'autonomy.stale_needs_info_minutes',
    value: 60,
    variable: 'STALE_NEEDS_INFO_MINUTES',
    observe: remindsOf('needs-info', 61),
    from: false,
    to: true,
  },
  {
    key: 'autonomy.stale_pr_days',
    value: 2,
    observe(issue) {
      issue.develop();
      issue.pass(3 * 1440);
      return gates.stalePullDrafts(issue.facts).flatMap(({ effects }) => effects.map(({ type }) => type));
    },
    from: [],
    to: ['comment', 'close'],
  },
  {
    key: 'autonomy.trusted_bots',
    value: ['Dependabot'],
    item: { author: actor('dependabot[bot]') },
    observe: developsUnasked,
    from: false,
    to: true,
  },
  {
    key: 'autonomy.intake',
    value: 'anyone',
    item: { author: actor('visitor') },
    observe: developsUnasked,
    from: false,
    to: true,
  },
  { key: 'autonomy.intake', value: 'ready', observe: developsUnasked, from: true, to: false },
  {
    key: 'autonomy.public_reviews_per_day',
    value: 0,
    observe(issue) {
      issue.develop();
      return kinds(issue.command('visitor', '/agent reviewer'));
    },
    from: ['control/accepted', 'dispatch/requested'],
    to: ['control/refused'],
  },
  {
    key: 'ci.commands',
    value: [],
    observe: (issue) => issue.develop() && issue.sent('start_checks').length,
    from: 1,
    to: 0,
  },
  {
    key: 'ci.workflows',
    value: ['test.yml'],
    observe: (issue) => issue.develop() && issue.sent('run_workflow').map(({ file: name }) => name),
    from: [],
    to: ['test.yml'],
  },
  {
    key: 'ci.required_checks',
    value: ['ci', 'Lint'],
    observe: withOutside([{ name: 'lint', state: 'failed' }]),
    from: ['check:ci:passed'],
    to: ['check:ci:passed', 'check:lint:failed'],
  },
  {
    key: 'ci.required_checks',
    value: ['ci', 'absent'],
    observe: withOutside([]),
    from: ['check:ci:passed'],
    to: undefined,
  },
  {
    key: 'ci.optional_checks',
    value: ['coverage'],
    observe: withOutside([]),
    from: ['check:ci:passed'],
    to: ['check:ci:passed', 'check:coverage:pending'],
  },
  {
    key: 'ci.stale_after_minutes',
    value: 10,
    observe(issue) {
      issue.facts.policy.ci.required_checks = ['ci', 'lint'];
      issue.develop();
      issue.check();
      issue.pass(11);
      issue.settle();
      return issue.stop()?.decision;
    },
    from: undefined,
    to: 'human-required',
  },
  {
    key: 'ci.stale_after_minutes',
    value: 10,
    observe(issue) {
      issue.propose();
      issue.pass(11);
      return [issue.settle().do, issue.sent('start_checks').length];
    },
    from: ['merge', 1],
    to: ['wait', 2],
  },
  {
    key: 'gh-actions.checks_timeout_minutes',
    value: 90,
    observe(issue) {
      issue.develop();
      issue.pass(70);
      issue.settle();
      return issue.stop()?.decision;
    },
    from: 'human-required',
    to: undefined,
  },
  { key: 'merge.mode', value: 'manual', observe: merges(), from: true, to: false },
  {
    key: 'merge.maintainer_block_labels',
    value: ['freeze'],
    observe: labelled('Freeze', merges()),
    from: true,
    to: false,
  },
  { key: 'risk.human_required_paths', value: ['README.md'], observe: merges(), from: true, to: false },
  { key: 'risk.human_required_topics', value: ['usages'], observe: merges(), from: true, to: false },
  { key: 'human.sla_minutes', value: 30, observe: remindsOf('human-required', 31), from: false, to: true },
  {
    key: 'human.surfaces',
    value: ['slack'],
    observe: (issue) => remindsOf('human-required', 0)(issue) || issue.sent('notify').length,
    from: 0,
    to: 1,
  },
  {
    key: 'planner.issue_origin_label_prefix',
    value: 'from/',
    observe: (issue) => filedLabels(issue)[0],
    from: 'origin:roadmap-planner',
    to: 'from/roadmap-planner',
  },
  {
    key: 'planner.priority_labels',
    value: { high: 'P1' },
    observe: (issue) => filedLabels(issue)[1],
    from: 'priority:high',
    to: 'P1',
  },
  {
    key: 'planner.phase_label_prefix',
    value: 'stage-',
    observe: (issue) => filedLabels(issue)[2],
    from: 'phase:2',
    to: 'stage-2',
  },
];

describe.each(CASES)('$key: $value', ({ key, value, variable, item, observe, from, to }) => {
  const [section, name] = key.split('.');

  it('changes the decision', () => {
    expect(observe(thread({ item }))).toEqual(from);
    expect(observe(thread({ item, policy: { [section]: { [name]: value } } }))).toEqual(to);
  });

  if (variable) {
    it(`does so as PUBLIC_AGENT_${variable}`, () => {
      expect(observe(thread({ item, variables: { [`PUBLIC_AGENT_${variable}`]: String(value) } }))).toEqual(to);
    });
  }
});
