import { join } from 'node:path';
import { type Installation, loadInstallation, UserError } from '@open-autonomy/core';
import { findReverts, type History, type LogIndex, listSome, type Revert, shortSha } from '@open-autonomy/gates';
import { gitLogStore, gitRepository } from '@open-autonomy/git';
import { type Archive, COMMITS_SEARCHED, logAnchors, openArchive, readIndex, readPauses } from '@open-autonomy/runtime';
import { withSource } from './source.ts';

export interface AuditFlags {
  dir: string;
  repo?: string | undefined;
  json?: boolean;
}

/** A repository's whole decision log, and what is needed to judge it. */
export interface Trail {
  name: string;
  index: LogIndex;
  /** Whether repository variables could be read. They can override the policy. */
  knowsVariables: boolean;
  readFile(path: string): Promise<string | undefined>;
  installation(): Promise<Installation>;
  archive: Archive;
  reverts(records: History): Promise<Revert[]>;
  /** Reads the pauses from the labels, since a person's are in no record. Undefined where only the log can tell. */
  pauses(): Promise<string[] | undefined>;
  /** Says so if the log was rewritten. */
  rewrites(): Promise<string[]>;
}

export function withTrail<T>({ repo, dir }: AuditFlags, use: (trail: Trail) => Promise<T>): Promise<T> {
  return withSource(repo, dir, async ({ name, remote, defaultBranch, variables, tracker, scratch }) => {
    const repository = gitRepository({ remote, folder: join(scratch, 'repository') });
    const log = gitLogStore({ remote, folder: join(scratch, 'log') });
    const tip = await repository.tip(defaultBranch);
    if (!tip) throw new UserError(`${name} has no commit on \`${defaultBranch}\` yet.`);
    const snapshot = await log.snapshot();
    const [index, archive] = await Promise.all([readIndex(snapshot), openArchive(log, snapshot)]);
    const readFile: Trail['readFile'] = (path) => repository.readFile(tip, path);
    // Ignore a broken policy, since the log can be read without it.
    const base = (await loadInstallation(readFile, variables).catch(() => undefined))?.policy.merge.base_branch;
    const landed = (base && (await repository.tip(base))) || tip;
    return use({
      name,
      archive,
      index,
      knowsVariables: variables !== undefined,
      readFile,
      installation: () => loadInstallation(readFile, variables),
      reverts: async (records) => findReverts(records, await repository.recentCommits(landed, COMMITS_SEARCHED)),
      pauses: async () => tracker && readPauses(tracker, index),
      async rewrites() {
        const { orphans } = await logAnchors(repository, log, landed, variables ?? {});
        const rewritten = `The log was rewritten: it lacks what it held at the merges ${listSome(orphans.map(({ sha }) => shortSha(sha)))}.`;
        return orphans.length > 0 ? [rewritten] : [];
      },
    });
  });
}

/** The present, but never before the newest record, which carries the host's time. */
export function timeAfter(records: History): string {
  return new Date(Math.max(Date.now(), Date.parse(records.at(-1)?.created_at ?? '') || 0)).toISOString();
}
