import type { Commit } from '../facts.ts';
import { listCited } from '../log/citations.ts';
import type { History } from '../log/history.ts';
import { ofKind, toLanded } from '../log/history.ts';
import type { Landed } from '../log/kinds.ts';
import { oneLine, shortSha } from '../text/format.ts';

/** A merge of ours that was taken back, by code or by a person. */
export interface Revert {
  item: number;
  pr: number;
  /** The commit that took it back. */
  sha: string;
  by: string;
}

/** What `git revert` writes, and what GitHub's button leaves in a squash or a merge commit. */
function takesBack({ message }: Commit, { sha, pr }: Landed): boolean {
  const named = [...message.matchAll(/\breverts commit ([0-9a-f]{7,40})\b/gi)].some(([, id = '']) =>
    sha.startsWith(id),
  );
  return (
    named ||
    new RegExp(
      `^Revert ".*\\(#${pr}\\)"|^Reverts [\\w.-]+/[\\w.-]+#${pr}\\b|^Merge pull request .*/revert-${pr}-`,
      'm',
    ).test(message)
  );
}

/** `commits` are those of the default branch. */
export function findReverts(records: History, commits: readonly Commit[]): Revert[] {
  const ours = new Map(
    ofKind(records, 'revert/landed').map((record) => [record.detail.sha, listCited(record, 'revert')[0]]),
  );
  const candidates = commits.filter(({ message }) => /revert/i.test(message));
  return records.flatMap((record): Revert[] => {
    const landed = toLanded(record);
    if (!landed) return [];
    const { item, pr } = landed;
    const own = ours.get(landed.sha);
    const theirs = own ? undefined : candidates.findLast((commit) => takesBack(commit, landed));
    if (own) return [{ item, pr, sha: own, by: 'open-autonomy' }];
    return theirs ? [{ item, pr, sha: theirs.sha, by: theirs.author.name }] : [];
  });
}

export function describeRevert({ pr, sha, by }: Revert): string {
  return `#${pr} was reverted in ${shortSha(sha)}, by ${oneLine(by, 100)}.`;
}

/** The merges that are not themselves our reverts. */
export function listMergedChanges(records: History): History {
  const reverts = new Set(ofKind(records, 'revert/landed').flatMap((record) => listCited(record, 'revert')));
  return ofKind(records, 'merge_gate/merged').filter(({ detail }) => !reverts.has(detail.merge_sha ?? ''));
}
