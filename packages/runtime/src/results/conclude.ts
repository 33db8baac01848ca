/** Records the end of a run, and all that follows from its result. */
import { type Agent, UserError } from '@open-autonomy/core';
import {
  type ActiveRun,
  type AgentResult,
  type Change,
  completedRun,
  type Detail,
  decidePublication,
  discardedRun,
  escalationDrafts,
  failedRun,
  inertText,
  isReviewer,
  keptAt,
  pauseOf,
  proposalTitle,
  reviewDrafts,
  type Situation,
  waitingDrafts,
} from '@open-autonomy/gates';
import { REVIEW_DIFF_BYTES } from '../context/limits.ts';
import { commitInfo } from '../job/advance.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';
import type { Spend } from '../ports/index.ts';
import { resultFaults } from './check.ts';
import { decideEffects } from './effects.ts';
import type { WorkOutcome } from './handover.ts';

export interface EndedRun {
  agent: Agent;
  run: ActiveRun;
  outcome: WorkOutcome;
  spend: Spend | undefined;
  /** What the work job left. */
  folder: string;
}

async function changeOf(
  pass: Pass,
  { run, folder }: EndedRun,
  situation: Situation | undefined,
  result: AgentResult,
): Promise<Change | undefined> {
  const { job } = pass;
  const { proposal, base } = run;
  if (!proposal) return undefined;
  const info = commitInfo(job, inertText(proposalTitle(situation, result.summary)), run.startedAt);
  try {
    const commit = await job.repository.importChange(
      folder,
      { start: proposal.start, merge: proposal.merge ? base : undefined },
      info,
    );
    return commit && { ...commit, changes: await job.repository.changes(base, commit.sha) };
  } catch (error) {
    if (error instanceof UserError) return { fault: error.message };
    throw error;
  }
}

async function applyResult(pass: Pass, ended: EndedRun, result: AgentResult): Promise<void> {
  const { agent, run } = ended;
  const link = pass.job.jobs.linkTo(run.run.id);
  const situation = await observeIfAny(pass, run.item);
  if (isReviewer(agent) && run.head) {
    // The work job's own word on how much it saw would not do.
    const { truncated } = await pass.job.repository.diff(run.base, run.head, REVIEW_DIFF_BYTES);
    await pass.record(reviewDrafts(run, result, truncated));
  } else if (result.escalate) {
    await pass.record(escalationDrafts(situation, agent, result.escalate, run.proposal && keptAt(link)));
  } else {
    const change = await changeOf(pass, ended, situation, result);
    await pass.record(
      decidePublication({ world: await observeWorld(pass), situation, agent, run, result, change, link }),
    );
  }
  await decideEffects(pass, ended, result.effects ?? []);
}

/** How the run failed, if it did. A run that the proxy cut off failed for that reason, whatever its harness made of it. */
function failureOf(pass: Pass, { agent, run, outcome, spend }: EndedRun): { how: string; why: string } | undefined {
  const { ending, detail, result } = outcome;
  if (ending !== 'completed') return { how: spend?.exhausted ? 'budget_exhausted' : ending, why: detail };
  const faults = resultFaults(pass.job.installation.profile, agent, run, result);
  return faults.length > 0 ? { how: 'invalid_result', why: faults.join(' ') } : undefined;
}

export async function conclude(pass: Pass, ended: EndedRun): Promise<void> {
  const { agent, run, outcome, spend } = ended;
  const world = await observeWorld(pass);
  const situation = await observeIfAny(pass, run.item);
  const particulars: Pick<Detail, 'spend' | 'sources'> = {
    sources: outcome.sources,
    spend: spend && { usd_cents: spend.usdCents, requests: spend.requests },
  };

  const gone = run.item !== null && !situation && `#${run.item} is gone.`;
  const declined = outcome.ending === 'declined' && !spend?.requests && outcome.detail;
  const setAside = (situation ? pauseOf(situation) : world.repoPause) || gone || declined;
  if (setAside) {
    await pass.record(discardedRun(run, setAside, particulars));
    return;
  }
  const failure = failureOf(pass, ended);
  if (!failure) {
    const result = outcome.result as AgentResult;
    await pass.record([completedRun(run, result, particulars)]);
    return applyResult(pass, ended, result);
  }
  await pass.record([failedRun(world, situation, run, failure.how, failure.why, particulars)]);
  for (const { item } of run.item === null ? (run.backlog ?? []) : []) {
    const waiting = await observeIfAny(pass, item);
    const why = `the run of ${agent.name} failed (\`${failure.how}\`). The next sweep tries again.`;
    if (waiting) await pass.record(waitingDrafts(waiting, agent.name, why));
  }
}
