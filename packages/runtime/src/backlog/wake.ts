import type { DecisionRecord, Item } from '@open-autonomy/gates';
import { changedIssues, FINDING_MARKER, findIdleTriager, is, triageRequest } from '@open-autonomy/gates';
import { observeWorld } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';

/** Starts the triager if any open issue that `matters` has changed since it was looked at. */
export async function wakeTriager(pass: Pass, matters: (issue: Item) => boolean = () => true): Promise<void> {
  const world = await observeWorld(pass);
  const triager = findIdleTriager(world);
  const changed = triager ? changedIssues(world, await pass.job.host.items({ state: 'open' })) : [];
  if (triager && changed.some(({ item }) => matters(item)))
    await pass.record([triageRequest(world, triager, 'Issues wait for triage.')]);
}

/** Our own writes start no workflow, so what they mean for the backlog is dealt with here. */
export async function followOwnWrites(pass: Pass): Promise<void> {
  const world = await observeWorld(pass);
  const triager = findIdleTriager(world);
  const isWork = (record: DecisionRecord): boolean =>
    is(record, 'plan/created') && (record.detail.finding ?? FINDING_MARKER).startsWith(FINDING_MARKER);
  const filed = pass.records.find(
    (record) => isWork(record) || (is(record, 'control/cleared') && record.detail.retriage),
  );
  if (triager && filed) await pass.record([triageRequest(world, triager, `#${filed.issue} needs triage.`)]);
}
