import { classicProtection, protection, protectionsOn, rulesetsOn } from '../hosting/rules.ts';
import { ApiError, invalid, NotModelled, notFound } from '../model/errors.ts';
import type { Protection, Ruleset } from '../model/repository.ts';
import { commitAt } from './git-data.ts';
import type { Input } from './input.ts';
import { type Call, created, list, NO_CONTENT, query, type Route, route } from './route.ts';
import { apiUrl, type Shape, webUrl } from './shapes/accounts.ts';
import { commitShape } from './shapes/commits.ts';

export function requirePaidFeatures({ repository }: Call): void {
  if (repository.hasPaidFeatures) return;
  throw new ApiError(403, 'Upgrade to GitHub Pro or make this repository public to enable this feature.');
}

function findBranch(call: Call): string {
  if (!call.repository.tip(call.param('branch'))) throw new ApiError(404, 'Branch not found');
  return call.param('branch');
}

function requiredChecks(rules: Protection | undefined): Shape {
  const contexts = rules?.requiredChecks ?? [];
  return { contexts, checks: contexts.map((context) => ({ context, app_id: null })) };
}

/** What any reader may know. It leaves out required reviews and everything in rulesets. */
function summaryShape(call: Call, branch: string): Shape {
  const rules = classicProtection(call.repository, branch);
  const level = !rules?.requiredChecks.length ? 'off' : rules.enforceAdmins ? 'everyone' : 'non_admins';
  return {
    name: branch,
    protected: protectionsOn(call.repository, branch).length > 0,
    protection: {
      enabled: rules !== undefined,
      required_status_checks: { enforcement_level: level, ...requiredChecks(rules) },
    },
    protection_url: apiUrl(call, `/branches/${branch}/protection`),
  };
}

function protectionShape(call: Call): Shape {
  requirePaidFeatures(call);
  const rules = classicProtection(call.repository, findBranch(call));
  if (!rules) throw new ApiError(404, 'Branch not protected');
  const url = apiUrl(call, `/branches/${findBranch(call)}/protection`);
  const checksUrl = `${url}/required_status_checks`;
  return {
    url,
    enforce_admins: { url: `${url}/enforce_admins`, enabled: rules.enforceAdmins },
    allow_force_pushes: { enabled: rules.allowForcePushes },
    allow_deletions: { enabled: rules.allowDeletions },
    required_linear_history: { enabled: rules.linearHistory },
    ...((rules.requiredChecks.length > 0 || rules.strict) && {
      required_status_checks: {
        ...{ url: checksUrl, contexts_url: `${checksUrl}/contexts`, strict: rules.strict },
        ...requiredChecks(rules),
      },
    }),
    ...(rules.requirePull && {
      required_pull_request_reviews: {
        url: `${url}/required_pull_request_reviews`,
        dismiss_stale_reviews: rules.dismissStaleReviews,
        require_code_owner_reviews: false,
        required_approving_review_count: rules.requiredApprovals,
      },
    }),
  };
}

function checkNames(checks: Input | undefined): string[] | undefined {
  return checks?.objects('checks')?.map((check) => check.required('context')) ?? checks?.texts('contexts');
}

function protect(call: Call): Shape {
  const { body } = call;
  requirePaidFeatures(call);
  for (const key of ['required_status_checks', 'enforce_admins', 'required_pull_request_reviews', 'restrictions']) {
    if (!body.has(key)) body.missing(key);
  }
  body.refuse('restrictions', 'lock_branch', 'required_conversation_resolution', 'block_creations');
  const [checks, reviews] = [body.object('required_status_checks'), body.object('required_pull_request_reviews')];
  reviews?.refuse('require_code_owner_reviews', 'require_last_push_approval');
  const rules = protection({
    requiredChecks: checkNames(checks) ?? [],
    strict: checks?.flag('strict') ?? false,
    requirePull: reviews !== undefined,
    requiredApprovals: reviews ? (reviews.integer('required_approving_review_count') ?? 1) : 0,
    dismissStaleReviews: reviews?.flag('dismiss_stale_reviews') ?? false,
    enforceAdmins: body.flag('enforce_admins') ?? false,
    allowForcePushes: body.flag('allow_force_pushes') ?? false,
    allowDeletions: body.flag('allow_deletions') ?? false,
    linearHistory: body.flag('required_linear_history') ?? false,
  });
  call.repository.protections.set(findBranch(call), rules);
  return protectionShape(call);
}

function changeRequiredChecks(call: Call): unknown {
  if (!protectionShape(call).required_status_checks) throw new ApiError(404, 'Required status checks not enabled');
  const rules = call.repository.protections.get(findBranch(call)) ?? notFound();
  rules.requiredChecks = checkNames(call.body) ?? rules.requiredChecks;
  rules.strict = call.body.flag('strict') ?? rules.strict;
  return protectionShape(call).required_status_checks;
}

function findRuleset(call: Call): Ruleset {
  requirePaidFeatures(call);
  return call.repository.rulesets.get(Number(call.param('ruleset_id'))) ?? notFound();
}

function rulesetSummary(call: Call, { id, name, enforcement }: Ruleset): Shape {
  return { id, name, enforcement, target: 'branch', source_type: 'Repository', source: call.repository.fullName };
}

function rulesetShape(call: Call, ruleset: Ruleset): Shape {
  return {
    ...rulesetSummary(call, ruleset),
    conditions: { ref_name: { include: ruleset.include, exclude: ruleset.exclude } },
    rules: ruleset.rules,
    ...(call.repository.allows(call.by, 'administration:write', 'admin') && { bypass_actors: ruleset.bypassActors }),
  };
}

function parseRule(rule: Input): Ruleset['rules'][number] {
  const [type, parameters] = [rule.required('type'), rule.object('parameters')];
  if (parameters?.objects('required_reviewers')?.length) throw new NotModelled('reviews by teams');
  return parameters ? { type, parameters: parameters.fields } : { type };
}

function saveRuleset(call: Call, old?: Ruleset): Shape {
  const { body, repository } = call;
  requirePaidFeatures(call);
  const target = body.text('target') ?? 'branch';
  if (target !== 'branch' && target !== 'push') throw new NotModelled('rulesets for tags');
  const refs = body.object('conditions')?.object('ref_name');
  const ruleset: Ruleset = {
    id: old?.id ?? call.world.nextId(),
    name: body.text('name') ?? old?.name ?? body.missing('name'),
    enforcement:
      body.oneOf('enforcement', ['active', 'disabled', 'evaluate']) ?? old?.enforcement ?? body.missing('enforcement'),
    include: refs?.texts('include') ?? old?.include ?? (target === 'push' ? ['~ALL'] : []),
    exclude: refs?.texts('exclude') ?? old?.exclude ?? [],
    bypassActors: body.objects('bypass_actors')?.map((actor) => actor.fields) ?? old?.bypassActors ?? [],
    rules: body.objects('rules')?.map(parseRule) ?? old?.rules ?? [],
  };
  if ([...repository.rulesets.values()].some((other) => other.name === ruleset.name && other !== old)) {
    invalid('Ruleset', 'Name must be unique');
  }
  repository.rulesets.set(ruleset.id, ruleset);
  return rulesetShape(call, ruleset);
}

export const branchRoutes: Route[] = [
  route('GET /branches', 'contents:read', (call) => {
    const names = [...call.repository.git.refs.keys()].flatMap((ref) => /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? []);
    const wanted = query(call, 'protected');
    const branches = names.sort().filter((name) => !wanted || String(summaryShape(call, name).protected) === wanted);
    return list(call, branches, (name) => {
      const sha = call.repository.tip(name);
      return { ...summaryShape(call, name), commit: { sha, url: apiUrl(call, `/commits/${sha}`) } };
    });
  }),
  route('GET /branches/{branch+}/protection', 'administration:read', protectionShape),
  route('PUT /branches/{branch+}/protection', 'administration:write', protect),
  route('DELETE /branches/{branch+}/protection', 'administration:write', (call) => {
    if (!call.repository.protections.delete(findBranch(call))) throw new ApiError(404, 'Branch not protected');
    return NO_CONTENT;
  }),
  route('PATCH /branches/{branch+}/protection/required_status_checks', 'administration:write', changeRequiredChecks),
  route('GET /branches/{branch+}', 'contents:read', async (call) => {
    const branch = findBranch(call);
    return {
      ...summaryShape(call, branch),
      commit: commitShape(call, await commitAt(call, branch)),
      _links: { self: apiUrl(call, `/branches/${branch}`), html: webUrl(call, `/tree/${branch}`) },
    };
  }),
  route('GET /rules/branches/{branch+}', 'metadata:read', (call) => {
    requirePaidFeatures(call);
    const source = { ruleset_source_type: 'Repository', ruleset_source: call.repository.fullName };
    const rules = rulesetsOn(call.repository, call.param('branch')).flatMap((ruleset) =>
      ruleset.rules.map((rule) => ({ ...rule, ...source, ruleset_id: ruleset.id })),
    );
    return list(call, rules, (rule) => rule);
  }),
  route('GET /rulesets', 'metadata:read', (call) => {
    requirePaidFeatures(call);
    return list(call, [...call.repository.rulesets.values()], (ruleset) => rulesetSummary(call, ruleset));
  }),
  route('POST /rulesets', 'administration:write', (call) => created(saveRuleset(call))),
  route('GET /rulesets/{ruleset_id}', 'metadata:read', (call) => rulesetShape(call, findRuleset(call))),
  route('PUT /rulesets/{ruleset_id}', 'administration:write', (call) => saveRuleset(call, findRuleset(call))),
  route('DELETE /rulesets/{ruleset_id}', 'administration:write', (call) => {
    call.repository.rulesets.delete(findRuleset(call).id);
    return NO_CONTENT;
  }),
];
