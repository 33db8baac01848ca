import { POLICY_PATH } from '@open-autonomy/core';
import { codeSpan, listSome, REVIEW_STATUS } from '@open-autonomy/gates';
import { LOG_BRANCH } from '@open-autonomy/runtime';
import { gateChecks, lacking, proposes } from '../provision/needs.ts';
import { LOG_RULES, unknownBranchFix } from '../provision/plan-rules.ts';
import { type BranchRule, branchRules, type Protection, readProtection } from '../settings.ts';
import { AS_ADMIN, failed, PROVISION, passed, type SetupFinding, skipped } from './finding.ts';
import type { Subject } from './subject.ts';

/** Rules that no merge by a workflow's token can meet. */
const AGAINST_MERGES: Record<string, string> = {
  merge_queue: 'requires a merge queue, which the merge gate cannot enter',
  update: 'restricts who may update it',
  required_signatures: "requires signed commits, and agents' commits are not signed",
  required_deployments: 'requires a deployment, which no agent makes',
};
const AGAINST_PUSHES = ['creation', 'update', 'pull_request', 'required_status_checks', 'required_signatures'];
const BY_HAND = `or set \`merge.mode: manual\` in ${POLICY_PATH}`;

function findObstacle(rule: BranchRule): string[] {
  const methods = rule.type === 'pull_request' ? rule.parameters?.allowed_merge_methods : undefined;
  if (methods && !methods.includes('squash')) return ['does not allow squash merges'];
  return rule.type in AGAINST_MERGES ? [AGAINST_MERGES[rule.type] ?? ''] : [];
}

/** Where GitHub would refuse a merge that the gate allows, or make one that it does not. */
function disagreements({ installation: { policy }, info }: Subject, protection: Protection): SetupFinding[] {
  if (policy.merge.mode === 'manual') return [];
  const branch = codeSpan(info.default_branch);
  const findings = [...new Set(protection.rules.flatMap(findObstacle))].map((obstacle) =>
    failed('protection', `${branch} ${obstacle}.`, `Change that rule under Settings > Rules or Branches, ${BY_HAND}.`),
  );
  const unknown = lacking(protection.checks, [...gateChecks(policy), ...policy.ci.workflows]);
  if (unknown.length > 0) {
    const message = `${branch} requires ${listSome(unknown)}, which the merge gate neither reports nor waits for.`;
    const fix =
      "If an outside service reports it, add it to `ci.required_checks`. An agent's pull request starts none of your workflows, so for one of those, list its file in `ci.workflows` and require `ci` in its place.";
    findings.push(failed('protection', message, fix));
  }
  if (policy.merge.mode !== 'native') return findings;
  if (!protection.offered) {
    const fix = `Set \`merge.mode: gate\` in ${POLICY_PATH}, or upgrade the plan.`;
    return [...findings, failed('protection', "This repository's plan has no auto-merge.", fix)];
  }
  if (lacking([REVIEW_STATUS], protection.checks).length > 0) {
    const message = `${branch} does not require \`${REVIEW_STATUS}\`, so auto-merge could take a commit that was pushed after the review.`;
    findings.push(failed('protection', message, PROVISION));
  }
  return findings;
}

function agreement({ info }: Subject, { offered, checks, approvals, partlyHidden }: Protection): SetupFinding[] {
  const branch = codeSpan(info.default_branch);
  const findings = [
    checks.length > 0
      ? passed('protection', `${branch} requires ${listSome(checks)}, and the merge gate agrees.`)
      : passed(
          'protection',
          `${branch} requires no checks${offered ? '' : ', which this plan does not offer'}. The merge gate alone decides.`,
          offered ? 'To have GitHub require them too, run `open-autonomy provision --protect`.' : undefined,
        ),
  ];
  if (approvals > 0) {
    findings.push(passed('protection', `Each merge also waits for ${approvals} approving review(s) by people.`));
  }
  if (partlyHidden) {
    findings.push(skipped('protection', `Could not check the rest of the classic protection of ${branch}.`, AS_ADMIN));
  }
  return findings;
}

export async function checkProtection(subject: Subject): Promise<SetupFinding[]> {
  const { info, file, installation } = subject;
  const protection = await readProtection(subject, info.default_branch);
  const findings = proposes(installation) ? disagreements(subject, protection) : [];
  if (file.branch_protection && protection.offered) {
    const { branch = info.default_branch, required_checks: wanted } = file.branch_protection;
    const { checks, branchExists } =
      branch === info.default_branch ? protection : await readProtection(subject, branch);
    const missing = lacking(wanted, checks);
    const message = `${codeSpan(branch)} does not require ${listSome(missing)}, as provision.json asks.`;
    const fix = branchExists ? PROVISION : unknownBranchFix(branch, info.default_branch);
    if (missing.length > 0) findings.push(failed('protection', message, fix));
  }
  return findings.length > 0 || !proposes(installation) ? findings : agreement(subject, protection);
}

/** A ruleset for all branches also covers the ones that our jobs push to. */
export async function checkOwnBranches(subject: Subject): Promise<SetupFinding[]> {
  const typesOn = async (branch: string): Promise<string[] | undefined> =>
    (await branchRules(subject, branch))?.map(({ type }) => type);
  const onLog = await typesOn(LOG_BRANCH);
  if (!onLog) return [skipped('branches', `This plan cannot protect \`${LOG_BRANCH}\` from being rewritten.`)];
  const onProposals = proposes(subject.installation) ? await typesOn('agent/issue-1') : [];
  const findings = Object.entries({ [LOG_BRANCH]: onLog, 'agent/**': onProposals ?? [] }).flatMap(([name, types]) => {
    const blocking = AGAINST_PUSHES.filter((type) => types.includes(type));
    const message = `Jobs cannot push to \`${name}\` under the rules ${listSome(blocking)}.`;
    const fix = `Exclude \`${name}\` from that ruleset under Settings > Rules.`;
    return blocking.length > 0 ? [failed('branches', message, fix)] : [];
  });
  if (findings.length > 0) return findings;
  return lacking(LOG_RULES, onLog).length > 0
    ? [
        passed(
          'branches',
          `Jobs can push to their branches. Anyone who can push can rewrite \`${LOG_BRANCH}\`.`,
          PROVISION,
        ),
      ]
    : [passed('branches', `Jobs can push to their branches, and \`${LOG_BRANCH}\` cannot be rewritten or deleted.`)];
}
