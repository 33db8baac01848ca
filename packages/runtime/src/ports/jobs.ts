import type { Runner } from '@open-autonomy/core';

/** Starts the substrate's jobs. Throws `HostError`. */
export interface Jobs {
  readonly runner: Runner;
  startChecks(item: number, sha: string): Promise<void>;
  /**
   * Starts a control pass over one item, or a sweep over all. A pass that `follows` goes on waiting for the item's
   * workflows, and such a sweep first waits for the host's limit on requests to lift.
   */
  wakeControl(item: number | undefined, follows?: boolean): Promise<void>;
  /** Sees to it that a run whose agent has ended still gets its result applied. False if there is none to apply. */
  resume(runId: string): Promise<boolean>;
  /** Where a person finds a run's logs and files. */
  linkTo(runId: string): string;
}

/** How the job before ended, as the substrate saw it. */
export type JobOutcome = 'success' | 'failure' | 'cancelled';
