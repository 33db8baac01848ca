/** One issue and its log, with just enough of a host to show labels and comments. */

import { fileURLToPath } from 'node:url';
import { describeInstallation, findAgent, loadProfile, resolvePolicy, variableLayers } from '@open-autonomy/core';
import * as gates from '../src/index.ts';

const loaded = await loadProfile(fileURLToPath(new URL('../../../profiles/self-driving', import.meta.url)));
export const profile = loaded.profile;

export const SELF = { login: 'github-actions[bot]', bot: true };
export const actor = (login) => ({ login, bot: login.endsWith('[bot]') });
export const agent = (name) => findAgent(profile, name);
export const file = (path, more = {}) => ({ path, kind: 'modified', mode: 'file', ...more });
export const kinds = (drafts) => drafts.map(({ kind }) => kind);

const timeline = () => ({ comments: [], labelEvents: [], reviews: [] });

export function thread({ policy = {}, variables = {}, item = {}, maintainers = [] } = {}) {
  const base = { autonomy: { level: 'auto-merge' }, ci: { commands: ['sh test.sh'] } };
  const now = '2026-03-02T10:00:00.000Z';
  const facts = {
    version: '1.0.0',
    profile,
    policy: resolvePolicy(profile.box, base, policy, ...variableLayers(variables, profile.agents)),
    maintainers,
    proxy: { url: undefined, audience: '' },
    now,
    self: SELF,
    wording: gates.COMMENT_WORDING,
    baseBranch: 'main',
    index: gates.emptyIndex(),
    repoPause: undefined,
    history: [],
    get state() {
      return gates.foldThread(this.history);
    },
    item: {
      number: 1,
      kind: 'issue',
      title: 'Add usage',
      body: 'One line.',
      state: 'open',
      author: actor('owner'),
      labels: [],
      commentCount: 0,
      createdAt: now,
      updatedAt: now,
      ...item,
    },
    timeline: timeline(),
    pull: undefined,
    pullTimeline: timeline(),
    writers: new Set(['owner', 'colleague']),
    admins: new Set(),
    crowded: false,
  };
  Object.assign(facts, describeInstallation('1.0.0', profile, facts.policy), { maintainers });
  facts.repoPause = gates.findRepoPause(facts, []);
  const buildDiff = (changes) => changes.map(({ path }) => ({ path, lines: 1, patch: `+${path}\n` }));
  const evidence = {
    changes: [file('README.md')],
    diff: buildDiff([file('README.md')]),
    steering: { links: {}, reached: [], owned: [] },
    edits: { item: [], pull: [] },
    checks: [],
    workflows: [],
    exposure: [],
    commits: [],
    isBehind: false,
    rules: { methods: ['squash'], hasQueue: false, messageRules: [], advice: [] },
  };
  const effects = [];
  const earlier = [];
  let heads = 0;

  const pass = (minutes) => {
    facts.now = gates.minutesBefore(facts.now, -minutes);
  };
  const label = (by, name, action = 'added') => {
    facts.item.labels = [...facts.item.labels.filter((other) => other !== name), ...(action === 'added' ? [name] : [])];
    facts.timeline.labelEvents.push({ action, label: name, actor: actor(by), at: facts.now });
  };
  const comment = (by, body) => {
    pass(0.1);
    const said = {
      id: String(facts.timeline.comments.length + 1),
      item: 1,
      author: actor(by),
      body,
      createdAt: facts.now,
      updatedAt: facts.now,
    };
    facts.timeline.comments.push(said);
    return said;
  };
  const record = (drafts) => {
    for (const draft of drafts) {
      const stamp = {
        seq: facts.index.seq + 1,
        runId: '1',
        actor: 'test',
        now: facts.now,
        version: '1.0.0',
        profile: profile.name,
        secrets: [],
      };
      const sealed = gates.seal(draft, stamp);
      gates.foldRecord(facts.index, gates.checkRecord(sealed, Error));
      if (sealed.issue === null) earlier.push(sealed);
      if (sealed.issue === facts.item.number) facts.history.push(sealed);
      for (const effect of sealed.effects) {
        effects.push(effect);
        if (effect.type === 'add_labels') for (const name of effect.labels) label(SELF.login, name);
        if (effect.type === 'disarm') facts.pull.autoMergeArmed = false;
        if (effect.type === 'remove_label') label(SELF.login, effect.label, 'removed');
      }
    }
    return drafts;
  };
  /** Records every step that can be taken, and gives the one at which the thread rests. */
  const settle = (role = 'control') => {
    for (let steps = 0; steps < 20; steps += 1) {
      const step = gates.nextStep(facts, evidence, role);
      if (step.do !== 'record') return step;
      record(step.drafts);
    }
    throw new Error('The thread never came to rest.');
  };
  const admit = (name, by = SELF.login, more = {}) => {
    const arrival = { kind: 'dispatch', actor: actor(by), trusted: facts.writers.has(by) };
    const admission = gates.decideAdmission({
      world: facts,
      situation: facts,
      agent: agent(name),
      arrival,
      run: { id: String(facts.index.seq), attempt: 1 },
      base: 'b'.repeat(40),
      ...more,
    });
    record(admission.drafts);
    return { ...admission, run: facts.index.runs.at(-1) };
  };
  const command = (by, body) => {
    const said = comment(by, body);
    const access = facts.writers.has(by) ? 'write' : 'none';
    return record(gates.decideCommand(facts, { ...gates.parseCommand(body), comment: said, access, pausedBy: [] }));
  };
  /** One run of the developer: asked for by the gates if they have, and else by a maintainer. */
  const develop = (changes = evidence.changes, omitted?) => {
    const { run, outcome, reason } = admit('developer', facts.index.launches.length > 0 ? SELF.login : 'owner');
    if (outcome !== 'admitted') throw new Error(reason);
    heads += 1;
    const sha = String(heads).repeat(40);
    const result = { summary: 'Done.' };
    Object.assign(evidence, { changes, diff: buildDiff(changes) });
    record([gates.completedRun(run, result, { spend: { usd_cents: 0, requests: 1 } })]);
    const drafts = record(
      gates.decidePublication({
        world: facts,
        situation: facts,
        agent: agent('developer'),
        run,
        result,
        change: { sha, tree: `tree${heads}`, changes, diff: evidence.diff },
        omitted,
      }),
    );
    if (drafts[0].kind !== 'publish/accepted') return settle();
    if (!facts.pull)
      record([
        {
          kind: 'publish/opened',
          issue: 1,
          pr: 2,
          head: sha,
          agent: 'developer',
          reason: 'Opened.',
          detail: { branch: 'agent/issue-1' },
        },
      ]);
    facts.pull = {
      number: 2,
      title: 'Add usage',
      body: '',
      author: SELF,
      draft: false,
      labels: [],
      branch: 'agent/issue-1',
      baseBranch: 'main',
      fromFork: false,
      state: 'open',
      mergeable: 'clean',
      autoMergeArmed: false,
      ...facts.pull,
      headSha: sha,
      updatedAt: facts.now,
    };
    return settle();
  };
  const check = (failure?, more = {}) => {
    const proof = failure === undefined ? PROVEN : undefined;
    record(gates.reportCommands(facts, facts.pull.headSha, { passed: failure === undefined, failure, proof, ...more }));
    return settle();
  };
  const judge = (result = {}, unseen?, found = {}) => {
    const { run } = admit('reviewer');
    const whole = { summary: 'Fine.', verdict: 'pass', risk: 'low', ...result };
    record([gates.completedRun(run, whole, {}), ...gates.reviewDrafts(run, whole, { unseen, ...found })]);
  };

  return {
    facts,
    evidence,
    effects,
    pass,
    label,
    comment,
    record,
    settle,
    admit,
    command,
    develop,
    check,
    judge,
    /** Up to the moment before the merge gate first looks. */
    propose(changes?) {
      develop(changes);
      check();
      judge();
    },
    review(by, state, commit = facts.pull.headSha, body = '') {
      pass(0.1);
      facts.pullTimeline.reviews.push({ author: actor(by), state, commit, body, at: facts.now });
    },
    /** Decides an effect that `name` asked for in `run`, and records it. */
    ask(name, run, asked, more = {}) {
      const about = { world: facts, situation: facts, agent: agent(name), run, earlier, ...more };
      return record(gates.findEffectKind(asked).decide(asked, about));
    },
    stop: () => facts.state.stint.stop,
    sent: (type) => effects.filter((effect) => effect.type === type),
  };
}

export const PROVEN = { oldTests: 'pass', newTests: 'fail', touchesTests: true, touchesCode: true, hunks: [] };
