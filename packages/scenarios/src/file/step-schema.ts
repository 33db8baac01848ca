import { type Static, Type } from '@sinclair/typebox';
import { expectSchema, textRule } from './expect-schema.ts';
import {
  closed,
  either,
  files,
  flag,
  item,
  jobName,
  loose,
  mapOf,
  name,
  names,
  natural,
  oneOf,
  scalar,
  shared,
  text,
} from './shapes.ts';

const { Optional } = Type;

/** Left out, it is the first admin among `users`. */
const by = Optional(name);

export const protectionSchema = loose({
  required_checks: names,
  strict: flag,
  required_approvals: natural,
  enforce_admins: flag,
});

export const settingsSchema = loose({
  actions_can_create_pulls: flag,
  allow_auto_merge: flag,
  allow_squash_merge: flag,
  delete_branch_on_merge: flag,
});

/** Each in the spellings of GitHub's buttons, its API and its webhooks. */
export const REVIEW_STATES = {
  approve: 'APPROVE',
  approved: 'APPROVE',
  request_changes: 'REQUEST_CHANGES',
  changes_requested: 'REQUEST_CHANGES',
  comment: 'COMMENT',
  commented: 'COMMENT',
} as const;
const REVIEW_WORDS = Object.keys(REVIEW_STATES).flatMap((word) => [word, word.toUpperCase()]);

const change = { files: Optional(files), message: Optional(name) };

const terminal = { exit_code: Optional(natural), output: Optional(textRule), push: Optional(flag) };

const actions = {
  open_issue: closed({ by, title: name, body: Optional(text), labels: Optional(names) }),
  edit_issue: closed({ by, item, title: Optional(name), body: Optional(text) }),
  comment: closed({ by, item, body: name }),
  label: closed({ by, item, name }),
  unlabel: closed({ by, item, name }),
  close: closed({ by, item }),
  reopen: closed({ by, item }),
  push: closed({ by, branch: Optional(name), ...change, files }),
  open_pull: closed({
    by,
    branch: name,
    title: name,
    body: Optional(text),
    draft: Optional(flag),
    fork: Optional(flag),
    ...change,
  }),
  review: closed({ by, item, state: oneOf(...REVIEW_WORDS), body: Optional(text) }),
  merge: closed({ by, item }),
  status: closed({ by, item, context: name, state: oneOf('success', 'failure', 'error', 'pending') }),
  dispatch: closed({ by, workflow: name, ref: Optional(name), inputs: Optional(mapOf(scalar)) }),
  rerun: closed({ by, workflow: name }),
  cancel_run: closed({ by, workflow: name }),
  schedule: name,
  advance_minutes: Type.Number({ exclusiveMinimum: 0 }),
  set_variable: closed({ name, value: either(scalar, Type.Null()) }),
  protect: protectionSchema,
  settings: settingsSchema,
  expire_artifacts: Type.Literal(true),
  fail_api: closed({
    path: name,
    method: Optional(oneOf('GET', 'POST', 'PUT', 'PATCH', 'DELETE')),
    status: Optional(Type.Integer({ minimum: 0, maximum: 599 })),
    count: Optional(item),
    skip: Optional(natural),
    when: Optional(oneOf('before', 'after')),
    rate_limit: Optional(oneOf('primary', 'secondary')),
    job: Optional(jobName),
  }),
  restore_api: Type.Literal(true),
  cli: closed({ by, args: Type.Array(scalar, { minItems: 1 }), ...terminal }),
  shell: closed({ by, run: name, ...terminal }),
};

const sharedActions = Object.fromEntries(
  Object.entries(actions).map(([action, schema]) => [action, shared(action, schema)]),
) as unknown as typeof actions;
const actionSchema = loose(sharedActions);

export const stepSchema = loose({
  ...sharedActions,
  together: Type.Array(actionSchema, { minItems: 2 }),
  until: jobName,
  during: name,
  refused: flag,
  expect: expectSchema,
});

export const ACTION_NAMES = Object.keys(actions) as ActionName[];

export type Action = Static<typeof actionSchema>;
export type ActionName = keyof typeof actions;
export type Step = Static<typeof stepSchema>;
export type Protection = Static<typeof protectionSchema>;
export type Settings = Static<typeof settingsSchema>;
