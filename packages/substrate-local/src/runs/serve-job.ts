/** Inside a run's process. It holds no token: all that it reads, it asks of the scheduler. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Installation, messageOf } from '@open-autonomy/core';
import type { Actor } from '@open-autonomy/gates';
import {
  type Admitted,
  type CodeHost,
  gitWorkspace,
  type Harness,
  type LogStore,
  type Shell,
  verify,
  type WorkServices,
  work,
} from '@open-autonomy/runtime';
import { Caller, type Offer, offerOf, type Reply } from './channel.ts';
import type { Job } from './local-runner.ts';

const HOST_READS = [
  'now',
  'item',
  'items',
  'timeline',
  'pull',
  'openPulls',
  'lineComments',

  'access',
  'checks',
] as const;

/** What the scheduler tells a run's process. */
export interface Order {
  id: string;
  job: Job;
  admission: Admitted | undefined;
  ticket: string | undefined;
  installation: Installation;
  self: Actor;
  defaultBranch: string;
  /** The repository on this machine that its checkout comes from. */
  source: string;
  checkout: string;
  folder: string;
}

export interface Lender extends Pick<WorkServices, 'host' | 'repository' | 'log' | 'budgets'> {
  order(): Promise<Order>;
  /** Brings commits into `source`. */
  fetch(commits: string[]): Promise<void>;
}

/** Reads only, and the one ticket. */
export function offerToRun(lender: Lender): Offer {
  const { host, repository, log, budgets } = lender;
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
    ...offerOf('run', lender, ['order', 'fetch']),
    ...offerOf('host', host, HOST_READS),
    ...offerOf('repository', repository, ['tip', 'readFile', 'changes', 'diff', 'treeOf', 'recentCommits']),
    ...offerOf('log', reading, ['head', 'readFile', 'readFolders']),
    ...offerOf('budgets', budgets, ['redeem']),
  ]);
}

function servicesOf(caller: Caller, order: Order): Omit<WorkServices, 'harness' | 'shell' | 'signal'> {
  const { id, installation, self, defaultBranch, source, checkout, folder } = order;
  const workspace = gitWorkspace({ remote: { url: source }, folder: checkout });
  // The runtime copies the host, which would leave nothing of a proxy.
  const remote = caller.port<CodeHost>('host');
  const host = {
    ...Object.fromEntries(HOST_READS.map((name) => [name, remote[name]])),
    self,
    defaultBranch,
  } as CodeHost;
  return {
    installation,
    host,
    repository: caller.port('repository'),
    budgets: caller.port('budgets'),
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
      async open(from) {
        await caller.call('run.fetch', [from.start, from.merge ?? [], from.kept ?? []].flat());
        return workspace.open(from);
      },
      async showCopy(commit, path) {
        await caller.call('run.fetch', [commit]);
        return workspace.showCopy(commit, path);
      },
    },
    run: { id, attempt: 1 },
    secrets: [],
    env: { ...(process.env as Record<string, string>), CI: 'true' },
    folder,
    notify: async () => [],
    say: console.log,
    sleep,
  };
}

/** Does the one job that the scheduler has for this process, and exits. */
export async function serveJob(tools: { harness: Harness; shell: Shell }): Promise<never> {
  const halt = new AbortController();
  const caller = new Caller((call) => process.send?.(call, () => {}));
  process.on('message', (reply: Reply) => caller.receive(reply));
  process.on('SIGTERM', () => halt.abort());
  // Nobody is left to pay for the work or to apply it. The harness ends what it started when we exit.
  process.on('disconnect', () => process.exit(1));
  try {
    const order = await caller.call<Order>('run.order');
    const { job, admission, ticket } = order;
    const services = { ...servicesOf(caller, order), ...tools, signal: halt.signal };
    if (job.kind === 'checks') await verify(services, job.item, job.sha);
    else if (admission) await work(services, job.agent, admission, ticket);
    process.exit(0);
  } catch (error) {
    console.error(messageOf(error));
    process.exit(1);
  }
}
