import {
  CHECKS_WORKFLOW,
  CONTROL_WORKFLOW,
  nameWorkflow,
  type PlannedFile,
  type Policy,
  PREFLIGHT_WORKFLOW,
  type Profile,
  RELAY_WORKFLOW,
  type SubstrateCompiler,
  SWEEP_WORKFLOW,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { actionFiles } from './action-files.ts';
import { agentWorkflow } from './agent-workflow.ts';
import { checksWorkflow } from './checks-workflow.ts';
import { controlWorkflow, sweepWorkflow } from './control-workflow.ts';
import { substrateFindings } from './findings.ts';
import { preflightWorkflow } from './preflight-workflow.ts';
import { relayWorkflow } from './relay-workflow.ts';
import { type BuiltRuntime, listUsedParts } from './runtime-parts.ts';
import { serialise } from './serialise.ts';
import { summarise } from './summary.ts';
import type { Workflow } from './workflow.ts';

export function compileWorkflows(profile: Profile, policy: Policy): PlannedFile[] {
  const file = (name: string, workflow: Workflow): PlannedFile => serialise(`${WORKFLOWS_DIR}/${name}`, workflow);
  return [
    ...profile.agents
      .filter(({ kind }) => kind === 'agent')
      .map((agent) => file(nameWorkflow(agent.name), agentWorkflow(agent, policy))),
    file(CONTROL_WORKFLOW, controlWorkflow(policy)),
    file(SWEEP_WORKFLOW, sweepWorkflow(policy)),
    file(RELAY_WORKFLOW, relayWorkflow(profile, policy)),
    file(CHECKS_WORKFLOW, checksWorkflow(policy)),
    file(PREFLIGHT_WORKFLOW, preflightWorkflow(profile, policy)),
  ];
}

export function ghActionsCompiler(openRuntime: () => BuiltRuntime): SubstrateCompiler {
  return {
    name: 'gh-actions',
    compile: (profile, policy) => ({
      files: [...compileWorkflows(profile, policy), ...actionFiles(openRuntime(), listUsedParts(profile, policy))],
      findings: substrateFindings(profile, policy),
      ...summarise(profile, policy),
    }),
  };
}
export { actionFiles } from './action-files.ts';
