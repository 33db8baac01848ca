import { readVariable, type Variables } from '@open-autonomy/core';
import { LOG_TRAILER } from '@open-autonomy/gates';
import type { AuditableLog } from '../ports/log-store.ts';
import type { Repository } from '../ports/repository.ts';

/** A commit of the default branch, and the head of the log that its trailer names. */
export interface Anchor {
  sha: string;
  head: string;
}

/** Names the newest commit whose anchor a maintainer has agreed to do without. */
export const LOG_ACCEPTED_VARIABLE = 'AUTONOMY_LOG_ACCEPTED';

export const COMMITS_SEARCHED = 10_000;
const TRAILER = new RegExp(`^${LOG_TRAILER}: ([0-9a-f]{40})\\s*$`, 'gm');

/**
 * The anchors of recent commits and the orphans among them, both newest first. An orphan names a head that the log no
 * longer holds, so the log was rewritten.
 */
export async function logAnchors(
  repository: Repository,
  log: AuditableLog,
  tip: string,
  variables: Variables,
): Promise<{ anchors: Anchor[]; orphans: Anchor[] }> {
  const commits = await repository.recentCommits(tip, COMMITS_SEARCHED);
  const accepted = readVariable(variables, LOG_ACCEPTED_VARIABLE)?.toLowerCase() ?? '';
  const end = accepted.length < 7 ? -1 : commits.findIndex(({ sha }) => sha.startsWith(accepted));
  const anchors = commits.slice(0, end < 0 ? undefined : end).flatMap(({ sha, message }) => {
    // Take the last trailer, since ours comes after any text that a model wrote.
    const head = [...message.matchAll(TRAILER)].at(-1)?.[1];
    return head ? [{ sha, head }] : [];
  });
  const absent = new Set(anchors.length > 0 ? await log.absent(anchors.map(({ head }) => head)) : []);
  return { anchors, orphans: anchors.filter(({ head }) => absent.has(head)) };
}
