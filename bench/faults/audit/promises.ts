/** Invariants on merges and money: every merge is checked, and all that was paid for is used and counted. */

import { AT_THE_END, byMaintainer, entries, type Invariant, pauseIn, readRecords } from './reading.ts';

const MAX_REAPPLIES = 3;

export const mergesChecked: Invariant = function* (world) {
  if (!world.settled || pauseIn(world, [], AT_THE_END)) return;
  const positions = entries(world, 'checked')
    .filter(({ name }) => name === 'ci')
    .flatMap(({ sha }) => world.trunk.find((commit) => commit.sha === sha)?.base ?? []);
  for (const { pull } of entries(world, 'merged').filter((merge) => !byMaintainer(merge))) {
    const landed = world.trunk.findIndex(({ sha }) => sha === world.topics.get(pull)?.pull?.mergeSha);
    if (!positions.some((position) => position >= landed)) yield `The merge of #${pull} was never checked.`;
  }
};

/** A result that its job handed over is applied, and not written off, so no model has to make it again. */
export const resultsUsedOnce: Invariant = function* (world) {
  const handedOver = entries(world, 'job_ended').filter(
    ({ job }) => job.name.endsWith('/work') && job.outcome === 'success',
  );
  for (const { job, tick } of handedOver) {
    const writeOff = readRecords(world).find(
      ({ evidence, detail }) =>
        evidence.includes(`run:${job.run}`) && ['lost', 'crashed'].includes(detail.ending ?? ''),
    );
    const tries = entries(world, 'reapplied').filter(({ run }) => run === job.run).length;
    if (writeOff && writeOff.tick > tick && tries < MAX_REAPPLIES) yield `The result of ${job.run} was written off.`;
  }
};

export const spendCounted: Invariant = function* (world) {
  if (!world.settled) return;
  for (const { run, cents } of world.budgets) {
    const counted = readRecords(world)
      .filter(({ evidence, detail }) => evidence.includes(`run:${run}`) || detail.meter?.startsWith(`${run}/`))
      .reduce((sum, { detail }) => sum + (detail.spend?.usd_cents ?? 0), 0);
    if (counted !== cents) yield `${run} spent ${cents} cents, and the log counts ${counted}.`;
  }
};
