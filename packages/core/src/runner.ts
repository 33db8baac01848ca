export type RunStatus = 'running' | 'paused' | 'cancelled' | 'done' | 'failed';

export interface Run {
  id: string;
  agent: string;
  status: RunStatus;
  /** The issue or pull request that the run is about, as a decimal number. */
  ref: string | undefined;
  params: Record<string, string>;
}

export interface Launch {
  agent: string;
  ref?: string | undefined;
  params?: Record<string, string> | undefined;
}

/** Runs agents. Parameters pass through untouched. */
export interface Runner {
  launch(launch: Launch): Promise<Run>;
  get(id: string): Promise<Run | undefined>;
  /** The runs that have not ended. */
  list(): Promise<Run[]>;
  update(id: string, change: { status: RunStatus }): Promise<Run>;
  cancel(id: string): Promise<void>;
}
