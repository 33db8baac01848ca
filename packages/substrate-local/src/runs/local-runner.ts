/** The scheduler's queue. Any process may add to it or ask for a change, and the scheduler does the rest. */
import type { Run, Runner, RunStatus } from '@open-autonomy/core';
import type { Actor } from '@open-autonomy/gates';
import { type Admitted, HostError, type JobOutcome, type ProcessRef, type Trigger } from '@open-autonomy/runtime';
import { hasEnded, RunStore, type StoredRun } from './run-store.ts';

/** In a run's folder: what its process printed. */
export const OUTPUT_FILE = 'output.log';

export interface AgentJob {
  kind: 'agent';
  agent: string;
  item?: number | undefined;
  params: Record<string, string>;
  /** What started it, and who. */
  start: Pick<Trigger, 'kind' | 'actor' | 'event'>;
}

export interface ChecksJob {
  kind: 'checks';
  item: number;
  sha: string;
}

export type Job = AgentJob | ChecksJob;

/** Saved before each step, so that a later scheduler can finish the run. */
export interface Progress {
  step: 'admit' | 'work' | 'apply';
  since: string;
  admission?: Admitted | undefined;
  process?: ProcessRef;
  /** The folder of its checkout. */
  scratch?: string;
  outcome?: JobOutcome;
}

export type JobStore = RunStore<Job, Progress>;
export type StoredJob = StoredRun<Job, Progress>;

export function jobStore(stateDir: string): JobStore {
  return new RunStore(stateDir);
}

export function toRun({ id, request, wish, end }: StoredJob): Run {
  const [agent, params] = request.kind === 'agent' ? [request.agent, request.params] : ['checks', { sha: request.sha }];
  return {
    id,
    agent,
    params,
    ref: request.item ? String(request.item) : undefined,
    status: end?.status ?? wish ?? 'running',
  };
}

/** Its launches are `actor`'s. `changed` is called after each write. */
export function localRunner(store: JobStore, actor: Actor, changed: () => void = () => {}): Runner {
  const get = async (id: string): Promise<Run | undefined> => {
    const stored = store.get(id);
    return stored && toRun(stored);
  };

  async function update(id: string, { status }: { status: RunStatus }): Promise<Run> {
    const run = await get(id);
    if (!run) throw new HostError('refused', `There is no run ${id}.`);
    if (hasEnded(run.status)) return run;
    if (status === 'done' || status === 'failed') {
      throw new HostError('refused', `Only its own result makes a run ${status}. It can be paused or cancelled.`);
    }
    store.setWish(id, status);
    changed();
    return { ...run, status };
  }

  return {
    async launch({ agent, ref, params = {} }) {
      if (ref !== undefined && !/^[1-9]\d*$/.test(ref)) {
        throw new HostError('refused', `"${ref}" is not the number of a task or a proposal.`);
      }
      const item = ref === undefined ? undefined : Number(ref);
      const id = store.add({ kind: 'agent', agent, item, params, start: { kind: 'dispatch', actor } });
      changed();
      return { id, agent, ref, params, status: 'running' };
    },
    get,
    list: async () =>
      store
        .active()
        .filter(({ request }) => request.kind === 'agent')
        .map(toRun)
        .filter(({ status }) => !hasEnded(status)),
    update,
    async cancel(id) {
      if (store.get(id)) await update(id, { status: 'cancelled' });
    },
  };
}
