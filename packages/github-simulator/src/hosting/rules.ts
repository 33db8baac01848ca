import picomatch from 'picomatch';
import type { Caller } from '../model/access.ts';
import type { Protection, Repository, Ruleset } from '../model/repository.ts';

const ADMIN_ROLE_ID = 5;

export function protection(given: Partial<Protection>): Protection {
  return {
    requiredChecks: [],
    strict: false,
    requirePull: (given.requiredApprovals ?? 0) > 0,
    requiredApprovals: 0,
    dismissStaleReviews: false,
    enforceAdmins: false,
    allowForcePushes: false,
    allowDeletions: false,
    linearHistory: false,
    ...given,
  };
}

export function rulesetsOn(repository: Repository, branch: string): Ruleset[] {
  const matches = (pattern: string): boolean =>
    pattern === '~ALL' ||
    (pattern === '~DEFAULT_BRANCH'
      ? branch === repository.defaultBranch
      : picomatch.isMatch(`refs/heads/${branch}`, pattern));
  return [...repository.rulesets.values()].filter(
    (ruleset) => ruleset.enforcement === 'active' && ruleset.include.some(matches) && !ruleset.exclude.some(matches),
  );
}

function isBypassed({ bypassActors }: Ruleset, repository: Repository, caller: Caller | undefined): boolean {
  const isAdmin = caller && !caller.grant && repository.roleOf(caller.user) === 'admin';
  return bypassActors.some(({ actor_type: type, actor_id: id }) =>
    type === 'Integration' ? id === caller?.user.id : type === 'RepositoryRole' && id === ADMIN_ROLE_ID && isAdmin,
  );
}

function bindingRulesets(repository: Repository, branch: string, caller?: Caller): Ruleset[] {
  return rulesetsOn(repository, branch).filter((ruleset) => !isBypassed(ruleset, repository, caller));
}

export function bindingRules(repository: Repository, branch: string, caller?: Caller): Ruleset['rules'] {
  return bindingRulesets(repository, branch, caller).flatMap(({ rules }) => rules);
}

/** It is kept by a branch's name or by a pattern. */
export function classicProtection({ protections }: Repository, branch: string): Protection | undefined {
  return protections.get(branch) ?? [...protections].find(([pattern]) => picomatch.isMatch(branch, pattern))?.[1];
}

function asProtection(ruleset: Ruleset): Protection {
  const rule = (type: string): Record<string, unknown> | undefined => {
    const found = ruleset.rules.find((candidate) => candidate.type === type);
    return found && (found.parameters ?? {});
  };
  const checks = rule('required_status_checks');
  const pull = rule('pull_request');
  return {
    requiredChecks: ((checks?.required_status_checks ?? []) as { context: string }[]).map(({ context }) => context),
    strict: checks?.strict_required_status_checks_policy === true,
    requirePull: pull !== undefined,
    requiredApprovals: Number(pull?.required_approving_review_count ?? 0),
    dismissStaleReviews: pull?.dismiss_stale_reviews_on_push === true,
    enforceAdmins: true,
    allowForcePushes: !rule('non_fast_forward'),
    allowDeletions: !rule('deletion'),
    linearHistory: rule('required_linear_history') !== undefined,
  };
}

/** Branch protection and rulesets add up. With a caller, only those that bind that caller. */
export function protectionsOn(repository: Repository, branch: string, caller?: Caller): Protection[] {
  const classic = classicProtection(repository, branch);
  const all = [...(classic ? [classic] : []), ...bindingRulesets(repository, branch, caller).map(asProtection)];
  const isAdmin = caller && !caller.grant && repository.roleOf(caller.user) === 'admin';
  return all.filter((rules) => rules.enforceAdmins || !isAdmin);
}
