import { findReverts, type History } from '@open-autonomy/gates';
import { baseTip, COMMITS_SEARCHED } from '@open-autonomy/runtime';
import type { Shown } from './frame.ts';

/** Finds the reverts of the merges in these records, whether code or a person made them. */
export async function readReverts({ connection }: Shown, records: History): Promise<ReturnType<typeof findReverts>> {
  if (!records.some(({ decision }) => decision === 'merged')) return [];
  const { repository, host, base } = connection;
  const tip = await baseTip({ repository, host, installation: (await base()).installation });
  return findReverts(records, await repository.recentCommits(tip, COMMITS_SEARCHED));
}
