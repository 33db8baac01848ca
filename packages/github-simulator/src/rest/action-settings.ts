import { ApiError, NotModelled, notFound } from '../model/errors.ts';
import type { Environment } from '../model/repository.ts';
import { requirePaidFeatures } from './branches.ts';
import { type Call, countedList, created, NO_CONTENT, paged, type Route, route } from './route.ts';
import { readPublicKey, SECRETS_KEY_ID, unseal } from './sealed-box.ts';
import { apiUrl, nodeId, type Shape, userShape, webUrl } from './shapes/accounts.ts';

function stamps({ repository }: Call): Shape {
  return { created_at: repository.createdAt, updated_at: repository.createdAt };
}

function variableShape(call: Call, name: string): Shape {
  return { name, value: call.repository.variables.get(name) ?? notFound(), ...stamps(call) };
}

function existingVariable(call: Call): string {
  const name = call.param('name').toUpperCase();
  return call.repository.variables.has(name) ? name : notFound();
}

function variableValue({ body }: Call): string {
  if (!body.required('value')) throw new ApiError(422, 'Variable value cannot be empty.');
  return body.required('value');
}

function findEnvironment(call: Call): Environment {
  return call.repository.environments.get(call.param('environment_name').toLowerCase()) ?? notFound();
}

function environmentShape(call: Call, { id, name, reviewers, branchPolicy }: Environment): Shape {
  const people = reviewers.map((user) => ({ type: 'User', reviewer: userShape(call.world, user) }));
  return {
    id,
    node_id: nodeId('EN', id),
    name,
    url: apiUrl(call, `/environments/${encodeURIComponent(name)}`),
    html_url: webUrl(call, '/deployments'),
    ...stamps(call),
    protection_rules: people.length
      ? [{ id, node_id: nodeId('GA', id), type: 'required_reviewers', reviewers: people }]
      : [],
    deployment_branch_policy: branchPolicy,
  };
}

function saveEnvironment(call: Call): Shape {
  const { world, repository, body } = call;
  requirePaidFeatures(call);
  body.refuse('wait_timer');
  const name = call.param('environment_name');
  const old = repository.environments.get(name.toLowerCase());
  const policy = body.object('deployment_branch_policy');
  const reviewers = (body.objects('reviewers') ?? []).map((reviewer) => {
    if (reviewer.text('type') !== 'User') throw new NotModelled('teams');
    return [...world.users.values()].find((user) => user.id === reviewer.integer('id')) ?? notFound();
  });
  const environment: Environment = {
    id: old?.id ?? world.nextId(),
    name,
    reviewers,
    branchPatterns: old?.branchPatterns ?? [],
    branchPolicy: policy
      ? {
          protected_branches: policy.flag('protected_branches') ?? policy.missing('protected_branches'),
          custom_branch_policies: policy.flag('custom_branch_policies') ?? policy.missing('custom_branch_policies'),
        }
      : null,
  };
  repository.environments.set(name.toLowerCase(), environment);
  return environmentShape(call, environment);
}

const BRANCH_POLICIES = '/environments/{environment_name}/deployment-branch-policies';

// No job can use these routes, because no `permissions:` key grants `variables`, `secrets` or `administration`.
export const actionSettingRoutes: Route[] = [
  route('GET /actions/variables', ['variables:read', 'write'], (call) => {
    const names = [...call.repository.variables.keys()].sort();
    const shape = (page: string[]): Shape => ({
      total_count: names.length,
      variables: page.map((name) => variableShape(call, name)),
    });
    return paged(call, names, shape, [10, 30]);
  }),
  route('POST /actions/variables', 'variables:write', (call) => {
    const name = call.body.required('name').toUpperCase();
    if (!/^(?!GITHUB_)[A-Z_]\w*$/.test(name)) throw new ApiError(422, `Variable name ${name} is not allowed.`);
    if (call.repository.variables.has(name)) throw new ApiError(409, 'Already exists - Variable already exists');
    call.repository.variables.set(name, variableValue(call));
    return created({});
  }),
  route('GET /actions/variables/{name}', ['variables:read', 'write'], (call) =>
    variableShape(call, existingVariable(call)),
  ),
  route('PATCH /actions/variables/{name}', 'variables:write', (call) => {
    call.repository.variables.set(existingVariable(call), variableValue(call));
    return NO_CONTENT;
  }),
  route('DELETE /actions/variables/{name}', 'variables:write', (call) => {
    call.repository.variables.delete(existingVariable(call));
    return NO_CONTENT;
  }),
  route('GET /actions/secrets', ['secrets:read', 'write'], (call) =>
    countedList(call, 'secrets', [...call.repository.secrets.keys()].sort(), (name) => ({ name, ...stamps(call) })),
  ),
  route('GET /actions/secrets/public-key', ['secrets:read', 'write'], async () => ({
    key_id: SECRETS_KEY_ID,
    key: await readPublicKey(),
  })),
  route('PUT /actions/secrets/{secret_name}', 'secrets:write', async (call) => {
    const { repository, body } = call;
    const name = call.param('secret_name').toUpperCase();
    const value =
      body.required('key_id') === SECRETS_KEY_ID ? await unseal(body.required('encrypted_value')) : undefined;
    if (value === undefined) throw new ApiError(422, 'Bad request - could not decrypt the value with that key.');
    const isNew = !repository.secrets.has(name);
    repository.secrets.set(name, value);
    return isNew ? created({}) : NO_CONTENT;
  }),
  route('DELETE /actions/secrets/{secret_name}', 'secrets:write', (call) =>
    call.repository.secrets.delete(call.param('secret_name').toUpperCase()) ? NO_CONTENT : notFound(),
  ),
  // Variables and secrets are modelled on the repository only, so organizations and environments have none.
  route('GET /actions/organization-variables', ['variables:read', 'write'], () => ({ total_count: 0, variables: [] })),
  route('GET /actions/organization-secrets', ['secrets:read', 'write'], () => ({ total_count: 0, secrets: [] })),
  route('GET /environments/{environment_name}/secrets', ['secrets:read', 'write'], (call) => {
    findEnvironment(call);
    return { total_count: 0, secrets: [] };
  }),
  route('GET /actions/oidc/customization/sub', 'actions:read', ({ repository: { owner, name, id } }) => ({
    use_default: true,
    use_immutable_subject: true,
    sub_claim_prefix: `repo:${owner.login}@${owner.id}/${name}@${id}`,
  })),
  route('GET /actions/permissions', 'administration:read', ({ repository }) => ({
    enabled: repository.settings.actionsEnabled,
    ...(repository.settings.actionsEnabled && { allowed_actions: 'all' }),
  })),
  route('PUT /actions/permissions', 'administration:write', ({ repository, body }) => {
    if ((body.text('allowed_actions') ?? 'all') !== 'all') throw new NotModelled('lists of allowed actions');
    repository.settings.actionsEnabled = body.flag('enabled') ?? body.missing('enabled');
    return NO_CONTENT;
  }),
  route('GET /actions/permissions/workflow', 'administration:read', ({ repository: { settings } }) => ({
    default_workflow_permissions: settings.defaultPermissions,
    can_approve_pull_request_reviews: settings.actionsCanCreatePulls,
  })),
  route('PUT /actions/permissions/workflow', 'administration:write', ({ repository: { settings }, body }) => {
    settings.defaultPermissions =
      body.oneOf('default_workflow_permissions', ['read', 'write']) ?? settings.defaultPermissions;
    settings.actionsCanCreatePulls = body.flag('can_approve_pull_request_reviews') ?? settings.actionsCanCreatePulls;
    return NO_CONTENT;
  }),
  route('GET /environments', 'actions:read', (call) =>
    countedList(call, 'environments', [...call.repository.environments.values()], (one) => environmentShape(call, one)),
  ),
  route('GET /environments/{environment_name}', 'actions:read', (call) =>
    environmentShape(call, findEnvironment(call)),
  ),
  route('PUT /environments/{environment_name}', 'administration:write', saveEnvironment),
  route('DELETE /environments/{environment_name}', 'administration:write', (call) => {
    call.repository.environments.delete(findEnvironment(call).name.toLowerCase());
    return NO_CONTENT;
  }),
  route(`GET ${BRANCH_POLICIES}`, 'actions:read', (call) =>
    countedList(call, 'branch_policies', findEnvironment(call).branchPatterns, (pattern) => pattern),
  ),
  route(`POST ${BRANCH_POLICIES}`, 'administration:write', (call) => {
    const environment = findEnvironment(call);
    if (!environment.branchPolicy?.custom_branch_policies) notFound();
    const pattern = { id: call.world.nextId(), name: call.body.required('name') };
    environment.branchPatterns.push(pattern);
    return pattern;
  }),
];
