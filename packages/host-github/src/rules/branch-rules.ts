import { type Installation, LOG_BRANCH, MERGE_METHODS, type MergeMethod, POLICY_PATH } from '@open-autonomy/core';
import { type BranchRules, codeSpan, listSome } from '@open-autonomy/gates';
import { type RepositoryAccess, type RepositoryInfo, readProtection } from '../settings.ts';
import { describePattern } from './patterns.ts';
import { type BranchRule, obstacle, type Place, type Verdict } from './rule.ts';
import { judgeRule } from './rule-types.ts';

/**
 * The merge methods that the settings and the rules allow. Required signatures rule out a rebase, whose commits GitHub
 * cannot sign.
 */
function listMethods(info: RepositoryInfo, rules: readonly BranchRule[]): MergeMethod[] {
  const has = (type: BranchRule['type']): boolean => rules.some((rule) => rule.type === type);
  const allowed = {
    squash: info.allow_squash_merge !== false,
    merge: info.allow_merge_commit !== false && !has('required_linear_history'),
    rebase: info.allow_rebase_merge !== false && !has('required_signatures'),
  };
  const lists = rules.flatMap((rule) =>
    rule.type === 'pull_request' && rule.parameters?.allowed_merge_methods
      ? [rule.parameters.allowed_merge_methods]
      : [],
  );
  return MERGE_METHODS.filter((method) => allowed[method] && lists.every((list) => list.includes(method)));
}

function judgeMethod(methods: MergeMethod[], { installation: { policy } }: Place): Verdict[] {
  const { method } = policy.merge;
  if (method ? methods.includes(method) : methods.length > 0) return [];
  const fix =
    methods.length > 0
      ? `Set \`merge.method\` to ${listSome(methods)} in ${POLICY_PATH}, or leave it out`
      : 'Allow squash merging under Settings > General and Rules';
  return [obstacle(`does not allow ${method ? `\`merge.method: ${method}\`` : 'any way to merge'}`, fix)];
}

/** All that the rules say of one of our branches. */
export function judgeBranch(
  info: RepositoryInfo,
  rules: readonly BranchRule[],
  about: Omit<Place, 'kind' | 'hasQueue'>,
): (Verdict & { type: string })[] {
  const kind = about.branch === info.default_branch ? 'default' : about.branch === LOG_BRANCH ? 'log' : 'proposal';
  const place: Place = { ...about, kind, hasQueue: rules.some(({ type }) => type === 'merge_queue') };
  const name = codeSpan(kind === 'proposal' ? 'agent/**' : about.branch);
  const verdicts = [
    ...rules.flatMap((rule) => judgeRule(rule, place).map((verdict) => ({ ...verdict, type: rule.type }))),
    ...(kind === 'default'
      ? judgeMethod(listMethods(info, rules), place).map((verdict) => ({ ...verdict, type: 'method' }))
      : []),
  ];
  return [
    ...new Map(
      verdicts.map((verdict) => [verdict.problem, { ...verdict, problem: `${name} ${verdict.problem}.` }]),
    ).values(),
  ];
}

export async function readBranchRules(
  access: RepositoryAccess,
  branch: string,
  installation: Installation,
): Promise<BranchRules> {
  const [{ data: info }, { rules }] = await Promise.all([
    access.octokit.rest.repos.get({ ...access.repo }),
    readProtection(access, branch),
  ]);
  const verdicts = judgeBranch(info, rules, { branch, installation }).sort(
    (a, b) => Number(b.blocks) - Number(a.blocks),
  );
  return {
    methods: listMethods(info, rules),
    hasQueue: rules.some(({ type }) => type === 'merge_queue'),
    messageRules: rules.flatMap((rule) =>
      rule.type === 'commit_message_pattern' ? [`It must ${describePattern(rule.parameters)}.`] : [],
    ),
    advice: verdicts.map(({ problem, fix }) => `${problem} ${fix}.`),
  };
}
