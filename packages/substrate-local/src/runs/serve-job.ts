/** Inside a run's process. It holds no token: all that it reads, it asks of the scheduler. */

import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, type Installation } from '@open-autonomy/core';
import { type Actor, redact, type Wording } from '@open-autonomy/gates';
import { gitWorkspace } from '@open-autonomy/git';
import {
  type Admitted,
  type Budgets,
  type CodeHost,
  type LogStore,
  type OpenSandbox,
  type Outside,
  type Prover,
  type StartingPoint,
  type StepServices,
  verify,
  type WorkServices,
  work,
} from '@open-autonomy/runtime';
import { Caller, type Offer, offerMethods, type Reply } from './channel.ts';
import type { Job } from './local-runner.ts';

const HOST_READS = [
  'now',
  'item',
  'items',
  'search',
  'timeline',
  'pull',
  'openPulls',
  'lineComments',
  'images',

  'access',
  'checks',
  'rules',
] as const;

export const SAVING_MS = 10_000;

/** What the scheduler tells a run's process. */
export interface RunOrder {
  id: string;
  job: Job;
  admission: Admitted | undefined;
  ticket: string | undefined;
  installation: Installation;
  /** Values in its environment that must not be written down. */
  secrets: string[];
  /** What the sandbox's servers need, which run in this process. No command gets it. */
  outside: Outside;
  self: Actor;
  defaultBranch: string;
  wording: Wording;
  /** The repository on this machine that its checkout comes from. */
  source: string;
  checkout: string;
  folder: string;
}

export interface RunSources extends Pick<WorkServices, 'host' | 'repository' | 'log' | 'budgets'> {
  order(): Promise<RunOrder>;
  /** Brings commits into `source`. */
  fetch(commits: string[]): Promise<void>;
}

/** What a run may ask of the scheduler: reads, and the use of its one ticket. */
export function offerToRun(sources: RunSources): Offer {
  const { host, repository, log, budgets } = sources;
  const snapshots = new Map<string | undefined, Awaited<ReturnType<LogStore['snapshot']>>>();
  const reading = {
    async head() {
      const snapshot = await log.snapshot();
      snapshots.set(snapshot.head, snapshot);
      return snapshot.head;
    },
    readFile: (head: string | undefined, name: string) => snapshots.get(head)?.readFile(name),
    readFolders: (head: string | undefined, folders: string[]) => snapshots.get(head)?.readFolders(folders),
  };
  return new Map([
    ...offerMethods('run', sources, ['order', 'fetch']),
    ...offerMethods('host', host, HOST_READS),
    ...offerMethods('repository', repository, [
      'tip',
      'readFile',
      'changes',
      'diff',
      'readTree',
      'recentCommits',
      'mergeBase',
    ]),
    ...offerMethods('log', reading, ['head', 'readFile', 'readFolders']),
    ...offerMethods('budgets', budgets, ['redeem']),
  ]);
}

function buildServices(
  caller: Caller,
  order: RunOrder,
): Omit<WorkServices, 'harness' | 'openSandbox' | 'loadProver' | 'signal'> {
  const { id, installation, self, defaultBranch, wording, source, checkout, folder } = order;
  const workspace = gitWorkspace({ remote: { url: source }, folder: checkout });
  const bringToSource = ({ start, merge, kept }: StartingPoint): Promise<void> =>
    caller.call('run.fetch', [start, merge ?? [], kept ?? []].flat());
  // Build the host as a plain object. The runtime copies it, and a copy of a `Proxy` would have no methods.
  const remote = caller.port<CodeHost>('host');
  const host = {
    ...Object.fromEntries(HOST_READS.map((name) => [name, remote[name]])),
    self,
    defaultBranch,
    wording,
  } as CodeHost;
  return {
    installation,
    host,
    repository: caller.port('repository'),
    budgets: caller.port<Budgets>('budgets', { report: undefined }),
    jobs: caller.port('jobs'),
    log: caller.port<LogStore>('log', {
      async snapshot() {
        const head = await caller.call<string | undefined>('log.head');
        return {
          head,
          readFile: (name) => caller.call('log.readFile', head, name),
          readFolders: (folders) => caller.call('log.readFolders', head, folders),
        };
      },
    }),
    workspace: {
      ...workspace,
      fetch: (from) => bringToSource(from).then(() => workspace.fetch(from)),
      open: (from) => bringToSource(from).then(() => workspace.open(from)),
      complete: (base) => caller.call('run.fetch', [base]).then(() => workspace.complete(base)),
      async showCopy(commit, path) {
        await caller.call('run.fetch', [commit]);
        return workspace.showCopy(commit, path);
      },
    },
    run: { id, attempt: 1 },
    secrets: [...order.secrets],
    env: { ...(process.env as Record<string, string>), CI: 'true' },
    folder,
    notify: async () => [],
    say: (line) => console.log(redact(line, order.secrets)),
    sleep,
  };
}

/** Does the one job that the scheduler has for this process, and exits. */
export async function serveJob(
  tools: Pick<WorkServices & StepServices, 'harness' | 'openSandbox' | 'goals'> & { loadProver(): Promise<Prover> },
): Promise<never> {
  const halt = new AbortController();
  const caller = new Caller((call) => process.send?.(call, () => {}));
  process.on('message', (reply: Reply) => caller.receive(reply));
  process.on('SIGTERM', () => halt.abort());
  // The scheduler was killed. What was paid for is saved for the next one.
  process.on('disconnect', () => {
    halt.abort();
    setTimeout(() => process.exit(1), SAVING_MS).unref();
  });
  let secrets: string[] = [];
  try {
    const order = await caller.call<RunOrder>('run.order');
    secrets = order.secrets;
    const { job, admission, ticket } = order;
    const openSandbox: OpenSandbox = (settings, env) => tools.openSandbox(settings, env, order.outside);
    const services = { ...buildServices(caller, order), ...tools, openSandbox, signal: halt.signal };
    if (job.kind === 'checks') await verify({ ...services, prover: await services.loadProver() }, job.item, job.sha);
    else if (admission) await work(services, job.agent, admission, ticket);
    process.exit(0);
  } catch (error) {
    console.error(redact(describeError(error), secrets));
    process.exit(1);
  }
}
