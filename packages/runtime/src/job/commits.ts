import { paragraphs, signOff } from '@open-autonomy/gates';
import { HostError } from '../ports/code-host.ts';
import type { CommitInfo } from '../ports/repository.ts';
import type { Job } from './job.ts';

export function commitInfo({ installation }: Job, subject: string, date: string): CommitInfo {
  return { message: paragraphs(subject, signOff(installation).join('\n')), author: installation.committer, date };
}

/**
 * The same commit with the host's signature, where it gives one. This puts its content on the host, so the gates must
 * have allowed that. Where a rule needs the signature, the host refuses the plain commit later and says so.
 */
export async function signed({ host, repository, say, signed: copies }: Job, sha: string): Promise<string> {
  if (!host.signCommit) return sha;
  try {
    const [commit] = await repository.recentCommits(sha, 1);
    if (!commit) return sha;
    const content = JSON.stringify([commit.tree, commit.parents, commit.message]);
    const known = copies.get(content);
    if (known) return known;
    await repository.keep(sha);
    const copy = await host.signCommit(commit);
    await repository.readTree(copy);
    await repository.release(sha);
    copies.set(content, copy);
    return copy;
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    say(`The commit stays unsigned. ${error.message}`);
    return sha;
  }
}
