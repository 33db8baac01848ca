import { describeError } from '@open-autonomy/core';
import {
  type Comment,
  codeBlock,
  DEFAULT_BRANCH_ITEM,
  hasDependencies,
  is,
  mayWrite,
  paragraphs,
  parseCommand,
  redact,
  servePull,
  triageOnEvent,
  unservedPulls,
  withMarker,
} from '@open-autonomy/gates';
import { wakeTriager } from '../backlog/wake.ts';
import { obeyCommands } from '../control/commands.ts';
import { obeyOverlookedCommands, sweep } from '../control/sweep.ts';
import { baseTip, defaultTip } from '../job/base-branch.ts';
import { tendConflicts } from '../job/base-moves.ts';
import { setsChecks } from '../job/default-branch.ts';
import { drive } from '../job/drive.ts';
import { followDefaultBranch, followWorkflows } from '../job/follow-workflows.ts';
import { despiteFaults, endJob, type Job, startJob } from '../job/job.ts';
import { observeIfAny, threadNumber } from '../job/observe.ts';
import { readOthersChecks } from '../job/own-ci.ts';
import type { Pass } from '../log/transaction.ts';
import type { CodeHost } from '../ports/code-host.ts';
import type { StepServices } from '../ports/goals.ts';

/** What a control job was started for. An event only says where to look. */
export type Occasion =
  | { comment: Comment }
  | { item: number; follows?: boolean }
  | { commit: string; isPush?: boolean }
  | { branch: string }
  | 'sweep';

/** Answers a maintainer's command that could not even be recorded, as under a broken policy. */
export async function apologise(host: CodeHost, { author, body, item }: Comment, error: unknown): Promise<void> {
  if (!parseCommand(body) || author.bot || !mayWrite(await host.access(author.login))) return;
  const cause = codeBlock(redact(describeError(error)).slice(0, 10_000));
  const text = paragraphs(
    'This command could not be carried out.',
    cause,
    'If the cause is removed within a day, it is carried out after all.',
  );
  await host.comment(item, withMarker('fault', text));
}

/** All that an event on an item may have brought about, besides a command. */
async function lookAt(pass: Pass, item: number): Promise<number[]> {
  const situation = await observeIfAny(pass, await threadNumber(pass, item));
  if (!situation) return [item];
  const { pull, repoPause } = situation;
  await pass.record(triageOnEvent(situation));
  const isNewHead = pull?.state === 'open' && !repoPause && unservedPulls(situation, [pull]).length > 0;
  if (isNewHead) await pass.record(servePull(situation, pull));
  return [situation.item.number];
}

/** A check has ended on a commit, or a person has pushed it to the default branch. */
async function lookAtCommit(pass: Pass, commit: string): Promise<number[]> {
  const merges = (pass.index.defaultBranch.watched ?? []).filter(({ sha, before }) => [sha, before].includes(commit));
  const isOfBranch = merges.length > 0 || commit === (await baseTip(pass.job));
  const reverted = isOfBranch ? (await readOthersChecks(pass, merges)).threads : [];
  const proposals = Object.values(pass.index.proposals);
  const heads = new Map(
    (proposals.length > 0 ? await pass.job.host.openPulls() : []).map((pull) => [pull.number, pull.headSha]),
  );
  // Include a pull request that is no longer open, since the host may have merged it on this very check.
  const touched = proposals.flatMap(({ item, pr }) =>
    item !== null && pr !== null && (heads.get(pr) ?? commit) === commit ? [item] : [],
  );
  return [...reverted, ...touched];
}

async function serveItem(
  job: Job,
  occasion: Extract<Occasion, { item: number } | { comment: Comment }>,
): Promise<void> {
  const [item, comment] = 'comment' in occasion ? [occasion.comment.item, occasion.comment] : [occasion.item];
  try {
    const hasObeyed = await obeyCommands(job, item, comment);
    const rests = hasObeyed ? [] : await drive(job, { decide: (pass) => lookAt(pass, item), adopts: () => true });
    for (const [thread, rest] of rests)
      if ('follows' in occasion && occasion.follows && thread === item) await followWorkflows(job, thread, rest);
  } catch (error) {
    if (comment && job.written.length === 0) await apologise(job.host, comment, error).catch(() => undefined);
    throw error;
  }
}

/** Obeys commands, starts what an event calls for, posts the review's status, and merges. */
export async function control(services: StepServices, occasion: Occasion): Promise<void> {
  if (occasion !== 'sweep' && 'branch' in occasion) {
    const [pull] = await services.host.openPulls(occasion);
    return pull && control(services, { item: pull.number });
  }
  const job = startJob(services, 'control', 'control');
  if (occasion === 'sweep') await sweep(job, services.goals);
  else if ('commit' in occasion) {
    // Obey overlooked commands after a push that changes the policy, which may have been broken until now.
    if (occasion.isPush && (await setsChecks(job, await defaultTip(job))))
      await despiteFaults(job, () => obeyOverlookedCommands(job));
    await drive(job, { decide: (pass) => lookAtCommit(pass, occasion.commit), adopts: () => true });
  } else if (!('item' in occasion) || occasion.item !== DEFAULT_BRANCH_ITEM) await serveItem(job, occasion);
  else if (occasion.follows) await followDefaultBranch(job);
  const isPush = occasion !== 'sweep' && 'commit' in occasion && occasion.isPush;
  if (isPush || job.written.some((record) => is(record, 'merge_gate/merged')))
    await despiteFaults(job, () => tendConflicts(job));
  const item = occasion !== 'sweep' && 'item' in occasion && occasion.item;
  const isClosed = item && (await job.host.item(item))?.state === 'closed';
  // An issue that waited for the one that has closed may now go on.
  if (isClosed || job.written.some((record) => is(record, 'close/closed')))
    await despiteFaults(job, () => drive(job, { decide: (pass) => wakeTriager(pass, hasDependencies).then(() => []) }));
  endJob(job);
}
