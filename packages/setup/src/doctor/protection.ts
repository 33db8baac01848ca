import { decodeText, LOG_BRANCH, POLICY_PATH, WORKFLOWS_DIR } from '@open-autonomy/core';
import { codeSpan, listSome, REVIEW_STATUS } from '@open-autonomy/gates';
import {
  type BranchRule,
  branchRules,
  classicPatterns,
  jobNamePatterns,
  judgeBranch,
  lacking,
  PROVISION_PATHS,
  type Protection,
  readProtection,
  type Verdict,
} from '@open-autonomy/host-github';
import { proposes } from '../provision/needs.ts';
import { LOG_RULES, unknownBranchFix } from '../provision/plan-rules.ts';
import { AS_ADMIN, failed, PROVISION, passed, type SetupFinding, skipped } from './finding.ts';
import type { Subject } from './subject.ts';

const BY_HAND = `Or set \`merge.mode: manual\` in ${POLICY_PATH}.`;

/**
 * Turns a rule's verdict into a finding. A token cannot tell who may bypass a rule, so a maintainer can list it in
 * `accepted_rules`.
 */
function toFinding(
  { file }: Subject,
  check: string,
  { blocks, problem, fix, type }: Verdict & { type: string },
): SetupFinding {
  if (!blocks) return passed(check, problem);
  if (file.accepted_rules.includes(type)) return skipped(check, `${problem} \`accepted_rules\` lists it.`);
  const accept = `If it does not bind the agents, list \`${type}\` under \`accepted_rules\` in ${PROVISION_PATHS[0]}.`;
  return failed(check, problem, [`${fix}.`, ...(check === 'protection' ? [BY_HAND] : []), accept].join(' '));
}

async function matchOwnJobs({ read, installation }: Subject): Promise<(name: string) => boolean> {
  const files = await Promise.all(installation.policy.ci.workflows.map((file) => read(`${WORKFLOWS_DIR}/${file}`)));
  const patterns = files.flatMap((content) => jobNamePatterns(decodeText(content ?? '')));
  return (name) => patterns.some((pattern) => pattern.test(name));
}

/** Where GitHub would refuse a merge that the gate allows, or make one that it does not. */
async function disagreements(subject: Subject, protection: Protection): Promise<SetupFinding[]> {
  const { installation, info } = subject;
  const { policy } = installation;
  if (policy.merge.mode === 'manual') return [];
  const branch = codeSpan(info.default_branch);
  const place = { branch: info.default_branch, installation, isOwnJob: await matchOwnJobs(subject) };
  const findings = judgeBranch(info, protection.rules, place).map((verdict) =>
    toFinding(subject, 'protection', verdict),
  );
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

function agreement({ info }: Subject, { offered, checks, partlyHidden }: Protection): SetupFinding[] {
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
  if (partlyHidden) {
    findings.push(skipped('protection', `Could not check the rest of the classic protection of ${branch}.`, AS_ADMIN));
  }
  return findings;
}

export async function checkProtection(subject: Subject): Promise<SetupFinding[]> {
  const { info, file, installation } = subject;
  const protection = await readProtection(subject, info.default_branch);
  const findings = proposes(installation) ? await disagreements(subject, protection) : [];
  if (file.branch_protection && protection.offered) {
    const { branch = info.default_branch, required_checks: wanted } = file.branch_protection;
    const { checks, branchExists } =
      branch === info.default_branch ? protection : await readProtection(subject, branch);
    const missing = lacking(wanted, checks);
    const message = `${codeSpan(branch)} does not require ${listSome(missing)}, as provision.json asks.`;
    const fix = branchExists ? PROVISION : unknownBranchFix(branch, info.default_branch);
    if (missing.length > 0) findings.push(failed('protection', message, fix));
  }
  const disagrees = findings.some(({ status }) => status === 'fail');
  return disagrees || !proposes(installation) ? findings : [...agreement(subject, protection), ...findings];
}

/** Checks that our jobs can push to their own branches, which a ruleset for all branches also covers. */
export async function checkOwnBranches(subject: Subject): Promise<SetupFinding[]> {
  const { info, installation, repository, jobVariables } = subject;
  if (proposes(installation) && (await repository.tip('agent'))) {
    return [
      failed(
        'branches',
        'A branch is named `agent`, so git cannot make the branches `agent/…` that proposals need.',
        'Rename it.',
      ),
    ];
  }
  const logRules = await branchRules(subject, LOG_BRANCH);
  if (!logRules) return [skipped('branches', `This plan cannot protect \`${LOG_BRANCH}\` from being rewritten.`)];
  const classic = !jobVariables && info.permissions?.admin ? await classicPatterns(subject) : undefined;
  const judge = (branch: string, rules: BranchRule[] = []): SetupFinding[] =>
    judgeBranch(info, [...rules, ...(classic?.(branch) ?? [])], { branch, installation }).map((verdict) =>
      toFinding(subject, 'branches', verdict),
    );
  const findings = [
    ...judge(LOG_BRANCH, logRules),
    ...(proposes(installation) ? judge('agent/issue-1', await branchRules(subject, 'agent/issue-1')) : []),
  ];
  return findings.some(({ status }) => status === 'fail') ? findings : [...describeLog(logRules), ...findings];
}

function describeLog(rules: BranchRule[]): SetupFinding[] {
  const onLog = rules.map(({ type }) => type);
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
