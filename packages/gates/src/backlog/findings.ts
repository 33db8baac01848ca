import { pendingWrites } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { reaches, resolveLevel } from '../shared/levels.ts';
import type { World } from '../situation.ts';
import type { Write } from '../writes/write.ts';

/** What code finds wrong becomes one issue, which is updated and not repeated, and closed when the cause has gone. */

export const FINDING_MARKER = 'found:';

export interface FoundWork {
  marker: string;
  title: string;
  body: string;
  labels: string[];
  /** Exempts the finding from the day's limit, because other work waits for it. */
  isUrgent?: boolean;
}

export function isBeingFiled({ index }: World, marker: string): boolean {
  return pendingWrites(index).some((write) => write.type === 'create_issue' && write.marker === marker);
}

export function findingWrites(world: World, { marker, title, body, labels, isUrgent }: FoundWork): Write[] {
  const item = world.index.findings[marker];
  if (item !== undefined) return [{ type: 'edit_issue', item, body, marker }];
  const { day, count } = world.index.findingsFiled;
  const hasRoom = (world.now.startsWith(day) ? count : 0) < world.policy.autonomy.max_findings_per_day;
  const mayFile =
    (hasRoom || isUrgent) &&
    !world.repoPause &&
    reaches(resolveLevel(world.policy, []), 'pm-comment') &&
    !isBeingFiled(world, marker);
  return mayFile ? [{ type: 'create_issue', title, body, labels, marker }] : [];
}

export function closeFinding({ index }: World, marker: string, reason: string): Draft[] {
  const item = index.findings[marker];
  if (item === undefined) return [];
  const effects: Write[] = [
    { type: 'comment', item, body: reason },
    { type: 'close', item, reason: 'completed' },
  ];
  return [{ kind: 'plan/met', issue: item, reason, detail: { finding: marker }, effects }];
}
