/** Every kind of record, with the schema of its `detail`. The types of records and drafts follow from this table. */

import {
  anyText,
  flag,
  having,
  list,
  mapOf,
  natural,
  oneOf,
  optional,
  type Static,
  type TOptional,
  type TProperties,
  type TUnsafe,
  Type,
} from '@open-autonomy/core';
import type { Check } from '../facts.ts';
import type { Question } from '../writes/write.ts';

const STOP_STATES = [
  'needs-info',
  'human-required',
  'ci-repeated-failure',
  'review-repeated-failure',
  'risky-change',
  'merge-conflict',
  'budget-exhausted',
  'policy-blocked',
  'cancelled',
] as const;
export type StopState = (typeof STOP_STATES)[number];

export const TRIAGE_OUTCOMES = [
  'develop',
  'split',
  'review',
  'needs_info',
  'human_required',
  'duplicate',
  'spam',
  'wont_fix',
  'wait',
] as const;

export const VERDICTS = ['pass', 'develop_retry', 'human_required'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

/** Makes properties optional, and lets a draft spell an absent one as undefined. */
function maybe<P extends TProperties>(
  properties: P,
): { [Key in keyof P]: TOptional<TUnsafe<Static<P[Key]> | undefined>> } {
  return optional(properties) as never;
}

function each<const Decision extends string, T>(decisions: readonly Decision[], detail: T): Record<Decision, T> {
  return Object.fromEntries(decisions.map((decision) => [decision, detail])) as Record<Decision, T>;
}

const texts = list(anyText);
const numbers = list(natural);

const REQUEST = having({
  cause: oneOf('person', 'public', 'trigger', 'agent', 'ci', 'review', 'failure', 'flow'),
  /** The login or agent that asked. */
  by: anyText,
  /** When the item's text was vouched for. */
  at: anyText,
  /** `depth` is how many agents launched one another to get here. `inReview` marks a maintainer's request for changes. */
  ...maybe({ note: anyText, params: mapOf(anyText), depth: natural, inReview: flag }),
});
export type LaunchRequest = Static<typeof REQUEST>;
/** Why an agent is to run. */
export type Cause = LaunchRequest['cause'];

/** `input` is a digest of what people had said on it. `stamp` lets a sweep skip it without reading its timeline. */
const SEEN_ISSUE = having({ item: natural, input: anyText, ...maybe({ stamp: anyText }) });
export type SeenIssue = Static<typeof SEEN_ISSUE>;

const ASSIGNMENT = having({
  run: having({ id: anyText, attempt: natural }),
  request: REQUEST,
  /** Whether it has a budget at the proxy. */
  metered: flag,
  /** The default branch's tip. */
  base: anyText,
  ...maybe({
    /** A proposer's branch, the commit that it starts from, whether `base` is to be merged in, and the work that it takes up. */
    proposal: having({
      branch: anyText,
      start: anyText,
      merge: flag,
      fresh: flag,
      ...maybe({ kept: anyText, onlySuggests: flag }),
    }),
    /** Who else was known to work on the issue when a maintainer asked for this run. */
    claims: texts,
    /** The default branch's tip at this agent's last run without an item. */
    since: anyText,
    /** The digest of the item's title and body. */
    text: anyText,
    topics: texts,
    /** The cents of the day's cap that are set aside for it, which are also its budget. */
    reserved: natural,
    /** Random. The run's ticket is shown in its job's log only as mixed with this. */
    pad: anyText,
    /** The issues that a triager is shown. */
    backlog: list(SEEN_ISSUE),
  }),
});
/** What `admit` binds a run to. Nothing that the run produces can change it. */
export type Assignment = Static<typeof ASSIGNMENT>;

const FINDING = having({ rule: anyText, message: anyText, ...optional({ path: anyText, line: natural }) });
export type Finding = Static<typeof FINDING>;

/** A file of tests that the reviewer wrote, and how it failed on the change. */
const COUNTER_EXAMPLE = having({ path: anyText, content: anyText, log: anyText });
export type CounterExample = Static<typeof COUNTER_EXAMPLE>;

/** An acceptance criterion, the test that the reviewer says shows it, and what code found out about that test. */
const SHOWN_CRITERION = having({
  criterion: anyText,
  state: oneOf('ran', 'exists', 'not-run', 'missing', 'none'),
  ...maybe({ test: anyText }),
});
export type ShownCriterion = Static<typeof SHOWN_CRITERION>;

const spend = having({ usd_cents: Type.Number(), requests: natural });
const outcome = oneOf('pass', 'fail', 'unknown');
const HUNK = having({
  path: anyText,
  /** Its lines in the new file. */
  start: natural,
  end: natural,
  state: oneOf('needed', 'guarded', 'declares', 'unmissed', 'untested', 'not-tried'),
  /** The test that noticed it, or why it was not tried. */
  ...maybe({ by: anyText, why: anyText }),
});
export type HunkEvidence = Static<typeof HUNK>;

/** What the tests say about a change. A proof from before release 0.3.0 has only the first four fields. */
export const PROOF = having({
  /** The tests as they were, on the new code. */
  oldTests: outcome,
  /** The tests as they are, on the old code. */
  newTests: outcome,
  touchesTests: flag,
  /** The failure of the old tests, or why an outcome is unknown. */
  ...maybe({ log: anyText }),
  ...maybe({
    touchesCode: flag,
    ranNoTest: flag,
    /** How old tests say less than they did. */
    weakened: texts,
    /** The entries of `weakened` that keep tests from running. The others change what tests expect. */
    turnedOff: texts,
    /** The tests that tell the new code from the old. With `isByBreaking`, they failed when a part of it was broken. */
    failing: list(having({ name: anyText, message: anyText })),
    isByBreaking: flag,
    /** Absent where the commands give only an exit code. */
    ran: having({ after: natural, ...maybe({ before: natural }) }),
    /** A short digest of the name of each test that ran. Absent unless the runners named them all. */
    ranNames: anyText,
    hunks: list(HUNK),
    /** The files whose hunks could only be undone, for lack of a parser. */
    unparsed: texts,
  }),
});
export type Proof = Static<typeof PROOF>;

const CHECKS = having({
  checks: list(Type.Unsafe<Check>(having({ name: anyText, state: anyText }))),
  /** `baseFails` is the tip of the default branch, if the commands fail there too. */
  ...maybe({ proof: PROOF, baseFails: anyText }),
});

/** A merge of ours: the thread, the pull request, its head, and the commit that landed. */
const LANDED = having({
  item: natural,
  pr: natural,
  head: anyText,
  sha: anyText,
  /** Why its revert needs a maintainer's approval. */
  ...maybe({ doubt: anyText }),
});
export type Landed = Static<typeof LANDED>;
/** `before` is the tip that it landed on. */
const SUSPECT = having({ ...LANDED.properties, before: anyText });
export type Suspect = Static<typeof SUSPECT>;

const nothing = having({});

const RUN_END = having({
  /** The id of the admission whose run this record ends. */
  ends: anyText,
  ending: anyText,
  ...maybe({
    spend,
    sources: texts,
    /** What maintainers wrote that the agent was not shown whole. */
    unseen: texts,
    plan: anyText,
    data: Type.Unknown(),
    /** The run failed through no fault of the agent's. */
    blameless: flag,
  }),
});
const runEnds = each(['completed', 'failed', 'discarded'], RUN_END);

const STOP = having(
  maybe({
    question: Type.Unsafe<Question>(having({ type: anyText, text: anyText })),
    /** The agent that carries on once a person lifts this stop. */
    resume: anyText,
    /** The agent whose question the stop is. Any reply of a maintainer answers it. */
    askedBy: anyText,
    awaits: oneOf('approval', 'adoption'),
    /** The outside checks whose late result lifts it. */
    awaitsChecks: texts,
    /** The closed part whose reopening lifts it. */
    awaitsPart: natural,
    /** One login from each list must approve. */
    owners: list(texts),
    /** Only the level asks for the approval. */
    isRoutine: flag,
  }),
);

/** `goal` and `finding` are the marker of what an issue was filed for. */
const PLAN = having(maybe({ roadmap_item: anyText, goal: anyText, finding: anyText }));

const DECLINED = having({ agent: anyText, pr: natural, change: anyText, title: anyText, why: anyText });
export type Declined = Static<typeof DECLINED>;

/** A note in memory. An unapproved note came from a run that read a stranger's text, and is shown to no agent. */
const NOTE = having({ id: anyText, text: anyText, source: anyText, isApproved: flag });
export type Note = Static<typeof NOTE>;

/** By stage, and then by decision. */
export const KINDS = {
  pm_triage: each(TRIAGE_OUTCOMES, having(maybe({ input: anyText, acceptance: texts, told: anyText, parts: texts }))),
  dispatch: {
    /** `wants` is the run's budget in cents, which only its own `admit` job can tell. */
    ...each(['requested', 'queued'], having({ request: REQUEST, ...maybe({ wants: natural }) })),
    admitted: having({ assignment: ASSIGNMENT }),
    refused: having(maybe({ request: REQUEST, ending: oneOf('paused', 'unanswered') })),
    released: having(maybe({ ends: anyText })),
  },
  develop: runEnds,
  run: { ...runEnds, effects: PLAN, effect_failed: nothing },
  publish: {
    /** `omitted` has the paths that the agent changed, and that its commit cannot hold. `change` is a digest of the diff. */
    accepted: having({
      branch: anyText,
      tree: anyText,
      ...maybe({ previous: anyText, omitted: texts, reverts: LANDED, change: anyText, summary: anyText }),
    }),
    opened: having({ branch: anyText }),
    rejected: having(maybe({ branch: anyText })),
    /** `same` says that only the base differs from that of `previous`. */
    updated: having({ branch: anyText, previous: anyText, ...maybe({ same: flag }) }),
    /** With `branch`, it is somebody else's pull request that the agents take on. */
    adopted: having(maybe({ branch: anyText })),
    ...each(['reopening', 'suggested'], nothing),
  },
  ci: {
    requested: having(maybe({ prove: oneOf('by-hunk', 'always', 'if-tests-changed') })),
    repeated: having({ files: texts }),
    ...each(['flaky', 'unproven'], nothing),
    started: having({ workflow: having({ file: anyText, run: anyText }) }),
    ...each(['commands_passed', 'commands_failed', 'passed', 'failed'], CHECKS),
  },
  review: each(
    VERDICTS,
    having({
      findings: list(FINDING),
      ...maybe({ unseen: texts, counterExample: COUNTER_EXAMPLE, criteria: list(SHOWN_CRITERION) }),
    }),
  ),
  merge_gate: {
    ...each(['approved', 'disarmed', 'human_required', 'refused', 'conflict', 'in_line', 'left_line'], nothing),
    armed: having(maybe({ queued: flag })),
    merged: having(maybe({ merge_sha: anyText })),
    blocked: having(maybe({ ending: oneOf('host_refusal') })),
  },
  default_branch: {
    requested: having({ suspects: list(SUSPECT) }),
    /** Our new merges, at which the repository's own checks are looked at. `before` is absent where it is not known. */
    watched: having({ merges: list(having({ ...LANDED.properties, ...maybe({ before: anyText }) })) }),
    failed: having(maybe({ inSetup: flag })),
    /** The checks did not run. With `again` their job died, and is started once more. */
    unchecked: having(maybe({ again: flag })),
    ...each(['passed', 'reported'], nothing),
  },
  revert: each(['requested', 'proposed', 'failed', 'landed'], LANDED),
  /** `released` hands somebody else's pull request back. `declined` is what a closed proposal held, and `parts` how a split issue ended. */
  close: each(
    ['closed', 'abandoned', 'released'],
    having(maybe({ branch: anyText, declined: DECLINED, parts: anyText })),
  ),
  escalation: each(STOP_STATES, STOP),
  notice: {
    ...each(['reminded', 'delivered', 'reported', 'faulted'], nothing),
    /** `meter` names a run or a conversation's turn. It is charged `reserved` until its `spend` is known. */
    informed: having(maybe({ spend, meter: anyText, reserved: natural })),
    /** New work waits for the host's limit on requests, which lifts at `until`. */
    limited: having({ until: anyText }),
    /** The commit that holds work which was not published. */
    kept: having(maybe({ kept: anyText })),
  },
  control: {
    ...each(['paused', 'resumed', 'answered', 'accepted', 'refused', 'reset', 'suspended', 'unsuspended'], nothing),
    /** A maintainer's approval takes the place of a low-risk pass. */
    overruled: nothing,
    /** `at` is when the command was given. */
    approved: having(maybe({ at: anyText })),
    cancelled: having(maybe({ ends: anyText })),
    /** With `retriage` the issue goes back to the triager, though nothing new was said. */
    cleared: having(maybe({ retriage: flag })),
  },
  plan: each(['created', 'updated', 'deduplicated', 'refused', 'met'], PLAN),
  split: {
    /** A part was filed or reopened. The record is on the part's thread, and `position` counts from 1. */
    filed: having({ parent: natural, position: natural }),
    /** A maintainer has told the parts to start. */
    authorised: having({ at: anyText }),
    /** The issue is whole again, since its parts could not be filed, or are all closed. */
    dissolved: nothing,
  },
  memory: { noted: NOTE, ...each(['approved', 'forgotten'], having({ id: anyText })) },
  seen: {
    issues: having({ issues: list(SEEN_ISSUE), gone: numbers }),
    pulls: having({ heads: mapOf(anyText), gone: numbers }),
    roadmap: having({ digest: anyText }),
    goals: having({ commit: anyText }),
  },
};

export type RecordedSpend = Static<typeof spend>;
