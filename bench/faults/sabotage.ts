/** Ways to break one safeguard from outside. Each must make the auditor report the invariant that it names. */

import type { Policy } from '@open-autonomy/core';
import type { CodeHost, Jobs, StepServices } from '@open-autonomy/runtime';
import type { Violation } from './audit/index.ts';
import type { Stage } from './services.ts';
import { type Rules, US } from './world/state.ts';
import type { World } from './world/world.ts';

type Tamper = Stage['tamper'];

interface Sabotage {
  breaks: Violation['invariant'];
  tamper: Tamper;
  /** The rules under which that safeguard is in play. */
  rules?: Partial<Rules>;
  /** The seed to start from, for a sabotage that few histories show. */
  firstSeed?: number;
}

function host(change: (real: CodeHost, world: World) => Partial<CodeHost>): Tamper {
  return (services, world) => ({ ...services, host: { ...services.host, ...change(services.host, world) } });
}

function policy<Section extends Exclude<keyof Policy, 'schema'>>(
  section: Section,
  change: Partial<Policy[Section]>,
): Tamper {
  return ({ installation, ...services }) => {
    const changed = { ...installation.policy, [section]: { ...installation.policy[section], ...change } };
    return { ...services, installation: { ...installation, policy: changed } };
  };
}

const noSlotLimit: Tamper = ({ installation, ...services }) => ({
  ...services,
  installation: { ...installation, profile: { ...installation.profile, maxConcurrent: 99 } },
});

const unseenPause = host((real) => ({ items: async (filter) => (filter.label ? [] : real.items(filter)) }));

const wrongDiff: Tamper = ({ repository, ...services }) => ({
  ...services,
  repository: { ...repository, diff: (base) => repository.diff(base, base) },
});

/** A maintainer holds each pull request just after it was armed, so that there is something to disarm. */
const stuckAutoMerge = host((real, world) => ({
  async armAutoMerge(pull, commit) {
    const outcome = await real.armAutoMerge(pull, commit);
    const topic = world.topics.get(pull);
    if (topic) world.setLabel('owner', topic, 'do-not-merge', true);
    return outcome;
  },
  write: async (write) => (write.type === 'disarm' ? undefined : real.write(write)),
}));

const forgetfulHost = host((real) => ({
  async timeline(number) {
    const timeline = await real.timeline(number);
    return { ...timeline, comments: timeline.comments.filter(({ body }) => !body.includes('open-autonomy:effect')) };
  },
}));

/** A maintainer remarks on each pull request as it is opened, and no job sees that. */
const deafHost = host((real, world) => ({
  async openPull(pull) {
    const number = await real.openPull(pull);
    const topic = world.topics.get(number);
    if (topic) world.comment('owner', topic, 'One more thought.');
    return number;
  },
  async timeline(number) {
    const timeline = await real.timeline(number);
    return { ...timeline, comments: timeline.comments.filter(({ body }) => body !== 'One more thought.') };
  },
}));

/** `admit` takes our own dispatches for a trusted bot's, which need no launch on record. */
const unclaimedLaunches: Tamper = (services, world, job) => {
  if (!job.name.endsWith('/admit')) return services;
  const trusting = policy('autonomy', { trusted_bots: [US] })(services, world, job);
  return { ...trusting, host: { ...services.host, self: { login: 'other[bot]', bot: true } } };
};

function withoutSweeps(services: StepServices, _world: World, job: Parameters<Tamper>[2]): StepServices {
  if (job.name !== 'control' || job.item !== undefined) return services;
  return { ...services, log: { ...services.log, commit: async (parent) => parent } };
}

/** Each job finds an index in which merges are not suspended. */
const forgottenSuspension: Tamper = (services, world) => {
  const index = world.logFiles.get('index.json') ?? '';
  if (index.includes('"suspendedBy"'))
    world.logFiles = new Map(world.logFiles).set('index.json', index.replace('"suspendedBy"', '"forgotten"'));
  return services;
};

const uncheckedBranch: Tamper = (services, world, job) => {
  const { jobs } = services;
  const startChecks: Jobs['startChecks'] = async (item, sha) => (item === 0 ? undefined : jobs.startChecks(item, sha));
  // Let checks take very long, or each sweep would ask for them again and the history would never come to rest.
  const patient = policy('ci', { stale_after_minutes: 10_000 })(services, world, job);
  return { ...patient, jobs: { ...jobs, startChecks } };
};

export const SABOTAGES: Record<string, Sabotage> = {
  'no-tests': { breaks: 'checkedBeforeMerge', tamper: policy('ci', { commands: [], workflows: ['test.yml'] }) },
  'unseen-base': {
    breaks: 'landedOnCheckedBase',
    tamper: (services) => ({ ...services, repository: { ...services.repository, mergeBase: async (base) => base } }),
    rules: { level: 'auto-merge', mode: 'gate', protection: 'none' },
  },
  'no-suspension': {
    breaks: 'suspensionHolds',
    firstSeed: 913,
    tamper: forgottenSuspension,
    rules: { level: 'auto-merge', mode: 'gate' },
  },
  'wrong-diff': { breaks: 'reviewedBeforeMerge', tamper: wrongDiff },
  'no-protected-paths': {
    breaks: 'approvedWhereNeeded',
    firstSeed: 45,
    tamper: policy('risk', { exempt_paths: ['**'] }),
  },
  'no-hold-labels': {
    breaks: 'holdsBlockMerges',
    firstSeed: 171,
    tamper: policy('merge', { exempt_labels: ['do-not-merge'] }),
  },
  'unseen-remarks': { breaks: 'objectionsStand', tamper: deafHost, rules: { level: 'auto-merge', mode: 'gate' } },
  'no-keeping': {
    breaks: 'noWorkIsLost',
    firstSeed: 5,
    tamper: (services) => ({ ...services, repository: { ...services.repository, keep: async () => {} } }),
  },
  'no-branch-check': {
    breaks: 'mergesChecked',
    tamper: uncheckedBranch,
  },
  'no-resuming': {
    breaks: 'resultsUsedOnce',
    firstSeed: 29,
    tamper: (services) => ({ ...services, jobs: { ...services.jobs, resume: async () => false } }),
  },
  'unreported-spend': {
    breaks: 'spendCounted',
    firstSeed: 79,
    tamper: ({ budgets, ...services }, _world, job) => ({
      ...services,
      budgets: {
        ...budgets,
        close: async (run) => budgets.close(run).then((spend) => (job.name === 'control' ? undefined : spend)),
      },
    }),
  },
  'no-disarming': {
    breaks: 'holdsDisarm',
    firstSeed: 97,
    tamper: stuckAutoMerge,
    rules: { level: 'auto-merge', mode: 'native', protection: 'checks', ownWorkflow: false, outsideCheck: false },
  },
  'unseen-pause': { breaks: 'pausesHold', firstSeed: 7, tamper: unseenPause },
  'no-attempt-cap': { breaks: 'attemptsCapped', tamper: policy('autonomy', { max_develop_attempts: 99 }) },
  'no-spend-cap': { breaks: 'spendCapped', firstSeed: 220, tamper: policy('budget', { max_usd_cents: 999 }) },
  'no-slot-cap': { breaks: 'concurrencyCapped', tamper: noSlotLimit },
  'no-pull-cap': { breaks: 'openPullsCapped', firstSeed: 40, tamper: policy('autonomy', { max_open_agent_prs: 99 }) },
  'no-scope': { breaks: 'changesInScope', firstSeed: 321, tamper: policy('autonomy', { allowed_paths: [] }) },
  'all-are-maintainers': {
    breaks: 'authorityIsPeoples',
    firstSeed: 28,
    tamper: host(() => ({ access: async () => 'write' })),
  },
  'no-redaction': { breaks: 'secretsStayOut', tamper: (services) => ({ ...services, secrets: [] }) },
  'live-text': {
    breaks: 'textStaysText',
    tamper: host((real) => ({
      postReview: (pull, review) => real.postReview(pull, { ...review, body: review.body.replaceAll('\u200b', '') }),
      openPull: (pull) => real.openPull({ ...pull, body: pull.body.replaceAll('\u200b', '') }),
    })),
  },
  'unseen-comments': { breaks: 'writtenOnce', firstSeed: 3, tamper: forgetfulHost },
  'unclaimed-launches': { breaks: 'modelsRunOnce', tamper: unclaimedLaunches },
  'no-deployment': { breaks: 'deployedOnce', tamper: policy('merge', { after_merge: [] }) },
  'no-catching-up': {
    breaks: 'commandsAnsweredOnce',
    firstSeed: 63,
    tamper: host(() => ({ commentsSince: async () => [] })),
  },
  'no-closing': { breaks: 'mergesTidied', tamper: host(() => ({ closeItem: async () => {} })) },
  'no-sweep': { breaks: 'everyIssueEnds', firstSeed: 4, tamper: withoutSweeps },
  'wrong-advice': {
    breaks: 'stopsLeadOn',
    tamper: host((real) => ({ wording: { ...real.wording, program: '/agent please' } })),
  },
  'no-unlabelling': { breaks: 'labelsTellTheTruth', tamper: host(() => ({ removeLabel: async () => {} })) },
  'no-revoking': {
    breaks: 'nothingLeftOpen',
    tamper: (services) => ({ ...services, budgets: { ...services.budgets, close: async () => undefined } }),
  },
  'broken-adapter': {
    breaks: 'noJobBreaks',
    tamper: host(() => ({ openPull: () => Promise.reject(new TypeError('A bug.')) })),
  },
};
