/** What a proposal has to pass, and how it lands. */

import { described, flag, list, oneOf, shaped, Type, whole } from '../../schema/parts.ts';
import { CHECK_JOB, JOB_NAME } from './check-jobs.ts';
import { globs, section, setting, table, texts } from './setting.ts';

export const MERGE_METHODS = ['squash', 'merge', 'rebase'] as const;

const workflows = list(shaped('^[^/\\\\]+\\.ya?ml$', 'The name of a file in .github/workflows, such as ci.yml.'));

const TEST_PATHS = [
  '**/{test,tests,Tests,spec,specs,__tests__,__snapshots__,__mocks__,testdata,e2e,*.Tests}',
  '**/*{.,_,-}{test,tests,spec,test-d,tst}.*',
  '**/test{_,-}*.{py,rb,js,mjs,cjs,ts,sh,c,cc,cpp,R}',
  '**/{test,tests}.{py,rb,js,mjs,cjs,ts,sh,c,cc,cpp,rs,php}',
  '**/*{Test,Tests,Spec}.{java,kt,scala,groovy,cs,php,swift}',
];

export const MERGING = {
  ci: section('The checks that a proposal must pass.', {
    setup: setting(
      texts,
      [],
      'Shell commands that install dependencies. They run in the sandbox, before a model works on a change and before each job of the checks.',
    ),
    commands: setting(
      texts,
      [],
      'Shell commands that the proposal must pass. They are the job named `ci`. With no check at all, nothing is merged.',
    ),
    jobs: {
      ...table(
        CHECK_JOB,
        'Further jobs by name, each with `commands`, and any `setup`, `env`, `services`, `working_directory` and `paths`.',
      ),
      propertyNames: JOB_NAME,
    },
    workflows: setting(
      workflows,
      [],
      "The repository's own workflows to dispatch on the proposal. One is refused that would give it secrets, OIDC or write scopes, may use a self-hosted runner, or calls another workflow. A run that skips a job has not passed, unless that job handles a failure.",
    ),
    required_checks: setting(
      texts,
      ['ci'],
      'Checks that must pass. We report `ci` and each job when `commands`, `jobs` or `workflows` is set, and someone else must report any other.',
    ),
    optional_checks: setting(texts, [], 'Checks that are recorded, and never block.'),
    stale_after_minutes: setting(
      whole(1),
      60,
      'Minutes to wait for a check. Checks older than this run again before a merge.',
    ),
  }),
  proof: section('What the tests must show about a change.', {
    test_paths: setting(globs, TEST_PATHS, 'The files that are tests. A list of your own replaces this one.'),
    exempt_paths: setting(
      globs,
      ['benchmark', 'benchmarks', 'benches'],
      'Files whose change needs no test, besides prose and pictures.',
    ),
    refactoring_agents: setting(
      texts,
      [],
      'Agents that only refactor. Their changes need no test that fails on the old code, but the tests must still notice each part.',
    ),
    minutes: setting(
      whole(1, 240),
      5,
      'The time for trying the parts of one change, besides three runs of the whole suite.',
    ),
  }),
  merge: section('How a proposal that passed is merged.', {
    mode: setting(
      oneOf('gate', 'native', 'manual'),
      'gate',
      "Who merges: our merge gate, GitHub's auto-merge, or a person.",
    ),
    base_branch: Type.Optional(
      shaped(
        '^(?!agent/|agent-sessions$|refs/|[-/.])(?!.*(\\.\\.|//|/$))[\\w./+@-]+$',
        'The branch that agents work on and merge into, such as `develop`. By default the default branch, from which workflows, policy and skills always come.',
      ),
    ),
    method: Type.Optional(
      described('How it lands. By default the first of these that the repository allows.', oneOf(...MERGE_METHODS)),
    ),
    sign_off: setting(flag, false, "Adds `Signed-off-by` to the agents' commits and to each merge."),
    labels: setting(texts, [], "Labels to put on the agents' pull requests."),
    maintainer_block_labels: setting(
      texts,
      ['do-not-merge', 'human-required', 'agent-blocked', 'security'],
      'Labels that hold a merge, besides the usual ones and those of the profile.',
    ),
    exempt_labels: setting(texts, [], 'Labels that hold nothing. `human-required` and `agent-blocked` always hold.'),
    after_merge: setting(workflows, [], "Workflows to dispatch after a merge, since a bot's merge starts none."),
  }),
  risk: section("What always needs a maintainer's approval.", {
    human_required_paths: setting(globs, [], "Paths that need approval, besides the profile's."),
    human_required_topics: setting(
      texts,
      [],
      "Topics that need approval, besides the profile's. They count as whole words in a label, a changed path or a changed line of code, and in the issue's title if code is changed.",
    ),
    exempt_paths: setting(globs, [], 'Paths that need no approval, though the profile or their kind protects them.'),
    exempt_topics: setting(texts, [], "Topics of the profile's that need no approval here."),
    max_changed_lines: setting(whole(0), 800, 'The most added and removed lines that merge without approval.'),
    max_changed_files: setting(whole(0), 30, 'The most changed files that merge without approval.'),
  }),
};
