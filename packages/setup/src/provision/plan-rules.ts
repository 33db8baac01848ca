/** Protection goes into rulesets of our own. They add to the maintainer's rules, and a workflow's token can read them. */

import { LOG_BRANCH } from '@open-autonomy/core';
import { codeSpan, listSome } from '@open-autonomy/gates';
import { branchRules, gateChecks, lacking, readProtection } from '@open-autonomy/host-github';
import { proposes } from './needs.ts';
import type { ApiCall, Change, PlanContext, PlanEntry } from './plan-parts.ts';

export const CHECKS_RULESET = 'open-autonomy checks';
export const LOG_RULESET = 'open-autonomy log';
export const LOG_RULES = ['deletion', 'non_fast_forward'];

/** The built-in role of a repository's admins, who must be able to push the installation and its upgrades. */
const ADMINS = { actor_type: 'RepositoryRole', actor_id: 5, bypass_mode: 'always' };

interface Rule {
  type: string;
  parameters?: object;
}

interface RulesetPlan {
  name: string;
  detail: string;
  ref: string;
  rules: Rule[];
  bypass: object[];
}

/** An existing ruleset keeps the rules, branches and bypasses that a maintainer added to it. */
async function saveRuleset({ octokit, repo, info }: PlanContext, plan: RulesetPlan): Promise<Change> {
  const { name, detail, ref, rules, bypass } = plan;
  const { repos } = octokit.rest;
  const query = { ...repo, includes_parents: false, per_page: 100 };
  const id = info && (await octokit.paginate(repos.getRepoRulesets, query)).find((one) => one.name === name)?.id;
  const old = id ? (await repos.getRepoRuleset({ ...repo, ruleset_id: id })).data : undefined;
  const oldRules: Rule[] = old?.rules ?? [];
  const { include = [], exclude = [] } = old?.conditions?.ref_name ?? {};
  const body = {
    name,
    target: 'branch',
    enforcement: 'active',
    conditions: { ref_name: { include: [...new Set([...include, ref])], exclude } },
    rules: [
      ...oldRules.filter(({ type }) => !rules.some((rule) => rule.type === type)),
      ...rules.map(({ type, parameters }): Rule => {
        if (!parameters) return { type };
        const kept = oldRules.find((rule) => rule.type === type)?.parameters;
        return { type, parameters: { strict_required_status_checks_policy: false, ...kept, ...parameters } };
      }),
    ],
  };
  const call: ApiCall = old
    ? { route: 'PUT /repos/{owner}/{repo}/rulesets/{ruleset_id}', parameters: { ...body, ruleset_id: id } }
    : { route: 'POST /repos/{owner}/{repo}/rulesets', parameters: { ...body, bypass_actors: bypass } };
  return { action: old ? 'update' : 'create', subject: `ruleset "${name}"`, detail, calls: [call] };
}

function wantedChecks({ file, protect, installation }: PlanContext): string[] {
  const isNative = proposes(installation) && installation.policy.merge.mode === 'native';
  return file.branch_protection?.required_checks ?? (protect || isNative ? gateChecks(installation.policy) : []);
}

export function unknownBranchFix(branch: string, defaultBranch: string): string {
  return `There is no branch ${codeSpan(branch)}. Correct \`branch_protection.branch\` in provision.json, or leave it out to protect ${codeSpan(defaultBranch)}.`;
}

async function planChecks(context: PlanContext): Promise<PlanEntry[]> {
  const { info, file, installation } = context;
  const defaultBranch = info?.default_branch ?? 'main';
  const base = installation.policy.merge.base_branch ?? defaultBranch;
  const branch = file.branch_protection?.branch ?? base;
  const protection = info && (await readProtection(context, branch));
  if (branch !== defaultBranch && !protection?.branchExists)
    return [
      {
        manual:
          branch === base
            ? `There is no branch ${codeSpan(base)}. Push it, or correct \`merge.base_branch\`.`
            : unknownBranchFix(branch, base),
      },
    ];
  const present = protection?.checks ?? [];
  const wanted = wantedChecks(context);
  if (wanted.length + present.length === 0 && proposes(installation)) {
    return [{ note: `The merge gate alone guards ${branch}. With --protect, GitHub requires its checks too.` }];
  }
  if (lacking(wanted, present).length === 0) return [];

  const change = await saveRuleset(context, {
    name: CHECKS_RULESET,
    detail: `${branch} requires ${listSome(wanted)}`,
    ref: branch === defaultBranch ? '~DEFAULT_BRANCH' : `refs/heads/${branch}`,
    rules: [
      {
        type: 'required_status_checks',
        parameters: { required_status_checks: wanted.map((name) => ({ context: name })) },
      },
    ],
    bypass: [ADMINS],
  });
  const notes = [`People's changes to ${branch} will need these checks too. Admins may bypass them.`];
  if (branch !== base) notes.push(`Agents merge into ${base}, and \`branch_protection\` names ${branch}.`);
  return [change, ...notes.map((note) => ({ note }))];
}

export async function planRules(context: PlanContext): Promise<PlanEntry[]> {
  const onLog = context.info ? await branchRules(context, LOG_BRANCH) : [];
  if (!onLog) {
    const cause = "This repository's plan has no branch protection";
    return context.installation.policy.merge.mode === 'native'
      ? [{ manual: `${cause} or auto-merge. Set \`merge.mode: gate\` in the policy, or upgrade the plan.` }]
      : [{ note: `${cause}. The merge gate works without it, but anyone who can push can rewrite the decision log.` }];
  }
  const entries = await planChecks(context);
  const types = onLog.map(({ type }) => type);
  if (lacking(LOG_RULES, types).length === 0) return entries;
  const log = await saveRuleset(context, {
    name: LOG_RULESET,
    detail: `${LOG_BRANCH} cannot be rewritten or deleted`,
    ref: `refs/heads/${LOG_BRANCH}`,
    rules: LOG_RULES.map((type) => ({ type })),
    bypass: [],
  });
  return [...entries, log];
}
