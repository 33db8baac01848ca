/** A decision log and a code host in memory, shared by the jobs of one test. */

import { SELF, thread } from '../../gates/test/thread.ts';
import { startJob } from '../src/job/job.ts';
import { readAllRecords, readIndex } from '../src/log/layout.ts';
import { HostError } from '../src/ports/code-host.ts';

export const outage = () => new HostError('unavailable', 'The host is down.');
export const refusal = () => new HostError('refused', 'The host says no.');

export const note = (reason, ...effects) => ({ kind: 'notice/informed', issue: 1, reason, effects });

function memoryLog() {
  const versions = [new Map()];
  const snapshotAt = (version) => ({
    head: version === 0 ? undefined : String(version),
    readFile: async (name) => versions[version].get(name),
    readFolders: async (folders) =>
      new Map([...versions[version]].filter(([path]) => folders.some((folder) => path.startsWith(`${folder}/`)))),
  });
  return {
    versions,
    snapshot: async () => snapshotAt(versions.length - 1),
    async commit(parent, files) {
      if (Number(parent.head ?? 0) !== versions.length - 1) return undefined;
      return snapshotAt(versions.push(new Map([...versions.at(-1), ...files])) - 1);
    },
  };
}

/** A repository with one open issue. */
export function repository() {
  const { facts, pass } = thread();
  const { version, profile, policy, maintainers, proxy, wording, item, timeline } = facts;
  const log = memoryLog();
  const filed = [];
  const calls = [];
  /** By the name of a write: what it throws, and whether it is carried out all the same. */
  const failing = new Map();
  const writing =
    (name, write) =>
    async (...given) => {
      calls.push(name);
      const failure = failing.get(name);
      if (failure && !failure.lands) throw failure.error;
      const result = write(...given);
      if (failure) throw failure.error;
      return result;
    };
  const host = {
    self: SELF,
    defaultBranch: 'main',
    wording,
    now: async () => facts.now,
    item: async (number) => structuredClone([item, ...filed].find((one) => one.number === number)),
    items: async ({ state, label, creator }) =>
      structuredClone([item, ...filed])
        .filter((one) => state === 'all' || one.state === state)
        .filter((one) => (!label || one.labels.includes(label)) && (!creator || one.author.login === creator)),
    timeline: async () => structuredClone(timeline),
    access: async (login) => (login === 'owner' ? 'admin' : 'none'),
    comment: writing('comment', (number, body) => {
      const id = String(timeline.comments.length + 1);
      timeline.comments.push({ id, item: number, author: SELF, body, createdAt: facts.now, updatedAt: facts.now });
      return { ...timeline.comments.at(-1) };
    }),
    addLabels: writing('addLabels', (_, labels) => item.labels.push(...labels)),
    removeLabel: writing('removeLabel', (_, label) => {
      item.labels = item.labels.filter((other) => other !== label);
    }),
    createIssue: writing('createIssue', (issue) => {
      const number = filed.length + 2;
      filed.push({ ...item, ...issue, number, author: SELF, createdAt: facts.now });
      return number;
    }),
    write: writing('write', () => {}),
  };
  let runs = 0;

  return {
    log,
    item,
    timeline,
    filed,
    calls,
    failing,
    passMinutes: pass,
    now: () => facts.now,
    records: async () => readAllRecords(await log.snapshot()),
    index: async () => readIndex(await log.snapshot()),
    /** A job of a new run. */
    job(role = 'control', services = {}) {
      runs += 1;
      const usual = {
        installation: { version, profile, policy, maintainers, proxy },
        host,
        log,
        jobs: { linkTo: (run) => `run ${run}`, startChecks: writing('startChecks', () => {}) },
        run: { id: String(runs), attempt: 1 },
        secrets: [],
        say() {},
        async sleep() {},
      };
      return startJob({ ...usual, ...services }, role, role);
    },
  };
}
