import type { Installation } from '@open-autonomy/core';
import { type Draft, foldRecord, type LogIndex, seal } from '@open-autonomy/gates';
import { HostError } from '../ports/code-host.ts';
import type { LogStore } from '../ports/log-store.ts';
import { retrying } from '../retrying.ts';
import { INDEX_FILE, recordFile } from './layout.ts';
import { openLogView } from './view.ts';

/** Records a person's own decision from outside any job. It is for records that have no effects. */
export async function appendRecords(
  store: LogStore,
  { version, profile }: Installation,
  actor: string,
  decide: (index: LogIndex) => Draft[],
): Promise<void> {
  await retrying(async () => {
    const { snapshot, index } = await openLogView(store);
    const stamp = {
      runId: `person-${Date.now()}`,
      actor,
      now: new Date().toISOString(),
      version,
      profile: profile.name,
      secrets: [],
    };
    const records = decide(index).map((draft) => {
      const record = seal(draft, { ...stamp, seq: index.seq + 1 });
      foldRecord(index, record);
      return record;
    });
    const files = new Map([...records.map(recordFile), [INDEX_FILE, `${JSON.stringify(index)}\n`]]);
    if (
      records.length > 0 &&
      !(await store.commit(snapshot, files, `${records[0]?.stage}: ${records[0]?.decision} [skip ci]`))
    )
      throw new HostError('unavailable', 'Jobs keep writing to the decision log. Try again.');
  }, 5);
}
