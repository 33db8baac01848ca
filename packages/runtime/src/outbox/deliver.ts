/** Takes recorded writes on, performs them, and records how that went. */
import { describeError } from '@open-autonomy/core';
import {
  abandonedDrafts,
  askOnThread,
  type Draft,
  dropWrites,
  findPause,
  isCritical,
  isHopeless,
  mayClaim,
  type OutboxEntry,
  performedDrafts,
  type Receipt,
  waitsOutPause,
} from '@open-autonomy/gates';
import { despiteFaults, type Job, noteFault } from '../job/job.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import { keepIfPossible } from '../results/change.ts';
import { type Keyed, perform } from './perform.ts';

type Outcome = { write: Keyed } & ({ receipt: Receipt } | { error: HostError });

export interface Delivered {
  entry: OutboxEntry;
  outcomes: Outcome[];
}

async function isPaused(pass: Pass, { item }: OutboxEntry): Promise<boolean> {
  const situation = await observeIfAny(pass, item);
  return !!(situation ? findPause(situation) : (await observeWorld(pass)).repoPause);
}

/** Takes on the entries that no job is seeing to, among those that `isWanted`. */
export async function claim(pass: Pass, isWanted: (entry: OutboxEntry) => boolean): Promise<void> {
  for (const entry of pass.index.outbox.filter(isWanted)) {
    const now = await pass.now();
    if (!mayClaim(pass.index, entry, now)) continue;
    const isFree = !waitsOutPause(entry) || (await despiteFaults(pass.job, () => isPaused(pass, entry))) === false;
    // Count no further try for a job that is waiting an outage out, or it would use up the tries that the outage is
    // allowed.
    const isRepeat = entry.run === pass.job.run.id && pass.job.role !== 'control' && entry.tries > 1;
    if (isFree) Object.assign(entry, { owner: pass.job.id, since: now, tries: entry.tries + (isRepeat ? 0 : 1) });
  }
}

/** One refused write does not keep the others from being made, unless they build on it. */
export async function deliver(job: Job, entry: OutboxEntry): Promise<Delivered> {
  const outcomes: Outcome[] = [];
  for (const write of entry.effects) {
    try {
      outcomes.push({ write, receipt: await perform(job, entry, write) });
    } catch (thrown) {
      noteFault(job, thrown, `The effect \`${write.type}\`${entry.item === null ? '' : ` on #${entry.item}`} failed. `);
      const error = thrown instanceof HostError ? thrown : new HostError('refused', describeError(thrown));
      outcomes.push({ write, error });

      // The commit is only in this job so far, and a later try needs it.
      if (write.type === 'push') await keepIfPossible(job, write.sha);
      if (isCritical(write)) break;
    }
  }
  return { entry, outcomes };
}

/** What to record for a write's outcome. Undefined when the write is to be tried again. */
async function draftsFor(pass: Pass, entry: OutboxEntry, outcome: Outcome): Promise<Draft[] | undefined> {
  const { write } = outcome;
  if ('receipt' in outcome) {
    const question = write.type === 'create_issue' ? write.question : undefined;
    const asked = question && (await observeIfAny(pass, outcome.receipt.number ?? null));
    return asked ? askOnThread(asked, question) : performedDrafts(pass.index, entry, write, outcome.receipt);
  }
  if (!isHopeless(entry, write, outcome.error.kind)) return undefined;
  const [world, situation] = [await observeWorld(pass), await observeIfAny(pass, entry.item)];
  return abandonedDrafts({
    world,
    situation,
    entry,
    write,
    why: outcome.error.message,
    link: pass.job.jobs.linkTo(entry.run),
    kept: write.type === 'push' ? await keepIfPossible(pass.job, write.sha) : undefined,
  });
}

/** Strikes off what is done or given up, and frees the rest for a later job. */
export async function settle(pass: Pass, { entry, outcomes }: Delivered): Promise<void> {
  const { index, job } = pass;
  for (const outcome of outcomes) {
    const { key } = outcome.write;
    // Another job has settled it, or a newer write has overtaken it.
    if (!index.outbox.some(({ effects }) => effects.some((write) => write.key === key))) continue;
    const drafts = await despiteFaults(job, () => draftsFor(pass, entry, outcome));
    if (!drafts) continue;
    const takesRestAlong = 'error' in outcome && isCritical(outcome.write);
    dropWrites(
      index,
      (write) => write.key === key || (takesRestAlong && entry.effects.some((other) => other.key === write.key)),
    );
    await pass.record(drafts);
  }
  const left = index.outbox.find(({ id, owner }) => id === entry.id && owner === job.id);
  if (left) left.owner = null;
}
