import { join } from 'node:path';
import { describeError, makeScratch, removeScratch, resolveToolsets } from '@open-autonomy/core';
import {
  type ActiveRun,
  type AgentResult,
  deriveParams,
  type Image,
  isOurs,
  isProposer,
  isReviewer,
  isTheirs,
  isTrusted,
  LOOKED_UP,
  mendResult,
  passesIntake,
  redact,
  resultFaults,
  resultSchema,
  triesThings,
} from '@open-autonomy/gates';
import { withDeveloperVariables } from '../checks/run-commands.ts';
import { readGuidance } from '../context/guidance.ts';
import { lookupTools } from '../context/lookups.ts';
import { briefing, HEAD_COPY } from '../context/prompt.ts';
import { readSkills, skillTools } from '../context/skills.ts';
import { defaultTip, findBaseBranch } from '../job/base-branch.ts';
import { observeIfAny } from '../job/observe.ts';
import { HostError } from '../ports/code-host.ts';
import type { Sandbox } from '../ports/sandbox.ts';
import type { WorkEnvironment } from '../ports/work-environment.ts';
import { startsAtBase, toStartingPoint } from '../results/change.ts';
import { TRANSCRIPT_FILE, type WorkOutcome } from '../results/handover.ts';
import type { WorkServices } from '../services.ts';
import { checkReviewClaims } from './review-claims.ts';
import type { RunContext } from './run-context.ts';
import { type ScratchCopy, scratchCopy, shellTool } from './scratch-copy.ts';
import { setUp } from './set-up.ts';

/** Prepares the workspace and the prompt, runs the agent in its sandbox, and saves its change. */

const PRELAUNCH_MINUTES = 10;

/**
 * The agent's environment. Only the parameters that the profile declares become variables, and none replaces one of the
 * machine's.
 */
function buildEnvironment({ agent, run }: RunContext, env: WorkEnvironment['env']): WorkEnvironment['env'] {
  const params = { ...deriveParams(agent, { 'subject.ref': run.item?.toString() }), ...run.request.params };
  const declared = new Set(agent.triggers.flatMap((trigger) => Object.keys(trigger.params)));
  const variables = Object.entries(params).filter(([name, value]) => declared.has(name) && !value.includes('\0'));
  return { ...Object.fromEntries(variables), ...env, AUTONOMY_PARAMS: JSON.stringify(params) };
}

/**
 * Checks out the run's starting point. If somebody has deleted its kept work it starts without that, or no later
 * attempt could start.
 */
async function openStart(
  { workspace, say }: WorkServices,
  run: ActiveRun,
): Promise<{ conflicts: string[]; resumed: boolean }> {
  const from = toStartingPoint(run);
  if (startsAtBase(run)) return { conflicts: [], resumed: false };
  try {
    return { ...(await workspace.open(from)), resumed: !!from.kept };
  } catch (error) {
    if (!from.kept || !(error instanceof HostError) || error.kind !== 'refused') throw error;
    say(`The kept work is gone. ${error.message}`);
    return { ...(await workspace.open({ ...from, kept: undefined })), resumed: false };
  }
}

/** Opens the run's sandbox. It is off for a script on the default branch, which is the maintainer's own code. */
function chooseSandbox(services: WorkServices, { agent, run }: RunContext): Promise<Sandbox> {
  const { installation, host, openSandbox, env, hostsForToken = [] } = services;
  const isOnDefault = startsAtBase(run) && !(run.proposal && findBaseBranch(services) !== host.defaultBranch);
  const settings = installation.policy.sandbox;
  const enabled = settings.enabled && (agent.behavior.kind === 'skill' || !isOnDefault);
  // Only a run that installs dependencies is given their tokens.
  const registries = isProposer(agent) ? settings.registries : [];
  return openSandbox(
    { ...settings, enabled, registries, allow_hosts: [...settings.allow_hosts, ...hostsForToken] },
    env,
  );
}

/**
 * The pictures that the model is shown, if it is known to take any. Only a trusted author's count, since a picture can
 * hold instructions that nobody notices.
 */
async function listImages({ pass, situation, model }: RunContext): Promise<Image[]> {
  const canSee = model && !model.base_url && /claude|gemini|gpt-(?:4o|4\.1|[5-9])/i.test(model.name);
  const hasAny = situation && isTrusted(situation, situation.item.author) && /!\[|<img\s/i.test(situation.item.body);
  return canSee && hasAny ? pass.job.host.images(situation.item.number) : [];
}

/**
 * The copy in which an agent may run commands, if it gets one. Without a sandbox it gets none, since a stranger's issue
 * or pull request could run anything on the machine.
 */
async function chooseCopy(services: WorkServices, context: RunContext): Promise<ScratchCopy | undefined> {
  const { pass, agent, run, situation, model } = context;
  const { policy, profile, directActors } = services.installation;
  if (!model || !policy.sandbox.enabled || !triesThings(profile, agent)) return undefined;
  if (isReviewer(agent))
    return scratchCopy(services, context, !!situation && isOurs(situation) && !isTheirs(situation));
  if (directActors.includes(agent.name)) return undefined;
  const issues = await Promise.all((run.backlog ?? []).map(({ item }) => observeIfAny(pass, item)));
  return scratchCopy(
    services,
    context,
    issues.every((issue) => issue && passesIntake(issue)),
  );
}

async function runInside(
  services: WorkServices,
  context: RunContext,
  sandbox: Sandbox,
  scratch: string,
  copy: ScratchCopy | undefined,
): Promise<WorkOutcome> {
  const { workspace, folder, signal, installation } = services;
  const { pass, agent, run, situation, model } = context;
  // Instructions come from the default branch, never from the proposal.
  const rules = findBaseBranch(services) === services.host.defaultBranch ? run.base : await defaultTip(services);
  await workspace.open({ start: rules });
  const files = await workspace.listFiles();
  const guidance = readGuidance(workspace.folder, files, installation.profile, agent);
  const skills = model ? readSkills(workspace.folder, files, installation) : [];
  if (rules !== run.base && (model || run.proposal)) await workspace.open({ start: run.base });
  const start = await openStart(services, run);
  if (run.head && model && isReviewer(agent)) await workspace.showCopy(run.head, HEAD_COPY);
  if (isProposer(agent)) for (const lack of await workspace.complete(run.base)) services.say(lack);
  const env = buildEnvironment(context, services.env);
  workspace.confine(sandbox, env);

  const from = { ...toStartingPoint(run), ...(!start.resumed && { kept: undefined }) };
  const setup = await setUp({ ...services, env, sandbox, secrets: pass.job.secrets }, context, from);
  if (setup?.failsOnBase) return { ending: 'unprepared', detail: setup.log, sources: [] };

  const images = await listImages(context);
  const { instructions, prompt, sources, unseen } = await briefing({
    imageCount: images.length,
    pass,
    agent,
    run,
    situation,
    guidance,
    skills,
    setupFailure: setup?.log,
    hasShell: !!copy,
    ...start,
  });
  const prelaunch =
    agent.prelaunch &&
    (await sandbox.shell(agent.prelaunch, {
      cwd: workspace.folder,
      env,
      timeoutMs: PRELAUNCH_MINUTES * 60_000,
      signal,
    }));
  if (prelaunch && prelaunch.exitCode !== 0)
    return { ending: 'crashed', detail: `\`prelaunch\` failed.\n${prelaunch.output}`, sources };

  const actsDirectly = installation.directActors.includes(agent.name);
  const outcome = await services.harness({
    behavior: agent.behavior,
    workspace: workspace.folder,
    scratch,
    instructions,
    prompt,
    images,
    resultSchema: resultSchema(installation.profile, agent),
    checkResult: (result) => resultFaults(installation.profile, agent, run, result),
    tools: {
      write: isProposer(agent),
      // A reviewer gets no shell in this workspace, where its commands could reach its own result.
      shell: isProposer(agent) || (actsDirectly && !isReviewer(agent)),
    },
    toolsets: resolveToolsets(installation.policy, agent),
    givenTools: [
      ...skillTools(skills),
      ...(model ? lookupTools(pass.job, () => sources.unshift(LOOKED_UP)) : []),
      ...(copy
        ? [shellTool(services, copy, isReviewer(agent) ? 'the repository with the change' : 'the repository')]
        : []),
    ],
    model,
    sandbox,
    env: model && isProposer(agent) ? withDeveloperVariables(installation.policy, env, workspace.folder) : env,
    redact: (text) => redact(text, pass.job.secrets),
    transcriptFile: join(folder, TRANSCRIPT_FILE),
    timeoutMs: agent.timeoutMinutes * 60_000,
    signal,
  });
  // Save the change after a failure too, so that a person can pick up what was paid for.
  const saved =
    run.proposal &&
    (await workspace
      .capture(folder, pass.job.secrets)
      .catch((error: unknown) => ({ ending: 'crashed' as const, detail: describeError(error) })));
  const claims =
    outcome.ending === 'completed' &&
    model &&
    run.head &&
    isReviewer(agent) &&
    (await checkReviewClaims(services, copy, run.head, mendResult(agent, outcome.result) as AgentResult));
  return { ...outcome, sources: [...new Set(sources)], unseen, ...saved, ...claims };
}

export async function runSession(services: WorkServices, context: RunContext): Promise<WorkOutcome> {
  const copy = await chooseCopy(services, context);
  const sandbox = await chooseSandbox(services, context);
  const scratch = makeScratch(services.env.RUNNER_TEMP);
  try {
    return { ...(await runInside(services, context, sandbox, scratch, copy)), blockedHosts: sandbox.blockedHosts() };
  } finally {
    await copy?.close();
    await sandbox.close();
    removeScratch(scratch);
  }
}
