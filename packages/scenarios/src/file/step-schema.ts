import {
  ALERT_KINDS,
  anyMapping,
  anyText,
  closed,
  either,
  flag,
  having,
  list,
  loose,
  mapOf,
  natural,
  oneOf,
  optional,
  positive,
  type Static,
  Type,
  text,
  whole,
} from '@open-autonomy/core';
import { expectSchema, textRule } from './expect-schema.ts';
import { files, jobName, scalar, shared, texts } from './shapes.ts';

const { Optional } = Type;

/** Who takes a step. By default it is the first admin among `users`. */
const by = Optional(text);

export const protectionSchema = loose({
  required_checks: texts,
  strict: flag,
  required_approvals: natural,
  enforce_admins: flag,
});

export const settingsSchema = loose({
  actions_can_create_pulls: flag,
  artifact_quota_reached: flag,
  allow_auto_merge: flag,
  allow_squash_merge: flag,
  allow_merge_commit: flag,
  allow_rebase_merge: flag,
  delete_branch_on_merge: flag,
  requests_per_hour: whole(1),
});

/** A ruleset as GitHub's API takes one. Without `conditions` it covers the default branch. */
export const rulesetSchema = closed({
  rules: list(having({ type: text })),
  ...optional({ name: text, target: text, conditions: anyMapping, bypass_actors: list(anyMapping) }),
});

export type Ruleset = Static<typeof rulesetSchema>;

/** The review states, in the spellings of GitHub's buttons, its API and its webhooks. */
export const REVIEW_STATES = {
  approve: 'APPROVE',
  approved: 'APPROVE',
  request_changes: 'REQUEST_CHANGES',
  changes_requested: 'REQUEST_CHANGES',
  comment: 'COMMENT',
  commented: 'COMMENT',
} as const;
const REVIEW_WORDS = Object.keys(REVIEW_STATES).flatMap((word) => [word, word.toUpperCase()]);

const change = { files: Optional(files), message: Optional(text) };

const terminal = { exit_code: Optional(natural), output: Optional(textRule), push: Optional(flag) };

const actions = {
  open_issue: closed({ by, title: text, body: Optional(anyText), labels: Optional(texts) }),
  edit_issue: closed({ by, item: positive, title: Optional(text), body: Optional(anyText) }),
  comment: closed({ by, item: positive, body: text }),
  edit_comment: closed({ by, item: positive, body: text }),
  assign: closed({ by, item: positive, login: text }),
  label: closed({ by, item: positive, name: text }),
  unlabel: closed({ by, item: positive, name: text }),
  close: closed({ by, item: positive, reason: Optional(oneOf('completed', 'not_planned', 'duplicate')) }),
  reopen: closed({ by, item: positive }),
  push: closed({ by, branch: Optional(text), ...change, files }),
  open_pull: closed({
    by,
    branch: text,
    base: Optional(text),
    title: text,
    body: Optional(anyText),
    draft: Optional(flag),
    fork: Optional(flag),
    ...change,
  }),
  review: closed({
    by,
    item: positive,
    state: oneOf(...REVIEW_WORDS),
    commit: Optional(text),
    body: Optional(anyText),
    comments: Optional(list(closed({ path: text, line: positive, body: text }))),
  }),
  merge: closed({ by, item: positive }),
  status: closed({
    by,
    item: Optional(positive),
    commit: Optional(text),
    context: text,
    state: oneOf('success', 'failure', 'error', 'pending'),
  }),
  dispatch: closed({ by, workflow: text, ref: Optional(text), inputs: Optional(mapOf(scalar)) }),
  rerun: closed({ by, workflow: text }),
  cancel_run: closed({ by, workflow: text }),
  alert: closed({ kind: oneOf(...ALERT_KINDS), number: positive, summary: Optional(text), place: Optional(text) }),
  schedule: text,
  advance_minutes: Type.Number({ exclusiveMinimum: 0 }),
  set_variable: closed({ name: text, value: either(scalar, Type.Null()) }),
  protect: protectionSchema,
  ruleset: rulesetSchema,
  settings: settingsSchema,
  expire_artifacts: Type.Literal(true),
  fail_api: closed({
    path: text,
    method: Optional(oneOf('GET', 'POST', 'PUT', 'PATCH', 'DELETE')),
    status: Optional(Type.Integer({ minimum: 0, maximum: 599 })),
    count: Optional(positive),
    skip: Optional(natural),
    when: Optional(oneOf('before', 'after')),
    rate_limit: Optional(oneOf('primary', 'secondary')),
    job: Optional(jobName),
  }),
  restore_api: Type.Literal(true),
  cli: closed({ by, args: Type.Array(scalar, { minItems: 1 }), ...terminal }),
  shell: closed({ by, run: text, ...terminal }),
};

const sharedActions = Object.fromEntries(
  Object.entries(actions).map(([action, schema]) => [action, shared(action, schema)]),
) as unknown as typeof actions;
const actionSchema = loose(sharedActions);

export const stepSchema = loose({
  ...sharedActions,
  together: Type.Array(actionSchema, { minItems: 2 }),
  until: jobName,
  during: text,
  refused: flag,
  expect: expectSchema,
});

export const ACTION_NAMES = Object.keys(actions) as ActionName[];

export type Action = Static<typeof actionSchema>;
export type ActionName = keyof typeof actions;
export type Step = Static<typeof stepSchema>;
export type Protection = Static<typeof protectionSchema>;
export type Settings = Static<typeof settingsSchema>;
