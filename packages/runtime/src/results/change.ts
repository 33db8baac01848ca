/** Brings the change that a proposer left into the repository, and keeps it when it is not published. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Agent, UserError } from '@open-autonomy/core';
import {
  type ActiveRun,
  type AgentResult,
  allLabels,
  type Change,
  isTheirs,
  keptWorkDraft,
  listSome,
  proposalTitle,
  publishRefusal,
  type Situation,
} from '@open-autonomy/gates';
import { commitInfo, signed } from '../job/commits.ts';
import type { Job } from '../job/job.ts';
import type { Pass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import type { StartingPoint } from '../ports/repository.ts';
import { PATCH_FILE, type WorkOutcome } from './handover.ts';

/** What a run's work job left in `folder`. */
export interface WorkOutput {
  agent: Agent;
  run: Pick<ActiveRun, 'run' | 'item' | 'base' | 'proposal' | 'startedAt'>;
  outcome: WorkOutcome;
  folder: string;
}

export function toStartingPoint({ proposal, base }: Pick<ActiveRun, 'proposal' | 'base'>): StartingPoint {
  return { start: proposal?.start ?? base, merge: proposal?.merge ? base : undefined, kept: proposal?.kept };
}

export function startsAtBase(run: ActiveRun): boolean {
  const { start, merge, kept } = toStartingPoint(run);
  return start === run.base && !merge && !kept;
}

async function imported(
  job: Job,
  { run, folder }: WorkOutput,
  situation: Situation | undefined,
  title: string,
): Promise<(Change & { conflicted?: string[] }) | undefined> {
  if (!run.proposal) return undefined;
  try {
    const commit = await job.repository.importChange(
      folder,
      toStartingPoint(run),
      commitInfo(job, title, run.startedAt),
    );
    if (!commit) return undefined;
    // On somebody else's pull request, count only the agent's own edits. After a merge of the base they cannot be told
    // from the author's.
    const isOthers = run.proposal.onlySuggests || (situation && isTheirs(situation) && !run.proposal.merge);
    const from = isOthers ? run.proposal.start : run.base;
    return {
      ...commit,
      changes: await job.repository.changes(from, commit.sha),
      diff: await job.repository.diff(from, commit.sha),
    };
  } catch (error) {
    if (error instanceof UserError) return { fault: error.message };
    throw error;
  }
}

/**
 * Whether a change may be kept in the repository. What an agent may not publish does not enter under another ref
 * either.
 */
function mayEnter(
  job: Job,
  { agent, run }: WorkOutput,
  situation: Situation | undefined,
  change: Change,
): change is Exclude<Change, { fault: string }> {
  return (
    !('fault' in change) &&
    !run.proposal?.onlySuggests &&
    !publishRefusal(job.installation, agent, situation ? allLabels(situation) : [], change.changes)
  );
}

/** The change as it would be published. */
export async function toChange(
  job: Job,
  left: WorkOutput,
  situation: Situation | undefined,
  result: AgentResult,
): Promise<Change | undefined> {
  const change = await imported(job, left, situation, proposalTitle(situation, result));
  if (change?.conflicted?.length) return { fault: `${listSome(change.conflicted)} still has conflict markers.` };
  return change && mayEnter(job, left, situation, change) ? { ...change, sha: await signed(job, change.sha) } : change;
}

/** Gives the commit once it is safe in the repository. The run's patch remains either way. */
export async function keepIfPossible({ repository, say }: Job, sha: string): Promise<string | undefined> {
  try {
    await repository.keep(sha);
    return sha;
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    say(error.message);
    return undefined;
  }
}

export async function keepWork(
  pass: Pass,
  left: WorkOutput,
  situation: Situation | undefined,
  why: string,
): Promise<void> {
  const { job } = pass;
  const { agent, run, outcome, folder } = left;
  const change = await imported(job, left, situation, `Unpublished work of ${agent.name}`);
  const isWork = change && !('fault' in change);
  if (!isWork && !(run.proposal && existsSync(join(folder, PATCH_FILE)))) return;
  const commit = change && mayEnter(job, left, situation, change) ? await keepIfPossible(job, change.sha) : undefined;
  const item = situation?.item.number ?? null;
  await pass.record([
    keptWorkDraft({
      item,
      agent: agent.name,
      why,
      link: job.jobs.linkTo(run.run.id),
      commit,
      omitted: outcome.omitted,
    }),
  ]);
}
