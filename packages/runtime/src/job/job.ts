import { describeError, UserError } from '@open-autonomy/core';
import type { DecisionRecord, JobRole } from '@open-autonomy/gates';
import { listThreadItems } from '@open-autonomy/gates';
import type { LogView } from '../log/view.ts';
import { HostError, isOutage, Outage } from '../ports/code-host.ts';
import type { Services } from '../services.ts';
import { type CachedHost, cachedHost } from './cached-host.ts';

/** One job's services, and what it has learned so far. */
export interface Job extends Services {
  /** Unique among all jobs. It marks the writes that this one has taken on. */
  id: string;
  /** Such as `developer/admit`. */
  name: string;
  role: JobRole;
  host: CachedHost;
  /** The log as this job last saw it. */
  view: LogView | undefined;
  written: DecisionRecord[];
  /** The signed copy of each commit, so that a decision which is taken again does not ask for another. */
  signed: Map<string, string>;
  /** What each item's status comment should lead with. */
  notes: Map<number, string>;
  /** What went wrong without ending the job. It fails at its end, naming these. */
  faults: Set<string>;
  /** Whether all the `faults` are outages, which may pass by themselves. */
  metOutage?: boolean;
  /** The first fault that no code expects. The job ends by throwing it, so that its stack is seen. */
  bug?: unknown;
}

export function startJob(services: Services, role: JobRole, name: string): Job {
  const { run, host } = services;
  const id = `${run.id}-${run.attempt}-${name}`;
  const job: Job = {
    ...services,
    id,
    name,
    role,
    host: cachedHost(host, (number) => (job.view ? listThreadItems(job.view.index, number) : [number])),
    view: undefined,
    written: [],
    notes: new Map(),
    faults: new Set(),
    signed: new Map(),
  };
  return job;
}

/** Forgets all that the job has read, since others may have acted meanwhile. */
export function lookAgain(job: Job): void {
  job.view = undefined;
  job.host.forget();
}

export function noteFault(job: Job, error: unknown, introduction = ''): void {
  job.faults.add(introduction + describeError(error));
  job.metOutage = (job.metOutage ?? true) && isOutage(error);
  if (!(error instanceof HostError || error instanceof UserError)) job.bug ??= error;
}

/** Lets the rest of the job go on when this part fails. */
export async function despiteFaults<T>(job: Job, part: () => Promise<T>): Promise<T | undefined> {
  try {
    return await part();
  } catch (error) {
    noteFault(job, error);
    return undefined;
  }
}

export function endJob({ faults, bug, metOutage }: Job): void {
  if (bug) throw bug;
  if (faults.size > 0) throw new (metOutage ? Outage : UserError)([...faults].join('\n'));
}
