import { type Static, Type } from '@sinclair/typebox';
import {
  either,
  filePath,
  flag,
  item,
  itemKey,
  jobName,
  loose,
  mapOf,
  name,
  names,
  natural,
  oneOf,
  oneOrMore,
  shaped,
  shared,
  text,
} from './shapes.ts';

const words = { contains: oneOrMore, absent: oneOrMore, matches: name };

/** A plain string must be the whole text. */
const textForms = either(text, loose(words));
export const textRule = shared('textRule', textForms);
export const countRule = shared('countRule', either(natural, loose({ min: natural, max: natural })));
/** A plain list must be the whole set, in any order. */
const setRule = shared('setRule', either(names, loose({ contains: oneOrMore, absent: oneOrMore })));
/** Null says that there is no such file. */
const fileRules = shared('fileRules', mapOf(either(textForms, Type.Null()), filePath));

const selection = { ...words, count: countRule };
const conclusion = oneOf('success', 'failure', 'cancelled', 'skipped', 'action_required', 'startup_failure', 'pending');

const thread = {
  title: textRule,
  body: textRule,
  author: name,
  labels: setRule,
  comments: Type.Array(loose({ author: name, ...selection })),
};

const issue = loose({ state: oneOf('open', 'closed'), state_reason: oneOf('completed', 'not_planned'), ...thread });

const pull = loose({
  state: oneOf('open', 'closed', 'merged'),
  head: name,
  base: name,
  auto_merge: flag,
  merged_by: name,
  ...thread,
  reviews: Type.Array(
    loose({ author: name, state: oneOf('APPROVED', 'CHANGES_REQUESTED', 'COMMENTED'), ...selection }),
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
    runs: Type.Array(loose({ workflow: name, event: name, conclusion, count: countRule })),
    jobs: Type.Array(loose({ job: jobName, conclusion, ...selection })),
    decisions: Type.Array(
      loose({
        kind: name,
        issue: either(item, Type.Null()),
        pr: item,
        head: name,
        agent: name,
        actor: name,
        fields: mapOf(Type.Unknown()),
        ...selection,
      }),
    ),
    decision_order: names,
    model_runs: Type.Array(
      loose({ agent: name, item: either(item, Type.Null()), requests: countRule, tool_output: textRule, ...selection }),
    ),
    budgets: Type.Array(loose({ agent: name, item, open: flag, usd_cents: countRule, count: countRule })),
    requests: Type.Array(loose({ job: jobName, method: name, status: natural, ...selection })),
    artifacts: Type.Array(loose({ workflow: name, file: name, ...selection })),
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
