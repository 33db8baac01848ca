import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Agent, describeError, resolveModel, UserError } from '@open-autonomy/core';
import {
  type ActiveRun,
  deriveParams,
  findPause,
  isProposer,
  isReviewer,
  mendResult,
  redact,
  redactedJson,
  resultFaults,
  resultSchema,
  type Situation,
  textDigest,
} from '@open-autonomy/gates';
import { readGuidance } from '../context/guidance.ts';
import { briefing, HEAD_COPY } from '../context/prompt.ts';
import { type Job, startJob } from '../job/job.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';
import { beginPass, type Pass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import type { Harness, HarnessTask, Shell } from '../ports/harness.ts';
import type { Workspace } from '../ports/repository.ts';
import { toStartingPoint } from '../results/change.ts';
import { handOver, OUTCOME_FILE, TRANSCRIPT_FILE, type WorkOutcome } from '../results/handover.ts';
import type { Services } from '../services.ts';
import { type Admitted, agentNamed } from './admit.ts';

/** Where an untrusted job runs commands, and leaves what it has to say. */
export interface WorkEnvironment {
  workspace: Workspace;
  shell: Shell;
  /** The whole environment of the agent's or the proposal's processes. It must hold no write token or key. */
  env: Record<string, string>;
  /** What is left here is handed to the next job. */
  folder: string;
  signal: AbortSignal;
}

export interface WorkServices extends Services, WorkEnvironment {
  harness: Harness;
}

interface RunContext {
  pass: Pass;
  agent: Agent;
  run: ActiveRun;
  situation: Situation | undefined;
  model: HarnessTask['model'];
}

const PRELAUNCH_MINUTES = 10;

/** What has happened since the admission that rules the run out. */
async function objection({ pass, run, situation }: RunContext): Promise<string | undefined> {
  const pause = situation ? findPause(situation) : (await observeWorld(pass)).repoPause;
  const edited = run.proposal && situation && textDigest(situation) !== run.text;
  return pause ?? (edited ? `#${run.item} was edited after the run was admitted.` : undefined);
}

/** Only the parameters that the profile declares become variables, and none replaces one of the machine's. */
function buildEnvironment({ agent, run }: RunContext, env: WorkEnvironment['env']): WorkEnvironment['env'] {
  const params = { ...deriveParams(agent, { 'subject.ref': run.item?.toString() }), ...run.request.params };
  const declared = new Set(agent.triggers.flatMap((trigger) => Object.keys(trigger.params)));
  const variables = Object.entries(params).filter(([name, value]) => declared.has(name) && !value.includes('\0'));
  return { ...Object.fromEntries(variables), ...env, AUTONOMY_PARAMS: JSON.stringify(params) };
}

/** Kept work that somebody has since deleted must not keep every later attempt from starting. */
async function openStart(
  { workspace, say }: WorkServices,
  run: ActiveRun,
): Promise<{ conflicts: string[]; resumed: boolean }> {
  const from = toStartingPoint(run);
  if (from.start === run.base && !from.merge && !from.kept) return { conflicts: [], resumed: false };
  try {
    return { ...(await workspace.open(from)), resumed: !!from.kept };
  } catch (error) {
    if (!from.kept || !(error instanceof HostError) || error.kind !== 'refused') throw error;
    say(`The kept work is gone. ${error.message}`);
    return { ...(await workspace.open({ ...from, kept: undefined })), resumed: false };
  }
}

async function runAgent(services: WorkServices, context: RunContext, scratch: string): Promise<WorkOutcome> {
  const { workspace, folder, signal, installation } = services;
  const { pass, agent, run, situation, model } = context;
  // Instructions come from the default branch, never from the proposal.
  await workspace.open({ start: run.base });
  const guidance = readGuidance(workspace.folder, installation.profile, agent);
  const start = await openStart(services, run);
  const { instructions, prompt, sources, unseen } = await briefing({ pass, agent, run, situation, guidance, ...start });
  const env = buildEnvironment(context, services.env);
  const prelaunch =
    agent.prelaunch &&
    (await services.shell(agent.prelaunch, {
      cwd: workspace.folder,
      env,
      timeoutMs: PRELAUNCH_MINUTES * 60_000,
      signal,
    }));
  if (prelaunch && prelaunch.exitCode !== 0)
    return { ending: 'crashed', detail: `\`prelaunch\` failed.\n${prelaunch.output}`, sources };

  if (run.head && model && isReviewer(agent)) await workspace.showCopy(run.head, HEAD_COPY);
  const actsDirectly = installation.directActors.includes(agent.name);
  const outcome = await services.harness({
    behavior: agent.behavior,
    workspace: workspace.folder,
    scratch,
    instructions,
    prompt,
    resultSchema: resultSchema(agent),
    checkResult: (result) => resultFaults(installation.profile, agent, run, result),
    tools: {
      write: isProposer(agent),
      // A reviewer reads text that anybody may have written, so it gets no way to run any.
      shell: isProposer(agent) || (actsDirectly && !isReviewer(agent)),
    },
    model,
    env,
    redact: (text) => redact(text, pass.job.secrets),
    transcriptFile: join(folder, TRANSCRIPT_FILE),
    timeoutMs: agent.timeoutMinutes * 60_000,
    signal,
  });
  // Also after a failure, so that a person can pick up what was paid for.
  const saved =
    run.proposal &&
    (await workspace
      .capture(folder, pass.job.secrets)
      .catch((error: unknown) => ({ ending: 'crashed' as const, detail: describeError(error) })));
  return { ...outcome, sources, unseen, ...saved };
}

async function attempt(
  services: WorkServices,
  job: Job,
  agent: Agent,
  { id }: Admitted,
  ticket: string | undefined,
): Promise<WorkOutcome> {
  const declined = (detail: string): WorkOutcome => ({ ending: 'declined', detail, sources: [] });
  const pass = await beginPass(job);
  const run = pass.index.runs.find(({ admission }) => admission === id);
  if (!run) return declined('This run was cancelled or has ended. To start another, run all jobs again.');

  // The job's log shows the ticket, so it is used up before anything slow.
  const access = run.metered ? await job.budgets.redeem(ticket ?? '') : undefined;
  if (access) job.secrets.push(access.token);
  const model = access && { ...resolveModel(job.installation.policy, agent.name), ...access };
  const context = { pass, agent, run, situation: await observeIfAny(pass, run.item), model };
  const why = await objection(context);
  if (why) return declined(why);

  const scratch = mkdtempSync(join(tmpdir(), 'open-autonomy-'));
  return runAgent(services, context, scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
}

/** Runs the agent, and leaves its outcome, change and transcript in `folder`. It writes nowhere else. */
export async function work(
  services: WorkServices,
  name: string,
  admission: Admitted,
  ticket: string | undefined,
): Promise<void> {
  const agent = agentNamed(services, name);
  const job = startJob(services, 'agent', `${agent.name}/work`);
  mkdirSync(services.folder, { recursive: true });
  const outcome = await attempt(services, job, agent, admission, ticket).catch(
    (error: unknown): WorkOutcome => ({
      ending: 'crashed',
      detail: describeError(error),
      sources: [],
      blameless: true,
    }),
  );
  // Redacted first, since half of a credential is not recognised.
  const clean: WorkOutcome = JSON.parse(redactedJson(outcome, job.secrets));
  handOver(
    services.folder,
    OUTCOME_FILE,
    JSON.stringify({ ...clean, result: mendResult(agent, clean.result) }, null, 2),
  );
  const ending = redact(`${agent.name}: ${outcome.ending}. ${outcome.detail}`, job.secrets);
  if (outcome.ending !== 'completed' && outcome.ending !== 'declined') throw new UserError(ending);
  job.say(ending);
}
