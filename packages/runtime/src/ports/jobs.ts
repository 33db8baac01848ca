import type { Runner } from '@open-autonomy/core';

/** Starts the substrate's jobs. Throws `HostError`. */
export interface Jobs {
  readonly runner: Runner;
  startChecks(item: number, sha: string): Promise<void>;
  /** Starts a control pass over one item, or a sweep over all. */
  wakeControl(item: number | undefined): Promise<void>;
  /** Where a person finds a run's logs and files. */
  linkTo(runId: string): string;
}
