import { join } from 'node:path';
import { type Installation, loadInstallation, UserError } from '@open-autonomy/core';
import type { Revert } from '@open-autonomy/gates';
import { findReverts, findTampering, type History, type LogIndex, listSome, shortSha } from '@open-autonomy/gates';
import {
  COMMITS_SEARCHED,
  gitLogStore,
  gitRepository,
  logAnchors,
  readAllRecords,
  readIndex,
} from '@open-autonomy/runtime';
import { withSource } from './source.ts';

export interface AuditFlags {
  dir: string;
  repo?: string | undefined;
  json?: boolean;
}

/** A repository's whole decision log, and what is needed to judge it. */
export interface Trail {
  name: string;
  records: History;
  index: LogIndex;
  /** Never before the newest record, which carries the host's time. */
  now: string;
  /** Whether repository variables could be read. They can override the policy. */
  knowsVariables: boolean;
  readFile(path: string): Promise<string | undefined>;
  installation(): Promise<Installation>;
  reverts(): Promise<Revert[]>;
  /** Signs that the log was edited or rewritten. */
  tampering(): Promise<string[]>;
}

export function withTrail<T>({ repo, dir }: AuditFlags, use: (trail: Trail) => Promise<T>): Promise<T> {
  return withSource(repo, dir, async ({ name, remote, defaultBranch, variables, scratch }) => {
    const repository = gitRepository({ remote, folder: join(scratch, 'repository') });
    const log = gitLogStore({ remote, folder: join(scratch, 'log') });
    const tip = await repository.tip(defaultBranch);
    if (!tip) throw new UserError(`${name} has no commit on \`${defaultBranch}\` yet.`);
    const snapshot = await log.snapshot();
    const [records, index] = [await readAllRecords(snapshot), await readIndex(snapshot)];
    const readFile: Trail['readFile'] = (path) => repository.readFile(tip, path);
    return use({
      name,
      records,
      index,
      now: new Date(Math.max(Date.now(), Date.parse(records.at(-1)?.created_at ?? '') || 0)).toISOString(),
      knowsVariables: variables !== undefined,
      readFile,
      installation: () => loadInstallation(readFile, variables),
      reverts: async () => findReverts(records, await repository.recentCommits(tip, COMMITS_SEARCHED)),
      async tampering() {
        const { orphans } = await logAnchors(repository, log, tip, variables ?? {});
        const rewritten = `The log was rewritten: it lacks what it held at the merges ${listSome(orphans.map(({ sha }) => shortSha(sha)))}.`;
        return [...(orphans.length > 0 ? [rewritten] : []), ...findTampering(records, index.seq)];
      },
    });
  });
}
