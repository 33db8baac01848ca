import { posix } from 'node:path';
import { nameWorkflow, PREFLIGHT_WORKFLOW, SHARED_WORKFLOWS, WORKFLOWS_DIR } from '@open-autonomy/core';
import { codeSpan, listSome } from '@open-autonomy/gates';
import {
  checkWorkflowFaults,
  EXPOSURE_FIX,
  exposedAmong,
  runsOnProposals,
  workflowEvents,
} from '@open-autonomy/host-github';
import { proposes } from '../provision/needs.ts';
import { AS_ADMIN, failed, passed, type SetupFinding, skipped } from './finding.ts';
import type { Subject } from './subject.ts';

const locateFile = (path: string): string => posix.basename(path);

/** `ci.workflows` and `merge.after_merge`, which our jobs start by dispatch. */
async function checkDispatched({ read, installation: { policy } }: Subject): Promise<SetupFinding[]> {
  const findings: SetupFinding[] = [];
  const lists = { 'ci.workflows': policy.ci.workflows, 'merge.after_merge': policy.merge.after_merge };
  for (const [key, files] of Object.entries(lists)) {
    for (const file of files.map(locateFile)) {
      const name = `${codeSpan(file)} in \`${key}\``;
      const text = (await read(`${WORKFLOWS_DIR}/${file}`))?.toString();
      if (text === undefined) {
        findings.push(failed('workflows', `${name} does not exist.`, `Name a file in ${WORKFLOWS_DIR}.`));
        continue;
      }
      if (!workflowEvents(text).includes('workflow_dispatch')) {
        findings.push(failed('workflows', `${name} cannot be started.`, 'Add `workflow_dispatch:` under its `on:`.'));
      }
      const faults = key === 'ci.workflows' ? checkWorkflowFaults(text, policy) : [];
      const fix =
        "Give it `permissions: { contents: read }` and no secrets, and have all its tests run on `workflow_dispatch`, on GitHub's runners. Or take it out of `ci.workflows`.";
      if (faults.length > 0)
        findings.push(failed('exposure', `${name} runs unreviewed code. ${faults.join(' ')}`, fix));
    }
  }
  return findings;
}

/** The workflows that run an agent's code once a person approves a held run, or reviews the pull request. */
async function checkExposure(subject: Subject, files: string[]): Promise<SetupFinding[]> {
  const accepted = subject.file.accepted_workflows.map(locateFile);
  const started: { name: string; text: string }[] = [];
  for (const name of files.filter((one) => !accepted.includes(one))) {
    const text = (await subject.read(`${WORKFLOWS_DIR}/${name}`))?.toString();
    if (text !== undefined && runsOnProposals(text)) started.push({ name, text });
  }
  return (await exposedAmong(subject, started)).map(({ name, faults, certain }) => {
    if (!certain)
      return skipped(
        'exposure',
        `Could not check ${codeSpan(name)}, whose token has the repository's default permissions.`,
        AS_ADMIN,
      );
    const message = `${codeSpan(name)} runs an agent's code once a person approves the run or reviews the pull request. ${faults.join(' ')}`;
    return failed('exposure', message, EXPOSURE_FIX);
  });
}

export async function checkWorkflows(subject: Subject): Promise<SetupFinding[]> {
  const { octokit, repo, info, installation } = subject;
  const { profile, policy } = installation;
  const listed = await octokit.paginate(octokit.rest.actions.listRepoWorkflows, { ...repo, per_page: 100 });
  const states = new Map(
    listed
      .filter(({ path }) => path.startsWith(`${WORKFLOWS_DIR}/`))
      .map(({ path, state }) => [locateFile(path), state]),
  );
  const agents = profile.agents.filter(({ kind }) => kind === 'agent').map(({ name }) => nameWorkflow(name));
  const shared = SHARED_WORKFLOWS;
  const dispatched = [...policy.ci.workflows, ...policy.merge.after_merge].map(locateFile);

  const findings = await checkDispatched(subject);
  for (const name of new Set([...agents, ...shared, ...dispatched])) {
    const state = states.get(name);
    if (!state?.startsWith('disabled')) continue;
    const fix = `Run \`gh workflow enable ${name} --repo ${info.full_name}\`.`;
    // Turning one agent off is a maintainer's choice.
    const isChoice = state === 'disabled_manually' && (agents.includes(name) || name === PREFLIGHT_WORKFLOW);
    const cause = state === 'disabled_inactivity' ? ', as GitHub does after 60 days without activity' : '';
    findings.push((isChoice ? skipped : failed)('workflows', `${codeSpan(name)} is disabled${cause}.`, fix));
  }
  if (!findings.some(({ check }) => check === 'workflows')) {
    findings.unshift(
      passed(
        'workflows',
        `None is disabled${dispatched.length > 0 ? `, and ${listSome(dispatched)} can be started` : ''}.`,
      ),
    );
  }
  if (!proposes(installation)) return findings;

  const ours = [...agents, ...shared, ...policy.ci.workflows.map(locateFile)];
  const others = [...states.keys()].filter((name) => !ours.includes(name) && states.get(name) === 'active');
  findings.push(...(await checkExposure(subject, others)));
  if (findings.some(({ check }) => check === 'exposure')) return findings;
  const { accepted_workflows: accepted } = subject.file;
  const but = accepted.length > 0 ? `, apart from the accepted ${listSome(accepted)}` : '';
  return [...findings, passed('exposure', `No workflow gives secrets or write scopes to an agent's code${but}.`)];
}
