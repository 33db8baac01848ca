import {
  listFederatedProviders,
  listModelAgents,
  listModelSecrets,
  listRegistrySecrets,
  loadInstallation,
  POLICY_PATH,
  readVariable,
  resolveModel,
} from '@open-autonomy/core';
import { CI_STATUS, codeSpan, listSome, REVIEW_STATUS, runsOwnChecks } from '@open-autonomy/gates';
import { environmentState, gateChecks, lacking, secretNames } from '@open-autonomy/host-github';
import { checkIdentifier, findKind, findProvider, listIdentifiers } from '@open-autonomy/providers';
import { neededLabels, neededSecrets, proposes, usesProxy } from '../provision/needs.ts';
import { ACTIONS_SETTINGS, ALLOW_PULLS } from '../provision/plan-parts.ts';
import { secretCommand } from '../provision/plan-settings.ts';
import { listUnrunnable, NOT_ON_RUNNER, ON_RUNNER, UNRUNNABLE_FIX } from './commands.ts';
import { failed, notAllowed, PROVISION, passed, type SetupFinding } from './finding.ts';
import { type FileSubject, type Subject, variableCommand } from './subject.ts';

export async function checkVariables(subject: Subject): Promise<SetupFinding[]> {
  const { variables, installation, file } = subject;
  if (!variables) return [notAllowed('variables')];
  const { policy, proxy, maintainers } = installation;
  const findings: SetupFinding[] = [];
  const isVisible = (name: string): boolean => !subject.jobVariables || name in variables;
  const missing = file.variables
    .map(({ name }) => name)
    .filter((name) => isVisible(name) && !readVariable(variables, name));
  if (missing.length > 0) {
    findings.push(
      failed('variables', `provision.json names variables that are not set: ${listSome(missing)}.`, PROVISION),
    );
  }
  if (usesProxy(installation) && !proxy.url) {
    const fix = 'Start a proxy with `open-autonomy proxy serve`, then run `open-autonomy provision --proxy-url URL`.';
    findings.push(failed('variables', '`MODEL_PROXY_URL` is not set, so no agent can reach a model.', fix));
  }
  if (findings.length > 0) return findings;
  const command = variableCommand(subject, policy.human.maintainers_var, 'LOGIN');
  if (maintainers.length > 0 && maintainers.every((name) => name.includes('/'))) {
    const message = `${policy.human.maintainers_var} names only teams, and a workflow's mention of a team notifies nobody.`;
    return [failed('variables', message, `Name people: run ${command}.`)];
  }
  const advice = maintainers.length > 0 ? undefined : `To be mentioned when a person is needed, run ${command}.`;
  return [passed('variables', 'The variables are set, and their values can be read.', advice)];
}

export async function checkLabels({ octokit, repo, installation, file }: Subject): Promise<SetupFinding> {
  const found = await octokit.paginate(octokit.rest.issues.listLabelsForRepo, { ...repo, per_page: 100 });
  const needed = neededLabels(installation, file).map(({ name }) => name);
  const missing = lacking(
    needed,
    found.map(({ name }) => name),
  );
  return missing.length > 0
    ? failed('labels', `Labels are missing: ${missing.map(codeSpan).join(', ')}.`, PROVISION)
    : passed('labels', `All ${needed.length} labels exist.`);
}

export async function checkSecrets(subject: Subject): Promise<SetupFinding[]> {
  const { info, installation, file } = subject;
  const needed = neededSecrets(installation, file);
  if (needed.length === 0)
    return listModelSecrets(installation).length > 0 ? [] : [passed('secrets', 'None is needed.')];
  const environment = installation.policy['gh-actions'].secrets_environment;
  const missing = lacking(needed, await secretNames(subject, info, environment));
  if (missing.length === 0) return [passed('secrets', `${listSome(needed)} ${needed.length > 1 ? 'are' : 'is'} set.`)];
  return missing.map((name) =>
    failed('secrets', `The secret ${name} is not set.`, `Run ${secretCommand(name, info.full_name, environment)}.`),
  );
}

export async function checkModelKeys(subject: Subject): Promise<SetupFinding[]> {
  const needed = listModelSecrets(subject.installation);
  const missing = lacking(needed, needed.length > 0 ? await secretNames(subject, subject.info, undefined) : []);
  return needed.map((name) =>
    missing.includes(name)
      ? failed('model key', `The secret ${name} is not set, so no agent can reach its model.`, PROVISION)
      : passed('model key', `The secret ${name} is set.`),
  );
}

/**
 * Checks that each agent's provider is the one that its workflow was compiled for. Without a proxy, it can reach no
 * other.
 */
export async function checkProviders({ installation, read }: Subject): Promise<SetupFinding[]> {
  const { profile, policy } = installation;
  if (policy['gh-actions'].model_access === 'proxy') return [];
  const { policy: compiled } = await loadInstallation(read);
  const fix = `Name it in ${POLICY_PATH}, run \`open-autonomy upgrade --apply\`, and push.`;
  return listModelAgents(profile).flatMap(({ name }) => {
    const model = resolveModel(policy, name);
    const message = `A variable gives ${name} the model ${codeSpan(model.name)}, and its workflow reaches another provider.`;
    return findProvider(model) === findProvider(resolveModel(compiled, name)) ? [] : failed('model', message, fix);
  });
}

export async function checkIdentity({ installation, variables }: Subject): Promise<SetupFinding[]> {
  return listFederatedProviders(installation).flatMap((provider) => {
    if (!variables) return notAllowed('identity');
    const faults = listIdentifiers(provider, true).flatMap(
      (identifier) => checkIdentifier(identifier, readVariable(variables, identifier.name) ?? '') ?? [],
    );
    return faults.length > 0
      ? faults.map((fault) => failed('identity', `The variable ${fault}`, PROVISION))
      : passed('identity', `The identifiers for ${findKind(provider)?.title} are set.`);
  });
}

export async function checkRegistries(subject: Subject): Promise<SetupFinding[]> {
  const needed = listRegistrySecrets(subject.installation.policy);
  const missing = lacking(needed, needed.length > 0 ? await secretNames(subject, subject.info, undefined) : []);
  return needed.map((name) =>
    missing.includes(name)
      ? failed(
          'registries',
          `The secret ${name} is not set.`,
          `Run ${secretCommand(name, subject.info.full_name, undefined)}.`,
        )
      : passed('registries', `The secret ${name} is set.`),
  );
}

export async function checkEnvironment(subject: Subject): Promise<SetupFinding[]> {
  const { policy } = subject.installation;
  const name = policy['gh-actions'].secrets_environment;
  if (name === undefined) {
    const fix = `Set \`gh-actions.secrets_environment\` in ${POLICY_PATH}, then run \`open-autonomy upgrade --apply\`.`;
    return policy.human.surfaces.length > 0
      ? [failed('environment', 'No job gets the secrets of `human.surfaces`.', fix)]
      : [];
  }
  const [subjectName, branch] = [`The environment ${codeSpan(name)}`, subject.info.default_branch];
  const state = await environmentState(subject, name);
  const where = 'under Settings > Environments';
  if (!state) return [failed('environment', `${subjectName} does not exist.`, PROVISION)];
  if (state.needsApproval) {
    const message = `${subjectName} has required reviewers, so every command and merge would wait for one.`;
    return [failed('environment', message, `Remove them ${where}, or name another environment in the policy.`)];
  }
  if (state.branches === 'all') {
    return [failed('environment', `${subjectName} gives its secrets to every branch, agents' included.`, PROVISION)];
  }
  return Array.isArray(state.branches) && state.branches.join() === branch
    ? [passed('environment', `${subjectName} admits only ${codeSpan(branch)}.`)]
    : [
        failed(
          'environment',
          `${subjectName} must admit ${codeSpan(branch)} alone.`,
          `Select only that branch ${where}.`,
        ),
      ];
}

export async function checkActions({ octokit, repo }: Subject): Promise<SetupFinding> {
  const { actions } = octokit.rest;
  const { data } = await actions.getGithubActionsPermissionsRepository({ ...repo });
  if (!data.enabled) return failed('actions', 'GitHub Actions is turned off.', PROVISION);
  const selected =
    data.allowed_actions === 'selected' ? (await actions.getAllowedActionsRepository({ ...repo })).data : undefined;
  const isListed =
    selected?.github_owned_allowed || selected?.patterns_allowed?.some((one) => /^(actions\/|\*)/.test(one));
  if (data.allowed_actions === 'local_only' || (selected && !isListed)) {
    const fix = `Turn on "Allow actions created by GitHub" under ${ACTIONS_SETTINGS}.`;
    return failed('actions', "The workflows may not use GitHub's checkout and artifact actions.", fix);
  }
  return passed('actions', 'GitHub Actions is on.');
}

export async function checkPullRequests({ octokit, repo, installation }: Subject): Promise<SetupFinding[]> {
  if (!proposes(installation)) return [];
  const { data } = await octokit.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository({ ...repo });
  const fix = `Run \`open-autonomy provision\`, or ${ALLOW_PULLS}.`;
  return data.can_approve_pull_request_reviews
    ? [passed('pull-requests', 'Workflows may open pull requests.')]
    : [failed('pull-requests', 'Workflows may not open pull requests.', fix)];
}

export async function checkSettings({ info, installation, file }: Subject): Promise<SetupFinding> {
  const mode = proposes(installation) ? installation.policy.merge.mode : 'manual';
  const isLimited = info.pull_request_creation_policy === 'collaborators_only';
  if (proposes(installation) && isLimited && !file.accepted_rules?.includes('pull_request_creation_policy')) {
    const fix = `Let all users create them, under Settings > General. If workflows can open them all the same, list \`pull_request_creation_policy\` under \`accepted_rules\` in provision.json.`;
    return failed('settings', "Only collaborators may open pull requests, so a workflow's may be refused.", fix);
  }
  const settings = [
    { name: 'issues', on: info.has_issues },
    // Pull requests count as on unless GitHub says otherwise, since an older server has no such setting.
    { name: 'pull requests', on: !proposes(installation) || info.has_pull_requests !== false },

    ...(mode === 'native' ? [{ name: 'auto-merge', on: info.allow_auto_merge }] : []),
  ];
  const named = (list: typeof settings): string => list.map(({ name }) => name).join(', ');
  const off = settings.filter(({ on }) => on === false);
  if (off.length > 0) return failed('settings', `Turned off, and needed: ${named(off)}.`, PROVISION);
  // A setting that is neither on nor off is hidden: GitHub shows the merge settings only to those who can push.
  return settings.every(({ on }) => on) ? passed('settings', `Turned on: ${named(settings)}.`) : notAllowed('settings');
}

export async function checkChecks({ installation, read, hasProgram }: FileSubject): Promise<SetupFinding[]> {
  if (!proposes(installation)) return [];
  const { commands, jobs, workflows } = installation.policy.ci;
  const checks = gateChecks(installation.policy).filter((name) => name !== REVIEW_STATUS);
  // `ci` is required by default, so by itself it does not show that anything reports it.
  if (!runsOwnChecks(installation.policy) && checks.every((name) => name === CI_STATUS)) {
    const fix = `Put your test commands under \`ci.commands\` in ${POLICY_PATH}.`;
    return [failed('checks', 'No check is configured, and nothing is merged unchecked.', fix)];
  }
  const { runs_on: runners, setup_steps: steps } = installation.policy['gh-actions'];
  const isHosted = [runners.work].flat().every((label) => label.startsWith('ubuntu-'));
  const faults = await listUnrunnable(installation.policy, {
    read,
    hasProgram: (name) =>
      !isHosted || (!NOT_ON_RUNNER.includes(name) && (ON_RUNNER.includes(name) || (hasProgram?.(name) ?? true))),
    preparation: steps.map((step) => JSON.stringify(step)).join(),
  });
  if (faults.length > 0) return faults.map((fault) => failed('checks', fault, UNRUNNABLE_FIX));
  const all = [...commands, ...Object.keys(jobs), ...workflows, ...checks.filter((name) => name !== CI_STATUS)];
  return [passed('checks', `A proposal must pass ${listSome(all)}.`)];
}
