/** What runs the agents in a scenario. The code host is the simulator in every case. */
import type { Substrate as Target } from '@open-autonomy/core';
import type { Hosting } from './stage/hosting.ts';
import type { Person } from './stage/person.ts';
import type { ArtifactFile, Budget, Job, Run } from './state.ts';

/** Jobs are named `workflow/job`, such as `reviewer/work`. A run's id is the one in its prompts and records. */
export interface JobObserver {
  /** Before the run's first job. A substrate that fixes the variables at this moment passes them. */
  runStarted(run: string, variables?: Record<string, string>): void;
  jobEnded(name: string, job: Job): void;
  logged(name: string, line: string): void;
}

export interface Surroundings {
  hosting: Hosting;
  /** An empty folder of the substrate's own. */
  folder: string;
  /** The providers' keys and addresses and the scenario's `proxy`, by the names of the proxy's settings. */
  proxyEnv: Record<string, string>;
  observer: JobObserver;
}

export interface Limit {
  /** Return once a job of this name has ended, and start no further one. */
  until?: string | undefined;
  /** Return at once, and leave the jobs that are running to go on. */
  signal?: AbortSignal | undefined;
  /** Do not wait for the running job of this run, whose model is being held. */
  except?: string | undefined;
}

export interface Dispatch {
  /** Without `.yml`. */
  workflow: string;
  ref?: string | undefined;
  inputs: Record<string, string>;
}

/** No job starts except during `settle`. A method throws `Refused` for what a real system would refuse. */
export interface RunningSubstrate {
  proxyUrl: string;
  /** Credentials that it made, with what each is. None of them may be published. */
  secrets: Map<string, string>;
  /** Runs jobs until none is left, or until the limit. */
  settle(limit: Limit): Promise<void>;
  schedule(workflow: string): Promise<void>;
  dispatch(by: Person, dispatch: Dispatch): Promise<void>;
  rerun(by: Person, workflow: string): Promise<void>;
  cancelRun(by: Person, workflow: string): Promise<void>;
  /** Every `workflow/job` that a scenario may name, or undefined to accept any. */
  jobNames(): string[] | undefined;
  activity(): Promise<{ runs: Run[]; budgets: Budget[]; artifactFiles: ArtifactFile[] }>;
  stop(): Promise<void>;
}

export interface Substrate {
  /** What the profile is compiled for. */
  target: Target;
  start(surroundings: Surroundings): Promise<RunningSubstrate>;
}
