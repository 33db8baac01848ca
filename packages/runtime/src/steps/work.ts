import { mkdirSync } from 'node:fs';
import { type Agent, describeError, UserError } from '@open-autonomy/core';
import { findPause, mendResult, redact, redactedJson, textDigest } from '@open-autonomy/gates';
import { describeBudget } from '../job/budget.ts';
import { type Job, startJob } from '../job/job.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';
import { beginPass } from '../log/transaction.ts';
import { isRateLimit } from '../ports/code-host.ts';
import { SetupError } from '../ports/sandbox.ts';
import { handOver, NOT_STARTED, OUTCOME_FILE, type WorkOutcome } from '../results/handover.ts';
import type { WorkServices } from '../services.ts';
import { type Admitted, agentNamed } from './admit.ts';
import { runSession } from './agent-session.ts';
import type { RunContext } from './run-context.ts';

/** What has happened since the admission that rules the run out. */
async function objection({ pass, run, situation }: RunContext): Promise<string | undefined> {
  const pause = situation ? findPause(situation) : (await observeWorld(pass)).repoPause;
  const edited = run.proposal && situation && textDigest(situation) !== run.text;
  return pause ?? (edited ? `#${run.item} was edited after the run was admitted.` : undefined);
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

  // A ticket works once, so it is used up before anything slow.
  const budget = describeBudget(job.installation, agent, run);
  const access = run.metered ? await job.budgets.redeem(ticket ?? '', budget, run.run) : undefined;
  if (access) job.secrets.push(access.token);
  const model = access && { ...budget.model, ...access };
  const context = { pass, agent, run, situation: await observeIfAny(pass, run.item), model };
  const why = await objection(context);
  return why ? declined(why) : runSession(services, context);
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
      // A run that the limit on requests kept from starting is repeated once that lifts, however often it happens.
      ending: error instanceof SetupError ? 'misconfigured' : isRateLimit(error) ? 'declined' : 'crashed',
      detail: describeError(error),
      sources: [],
      blameless: true,
    }),
  );
  outcome.spend = await job.budgets.report?.();
  // Redact before anything is cut short, since half of a credential is not recognised.
  const clean: WorkOutcome = JSON.parse(redactedJson(outcome, job.secrets));
  handOver(
    services.folder,
    OUTCOME_FILE,
    JSON.stringify({ ...clean, result: mendResult(agent, clean.result) }, null, 2),
  );
  const ending = redact(`${agent.name}: ${outcome.ending}. ${outcome.detail}`, job.secrets);
  if (!['completed', ...NOT_STARTED].includes(outcome.ending)) throw new UserError(ending);
  job.say(ending);
}
