/** What each of GitHub's rule types means for our merges, and for our pushes to the log and to proposals. */

import { LOG_BRANCH, POLICY_PATH } from '@open-autonomy/core';
import { codeSpan, listSome, pathMatcher } from '@open-autonomy/gates';
import { describePattern, judgeMessage, listAddresses, passesPattern } from './patterns.ts';
import { judgeChecks } from './required-checks.ts';
import {
  type BranchRule,
  hasUsualCommitter,
  type Judge,
  obstacle,
  type Place,
  type RuleOf,
  remark,
  type Verdict,
} from './rule.ts';

const CHANGE = 'Change that rule under Settings > Rules or Branches';
const BYPASS = 'put the App of `gh-actions.app_client_id` on its bypass list';

/** The longest path in the log, with room for a long issue number. */
const LOG_PATH = 'agent-sessions/issue-1000000/decisions/000001-merge_gate-0123456789abcdef0123.json';

const harmless = (): Verdict[] => [];

function exclude({ kind }: Place): string {
  return `Exclude \`${kind === 'log' ? LOG_BRANCH : 'agent/**'}\` from that rule under Settings > Rules or Branches`;
}

/** Judges a rule that no push of ours can meet. */
function againstPushes(problem: string, onMerges: Judge = harmless): Judge {
  return (rule, place) => (place.kind === 'default' ? onMerges(rule, place) : [obstacle(problem, exclude(place))]);
}

/**
 * Judges a rule that needs a result from a workflow of the pull request. GitHub holds those back on a bot's pull
 * request.
 */
function needsResult(what: string): Judge {
  const fix = `An agent's pull request gets that only once a person approves its held runs. ${CHANGE}, or ${BYPASS}`;
  return againstPushes(`requires ${what}`, () => [obstacle(`requires ${what}`, fix)]);
}

/** Judges a rule on files, which refuses only some pushes. */
function limitsFiles(limit: string, blocksLog: boolean, place: Place): Verdict[] {
  if (place.kind === 'log')
    return blocksLog
      ? [obstacle(`refuses ${limit}, as the log has`, `${CHANGE}, so that it allows \`${LOG_PATH}\``)]
      : [];
  return [remark(`refuses ${limit}`, 'Have the agent leave such files out, or make that change by hand')];
}

function judgePull({ parameters: asked = {} }: RuleOf<'pull_request'>): Verdict[] {
  const approve = (what: string): Verdict =>
    remark(`makes each merge wait for ${what}`, 'Approve the pull request with a review');
  const count = asked.required_approving_review_count ?? 0;
  return [
    ...(count > 0 ? [approve(`${count} approving review(s) by people`)] : []),
    ...(asked.require_code_owner_review ? [approve('the approval of its code owners')] : []),
    ...(asked.require_last_push_approval ? [approve('an approval of the last push')] : []),
    ...(asked.require_extra_approval_for_unattributed_changes
      ? [
          remark(
            "wants one more approval where a commit's author is no GitHub account",
            'Keep `gh-actions.bot_email` unset or the address of an account, or approve with a review',
          ),
        ]
      : []),
    ...(asked.required_reviewers?.length ? [approve('the approval of named teams, for some files')] : []),
    ...(asked.required_review_thread_resolution
      ? [
          remark(
            'requires resolved conversations. Our own are resolved for you',
            "Resolve people's conversations on the pull request",
          ),
        ]
      : []),
  ];
}

function judgeSignatures(_rule: BranchRule, place: Place): Verdict[] {
  if (place.kind === 'log') return [obstacle("requires signed commits, and the log's are not signed", exclude(place))];
  const fix = `Remove \`gh-actions.bot_name\` and \`bot_email\` from ${POLICY_PATH}`;
  return hasUsualCommitter(place.installation)
    ? []
    : [obstacle('requires signed commits, and GitHub signs none under another name', fix)];
}

function judgeQueue(_rule: BranchRule, { installation }: Place): Verdict[] {
  if (installation.policy['gh-actions'].app_client_id) return [];
  const fix = `Create a GitHub App, and name it in \`gh-actions.app_client_id\` in ${POLICY_PATH}`;
  return [obstacle("requires a merge queue, whose checks do not start for a workflow's token", fix)];
}

function judgeEmail(role: 'author' | 'committer'): Judge<'committer_email_pattern'> {
  return ({ parameters: pattern }, place) => {
    const refused = listAddresses(place)[role].filter((email) => !passesPattern(pattern, email));
    const fix = place.kind === 'default' ? `${CHANGE}, so that it accepts that address` : exclude(place);
    return refused.map((email) =>
      obstacle(`wants each ${role}'s address to ${describePattern(pattern)}, which ${codeSpan(email)} does not`, fix),
    );
  };
}

const JUDGES: { [Type in BranchRule['type']]: Judge<Type> } = {
  creation: againstPushes('may not be created'),
  update: againstPushes('may not be updated', () => [
    obstacle('restricts who may update it', `${CHANGE}, or ${BYPASS}`),
  ]),
  deletion: (_rule, place) =>
    place.kind === 'proposal' ? [remark('may not be deleted, so it stays after a merge', exclude(place))] : [],
  non_fast_forward: harmless,
  required_linear_history: (_rule, place) =>
    place.kind === 'proposal'
      ? [obstacle('refuses the merge commit that brings a proposal up to date', exclude(place))]
      : [],
  merge_queue: againstPushes('requires a merge queue', judgeQueue),
  required_deployments: againstPushes('requires a deployment', () => [
    obstacle('requires a deployment, which no agent makes', `${CHANGE}, or ${BYPASS}`),
  ]),
  required_signatures: judgeSignatures,
  pull_request: (rule, place) =>
    place.kind === 'default' ? judgePull(rule) : [obstacle('requires a pull request', exclude(place))],
  required_status_checks: (rule, place) =>
    place.kind === 'default' ? judgeChecks(rule, place) : [obstacle('requires checks before a push', exclude(place))],
  commit_message_pattern: (rule, place) => judgeMessage(rule, place, exclude(place)),
  commit_author_email_pattern: (rule, place) =>
    judgeEmail('author')({ ...rule, type: 'committer_email_pattern' }, place),
  committer_email_pattern: judgeEmail('committer'),
  branch_name_pattern: ({ parameters: pattern }, place) =>
    place.kind === 'default' || passesPattern(pattern, place.branch)
      ? []
      : [obstacle(`must have a name that would ${describePattern(pattern)}`, exclude(place))],
  tag_name_pattern: harmless,
  workflows: needsResult('certain workflows to pass'),
  code_scanning: needsResult('results of code scanning'),
  code_quality: needsResult('results of a code quality analysis'),
  code_coverage: needsResult('a coverage report'),
  license_compliance_scanning: needsResult('results of a licence scan'),
  copilot_code_review: harmless,
  file_path_restriction({ parameters: { restricted_file_paths: paths = [] } = {} }, place) {
    return limitsFiles(`changes to ${listSome(paths)}`, [LOG_PATH, 'index.json'].some(pathMatcher(paths)), place);
  },
  max_file_path_length({ parameters: { max_file_path_length: most = 0 } = {} }, place) {
    return limitsFiles(`paths of more than ${most} characters`, most < LOG_PATH.length, place);
  },
  file_extension_restriction({ parameters: { restricted_file_extensions: endings = [] } = {} }, place) {
    return limitsFiles(
      `files like ${listSome(endings)}`,
      endings.some((ending) => /(?:^|\.)json$/i.test(ending)),
      place,
    );
  },
  max_file_size: ({ parameters }, place) =>
    limitsFiles(`files of more than ${parameters?.max_file_size} MB`, false, place),
};

/** A type that is not known here may refuse anything, so it is never passed. */
export function judgeRule(rule: BranchRule, place: Place): Verdict[] {
  const judge = Object.hasOwn(JUDGES, rule.type) ? (JUDGES[rule.type] as Judge) : undefined;
  const unknown = obstacle('has a rule that this release does not know', `Upgrade open-autonomy. Or: ${CHANGE}`);
  return (judge?.(rule, place) ?? [unknown]).map((verdict) => ({
    ...verdict,
    problem: `${verdict.problem} (${codeSpan(rule.type)})`,
  }));
}
