import { listCited } from '../log/citations.ts';
import type { History } from '../log/history.ts';
import { findLast, ofKind } from '../log/history.ts';
import type { DecisionRecord } from '../log/record.ts';
import { is } from '../log/record.ts';
import { proposerRuns } from '../thread/state/runs.ts';
import { foldThread } from '../thread/state/thread-state.ts';
import type { Revert } from './reverts.ts';

/** What became of the agents' proposals, by folder, and what that record would let merge unattended. */

export const FATES = ['unchanged', 'mended', 'closed', 'reverted'] as const;
type Fate = (typeof FATES)[number];

export type FolderTrust = { folder: string } & Record<Fate, number>;

export interface Trust {
  folders: FolderTrust[];
  /** For `autonomy.auto_merge_paths`. */
  supported_paths: string[];
}

export const EARNED = { merges: 10, share: 0.9 };

/** The top folder, or the one below it where a repository keeps several projects. `.` is for the files at the root. */
export function folderOf(path: string): string {
  return /^(?:(?:packages|apps|crates|services|libs|modules)\/)?[^/]+(?=\/)/.exec(path)?.[0] ?? '.';
}

/** What became of one proposal. `records` are those of that proposal, up to its end. */
function findFate(records: History, reverts: readonly Revert[]): Fate {
  const merged = findLast(records, 'merge_gate/merged');
  if (!merged) return 'closed';
  if (reverts.some(({ pr }) => pr === merged.pr)) return 'reverted';
  const opened = records.find((record) => is(record, 'publish/opened'));
  const wasCorrected = proposerRuns(foldThread(records)).some(
    ({ seq, detail }) => seq > (opened?.seq ?? 0) && detail.assignment.request.cause === 'person',
  );
  const wasPushedTo =
    !!findLast(records, 'publish/adopted') ||
    !ofKind(records, 'publish').some(({ subject }) => subject.head_sha === merged.subject.head_sha);
  return wasCorrected || wasPushedTo ? 'mended' : 'unchanged';
}

function* endedProposals(records: History): Generator<{ records: History; paths: string[] }> {
  const open = new Map<number, DecisionRecord[]>();
  const accepted = new Map<string, DecisionRecord<'publish/accepted'>>();
  for (const record of records) {
    if (is(record, 'publish/accepted')) accepted.set(record.detail.branch, record);
    if (record.issue === null) continue;
    const thread = open.get(record.issue) ?? [];
    open.set(record.issue, thread);
    thread.push(record);
    if (!is(record, 'close')) continue;
    open.delete(record.issue);
    const change = accepted.get(record.detail.branch ?? '');
    if (change && !change.detail.reverts) yield { records: thread, paths: listCited(change, 'path') };
  }
}

export function measureTrust(records: History, reverts: readonly Revert[]): Trust {
  const byFolder = new Map<string, FolderTrust>();
  for (const proposal of endedProposals(records)) {
    const fate = findFate(proposal.records, reverts);
    for (const folder of new Set(proposal.paths.map(folderOf))) {
      const counts = byFolder.get(folder) ?? { folder, unchanged: 0, mended: 0, closed: 0, reverted: 0 };
      byFolder.set(folder, { ...counts, [fate]: counts[fate] + 1 });
    }
  }
  const folders = [...byFolder.values()].sort((one, other) => one.folder.localeCompare(other.folder));
  const isEarned = ({ unchanged, mended, closed, reverted }: FolderTrust): boolean =>
    reverted === 0 && unchanged >= EARNED.merges && unchanged >= EARNED.share * (unchanged + mended + closed);
  // Never suggest the root, since no pattern covers its files without all that is below it.
  const earned = folders.filter((counts) => counts.folder !== '.' && isEarned(counts));
  return { folders, supported_paths: earned.map(({ folder }) => `${folder.replace(/[*?[\]{}()!]/g, '[$&]')}/**`) };
}
