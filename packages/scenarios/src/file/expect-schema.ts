import {
  anyText,
  either,
  flag,
  loose,
  mapOf,
  natural,
  oneOf,
  positive,
  type Static,
  shaped,
  Type,
  text,
} from '@open-autonomy/core';
import { filePath, itemKey, jobName, oneOrMore, shared, texts } from './shapes.ts';

const words = { contains: oneOrMore, absent: oneOrMore, matches: text };

/** A plain string must be the whole text. */
const textForms = either(anyText, loose(words));
export const textRule = shared('textRule', textForms);
const countRule = shared('countRule', either(natural, loose({ min: natural, max: natural })));
/** A plain list must be the whole set, in any order. */
const setRule = shared('setRule', either(texts, loose({ contains: oneOrMore, absent: oneOrMore })));
/** Null says that there is no such file. */
const fileRules = shared('fileRules', mapOf(either(textForms, Type.Null()), filePath));

const selection = { ...words, count: countRule };
const conclusion = oneOf('success', 'failure', 'cancelled', 'skipped', 'action_required', 'startup_failure', 'pending');

const thread = {
  title: textRule,
  body: textRule,
  author: text,
  labels: setRule,
  comments: Type.Array(loose({ author: text, ...selection })),
};

const issue = loose({ state: oneOf('open', 'closed'), state_reason: oneOf('completed', 'not_planned'), ...thread });

const pull = loose({
  state: oneOf('open', 'closed', 'merged'),
  head: text,
  base: text,
  auto_merge: flag,
  merged_by: text,
  ...thread,
  reviews: Type.Array(
    loose({ author: text, state: oneOf('APPROVED', 'CHANGES_REQUESTED', 'COMMENTED'), ...selection }),
  ),
  statuses: mapOf(oneOf('success', 'failure', 'error', 'pending', 'none')),
  changed: setRule,
  files: fileRules,
});

const branch = loose({ changed: setRule, files: fileRules, commits: countRule, message: textRule });

const expectations = loose(
  {
    issue_count: countRule,
    pull_count: countRule,
    issues: mapOf(issue, itemKey),
    pulls: mapOf(pull, itemKey),
    default_branch: either(shaped('^untouched$', 'write `untouched`, or say what changed'), branch),
    branches: mapOf(either(branch, Type.Null())),
    runs: Type.Array(loose({ workflow: text, event: text, conclusion, count: countRule })),
    jobs: Type.Array(loose({ job: jobName, conclusion, ...selection })),
    decisions: Type.Array(
      loose({
        kind: text,
        issue: either(positive, Type.Null()),
        pr: positive,
        head: text,
        agent: text,
        actor: text,
        fields: mapOf(Type.Unknown()),
        ...selection,
      }),
    ),
    decision_order: texts,
    model_runs: Type.Array(
      loose({
        agent: text,
        item: either(positive, Type.Null()),
        requests: countRule,
        tool_output: textRule,
        ...selection,
      }),
    ),
    budgets: Type.Array(loose({ agent: text, item: positive, open: flag, usd_cents: countRule, count: countRule })),
    requests: Type.Array(loose({ job: jobName, method: text, status: natural, ...selection })),
    artifacts: Type.Array(loose({ workflow: text, file: text, ...selection })),
  },
  'What must hold. Whatever is left out is not checked.',
);

export const expectSchema = shared('expectations', expectations);

export type Expectations = Static<typeof expectSchema>;
export type TextRule = Static<typeof textRule>;
export type CountRule = Static<typeof countRule>;
export type SetRule = Static<typeof setRule>;
export type FileRules = Static<typeof fileRules>;
export type IssueRules = Static<typeof issue>;
export type PullRules = Static<typeof pull>;
export type BranchRules = Static<typeof branch>;
