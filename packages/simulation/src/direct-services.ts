/** The decision log and the list of branches, read and written where the simulator keeps them. */

import { describeError, LOG_BRANCH } from '@open-autonomy/core';
import type { DirectGit } from '@open-autonomy/github-simulator';
import { HostError, type LogSnapshot, type LogStore, type StepServices } from '@open-autonomy/runtime';

function directLog(git: DirectGit): LogStore {
  const snapshotAt = (head: string | undefined): LogSnapshot => ({
    head,
    readFile: async (name) => head && git.readFile(head, name),
    readFolders: async (folders) =>
      new Map(head ? (await Promise.all(folders.map((folder) => git.readFolder(head, folder)))).flat() : []),
  });
  return {
    snapshot: async () => snapshotAt(git.branches().get(LOG_BRANCH)),
    async commit({ head: parent }, files, message) {
      const head = await git.commit({ branch: LOG_BRANCH, parent, files, message }).catch((error: unknown) => {
        throw new HostError('refused', `Could not write to the branch ${LOG_BRANCH}: ${describeError(error)}`);
      });
      return head === undefined ? undefined : snapshotAt(head);
    },
  };
}

export function withDirectGit(services: StepServices, git: DirectGit): StepServices {
  return {
    ...services,
    log: { ...services.log, ...directLog(git) },
    repository: {
      ...services.repository,
      tip: async (branch) => git.branches().get(branch),
      branches: async (prefix) =>
        [...git.branches()].filter(([name]) => name.startsWith(prefix)).map(([name, sha]) => ({ name, sha })),
    },
  };
}
