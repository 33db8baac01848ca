import { readVariable, refuseVariable, variableLayers } from '@open-autonomy/core';
import { codeSpan, oneLine } from '@open-autonomy/gates';
import {
  environmentState,
  lacking,
  NOT_ALLOWED,
  proxyBase,
  repositoryVariables,
  secretNames,
  sharedVariables,
  unless,
} from '@open-autonomy/host-github';
import { neededLabels, neededSecrets, proposes, usesProxy } from './needs.ts';
import {
  ALLOW_PULLS,
  type ApiCall,
  type Change,
  type PlanContext,
  type PlanEntry,
  type ProvisionRequest,
} from './plan-parts.ts';

const PAUSE_VARIABLE = 'PUBLIC_AGENT_REPO_PAUSED';

export function planRepository({ info, file, installation }: PlanContext): PlanEntry[] {
  const set = (subject: string, detail: string, parameters: Record<string, unknown>): Change => ({
    action: 'update',
    subject,
    detail,
    calls: [{ route: 'PATCH /repos/{owner}/{repo}', parameters }],
  });
  const isNative = proposes(installation) && installation.policy.merge.mode === 'native';
  const { description } = file;
  const entries = [
    info?.has_issues === false && set('issues', 'on', { has_issues: true }),
    proposes(installation) &&
      info?.has_pull_requests === false &&
      set('pull requests', 'on', { has_pull_requests: true }),

    isNative &&
      !info?.allow_auto_merge && { ...set('auto-merge', 'allowed', { allow_auto_merge: true }), made: 'auto-merge' },
    info && description && !info.description && set('description', description, { description }),
    // Visibility is never changed: publishing a repository cannot be undone, and hiding one loses its stars and forks.
    info &&
      file.private === !info.private && {
        note: `The repository stays ${info.private ? 'private' : 'public'}: \`private\` counts only when it is created.`,
      },
  ];
  return entries.filter((entry) => typeof entry === 'object');
}

export async function planActions({ octokit, repo, info, installation }: PlanContext): Promise<PlanEntry[]> {
  const { actions } = octokit.rest;
  const [general, token] = info
    ? await Promise.all([
        unless(NOT_ALLOWED, actions.getGithubActionsPermissionsRepository({ ...repo })),
        unless(NOT_ALLOWED, actions.getGithubActionsDefaultWorkflowPermissionsRepository({ ...repo })),
      ])
    : [];
  const entries: PlanEntry[] = [];
  if (general?.data.enabled === false) {
    const call: ApiCall = { route: 'PUT /repos/{owner}/{repo}/actions/permissions', parameters: { enabled: true } };
    entries.push({ action: 'update', subject: 'GitHub Actions', detail: 'on', calls: [call] });
  }
  if (!proposes(installation) || token?.data.can_approve_pull_request_reviews) return entries;
  if (info && !token)
    return [...entries, { manual: `This login may not read the setting, so have an admin ${ALLOW_PULLS}.` }];
  const call: ApiCall = {
    route: 'PUT /repos/{owner}/{repo}/actions/permissions/workflow',
    parameters: { ...token?.data, can_approve_pull_request_reviews: true },
  };
  return [
    ...entries,
    {
      action: 'update',
      subject: 'GitHub Actions',
      detail: 'may open pull requests',
      calls: [call],
      made: 'pull-requests',
    },
  ];
}

/** Throws a `UserError` for a value that would stop every job. */
export function wantedVariables({ file, proxyUrl, installation }: ProvisionRequest): Record<string, string> {
  const wanted = Object.fromEntries(file.variables.map(({ name, value }) => [name, value]));
  const url = proxyUrl ?? wanted.MODEL_PROXY_URL;
  if (url !== undefined) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
      refuseVariable('MODEL_PROXY_URL', url, 'give an address such as `https://proxy.example.com`.');
    }
    wanted.MODEL_PROXY_URL = proxyBase(url);
  }
  variableLayers(wanted, installation.profile.agents);
  return wanted;
}

/** `old` is the repository's own value, if it has one. */
export function setVariable(name: string, value: string, old: string | undefined): Change {
  const [subject, parameters] = [`variable ${name}`, { name, value }];
  if (old === undefined) {
    const call: ApiCall = { route: 'POST /repos/{owner}/{repo}/actions/variables', parameters };
    const made = name === 'MODEL_PROXY_URL' ? {} : { made: `variable:${name}` };
    return { action: 'create', subject, detail: oneLine(value, 100), calls: [call], ...made };
  }
  const call: ApiCall = { route: 'PATCH /repos/{owner}/{repo}/actions/variables/{name}', parameters };
  return { action: 'update', subject, detail: `${oneLine(old, 100)} -> ${oneLine(value, 100)}`, calls: [call] };
}

export async function planVariables(context: PlanContext): Promise<PlanEntry[]> {
  const { info, installation } = context;
  const [present, shared] = info
    ? await Promise.all([repositoryVariables(context), sharedVariables(context, info)])
    : [];
  const wanted = wantedVariables(context);
  const entries = Object.entries(wanted).flatMap(([name, value]): PlanEntry[] => {
    const old = present?.[name];
    const inForce = old ?? shared?.[name];
    if (old === value) return [];
    if (name === PAUSE_VARIABLE && inForce !== undefined && !/^\s*(false|no|off|0)\s*$/i.test(inForce)) {
      return [{ note: `${PAUSE_VARIABLE} stays ${codeSpan(inForce)}: provisioning never lifts an emergency stop.` }];
    }
    return [setVariable(name, value, old)];
  });
  if (usesProxy(installation) && !readVariable({ ...shared, ...present, ...wanted }, 'MODEL_PROXY_URL')) {
    entries.push({
      manual: 'Start a model proxy (`open-autonomy proxy serve`), then run `open-autonomy provision --proxy-url URL`.',
    });
  }
  return entries;
}

/** A label of ours that exists is left as it is. One that the file describes is made to match. */
export async function planLabels({ octokit, repo, info, installation, file }: PlanContext): Promise<PlanEntry[]> {
  const found = info ? await octokit.paginate(octokit.rest.issues.listLabelsForRepo, { ...repo, per_page: 100 }) : [];
  const present = new Map(found.map((label) => [label.name.toLowerCase(), label]));
  return neededLabels(installation, file).flatMap((label): Change[] => {
    const old = present.get(label.name.toLowerCase());
    const subject = `label ${label.name}`;
    if (!old) {
      const call: ApiCall = { route: 'POST /repos/{owner}/{repo}/labels', parameters: { ...label } };
      return [{ action: 'create', subject, calls: [call] }];
    }
    const differing = [
      ...(label.color !== undefined && label.color !== old.color.toLowerCase() ? ['colour'] : []),
      ...(label.description !== undefined && label.description !== (old.description ?? '') ? ['description'] : []),
    ];
    if (differing.length === 0 || !file.labels.includes(label)) return [];
    const call: ApiCall = {
      route: 'PATCH /repos/{owner}/{repo}/labels/{name}',
      parameters: { ...label, name: old.name },
    };
    return [{ action: 'update', subject, detail: differing.join(' and '), calls: [call] }];
  });
}

export async function planEnvironment(context: PlanContext): Promise<PlanEntry[]> {
  const name = context.installation.policy['gh-actions'].secrets_environment;
  if (name === undefined) return [];
  const branch = context.info?.default_branch ?? 'main';
  const state = context.info && (await environmentState(context, name));
  const [subject, detail] = [`environment ${name}`, `only ${branch} may enter it`];
  const admit: ApiCall = {
    route: 'POST /repos/{owner}/{repo}/environments/{environment_name}/deployment-branch-policies',
    parameters: { environment_name: name, name: branch },
  };
  if (state?.branches.length === 0) return [{ action: 'update', subject, detail, calls: [admit] }];
  if (state && (state.branches !== 'all' || state.needsApproval)) return [];
  const close: ApiCall = {
    route: 'PUT /repos/{owner}/{repo}/environments/{environment_name}',
    parameters: {
      environment_name: name,
      deployment_branch_policy: { protected_branches: false, custom_branch_policies: true },
    },
  };
  return [
    {
      action: state ? 'update' : 'create',
      subject,
      detail,
      calls: [close, admit],
      ...(!state && { made: `environment:${name}` }),
    },
  ];
}

export function secretCommand(name: string, fullName: string, environment: string | undefined): string {
  return `\`gh secret set ${name} --repo ${fullName}${environment ? ` --env ${JSON.stringify(environment)}` : ''}\``;
}

/** Plans a manual step for each missing secret, since only the maintainer has its value. */
export async function planSecrets(context: PlanContext): Promise<PlanEntry[]> {
  const { info, installation, file, fullName } = context;
  const needed = neededSecrets(installation, file);
  const environment = installation.policy['gh-actions'].secrets_environment;
  const present = info && needed.length > 0 ? await unless(NOT_ALLOWED, secretNames(context, info, environment)) : [];
  return lacking(needed, present ?? []).map((name) => ({
    manual: `${present ? 'Set' : 'Unless it is set already, set'} the secret ${name}: ${secretCommand(name, fullName, environment)}.`,
  }));
}
