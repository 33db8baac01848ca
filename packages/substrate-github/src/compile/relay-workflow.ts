import type { Policy, Profile } from '@open-autonomy/core';
import { CONTROL_WORKFLOW } from '@open-autonomy/core';
import { hasTriggerBy } from './summary.ts';
import { allOf, anyOf, trustedRunner } from './trust.ts';
import type { Workflow } from './workflow.ts';
import { expression } from './workflow.ts';

const DISPATCH = [
  'curl --silent --show-error --fail-with-body',
  '--header "Authorization: Bearer $TOKEN" --data "$BODY"',
  `"$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/${CONTROL_WORKFLOW}/dispatches"`,
].join(' \\\n  ');

/** Other people's pull requests matter only for a review, a hold that is lifted, or an agent that watches them all. */
const MAY_MATTER = anyOf(
  "github.event_name == 'pull_request_review'",
  "github.event.action == 'unlabeled'",
  "startsWith(github.event.pull_request.head.ref, 'agent/')",
  "github.event.pull_request.user.type == 'Bot'",
);

/** Leaves out pull requests from forks, whose runs get a token that cannot dispatch. */
const IS_OWN_BRANCH = 'github.event.pull_request.head.repo.id == github.event.repository.id';

/** A person's push to a proposal, or an update by a bot. */
const IS_TELLING_PUSH = allOf(
  "github.event_name == 'push'",
  '!github.event.deleted',
  'github.ref_name != github.event.repository.default_branch',
  anyOf("startsWith(github.ref_name, 'agent/')", "github.event.sender.type == 'Bot'"),
);

const BODY = `{"ref": ${expression('toJSON(github.event.repository.default_branch)')},\n "inputs": {"issue_number": "${expression('github.event.pull_request.number')}", "branch": ${expression('toJSON(github.ref_name)')}}}`;

/**
 * The workflow for pull request events. They run the pull request's own copy of it, so it uses nothing of the
 * repository and only wakes `control`.
 */
export function relayWorkflow(profile: Profile, policy: Policy): Workflow {
  // Listen to `push` in place of `opened` and `synchronize`, unless an agent watches pull requests. Our own `opened`
  // and `synchronize` start a run that GitHub holds and then fails, and our `push` starts none.
  const isWatched = profile.agents.some((agent) => hasTriggerBy('sweep', agent));
  const types = [
    ...(isWatched ? ['opened', 'synchronize'] : []),
    'reopened',
    'ready_for_review',
    'labeled',
    'unlabeled',
    'closed',
  ];
  return {
    name: 'autonomy-relay',
    on: {
      ...(!isWatched && { push: { 'branches-ignore': ['agent-sessions'] } }),
      pull_request: { types },
      pull_request_review: { types: ['submitted', 'edited', 'dismissed'] },
    },
    jobs: {
      relay: {
        if: isWatched ? IS_OWN_BRANCH : anyOf(IS_TELLING_PUSH, allOf(IS_OWN_BRANCH, MAY_MATTER)),
        ...trustedRunner(policy),
        permissions: { actions: 'write' },
        why: "It runs from a pull request's commit, so it checks nothing out and can only start a workflow.",
        steps: [{ name: 'Wake the control workflow', run: DISPATCH, env: { TOKEN: expression('github.token'), BODY } }],
      },
    },
  };
}
