import type { CheckJob, Policy } from '@open-autonomy/core';
import type { Proof } from '@open-autonomy/gates';
import type { Workspace } from './repository.ts';
import type { CommandOutcome, Sandbox } from './sandbox.ts';

export interface Failure {
  name: string;
  message: string;
}

/** What a run of a test command says, test by test. */
export interface TestReport {
  /** Skipped tests do not count. */
  ran: number;
  /** Those that ran, as far as the runner names them. */
  names: string[];
  /** The tests that loaded, ran and failed. */
  failures: Failure[];
  /** Whether a file of tests could not be loaded or built. */
  isBroken: boolean;
}

/** One command of the checks, with all that it printed. Times are those of the wall clock, as a file's are. */
export interface CommandRun extends CommandOutcome {
  command: string;
  startedAt: number;
  endedAt: number;
  report?: TestReport | undefined;
}

/** A job that passed, with the runs of its commands. */
export interface JobRun {
  job: CheckJob;
  runs: CommandRun[];
}

export interface Proving {
  policy: Policy;
  base: string;
  head: string;
  workspace: Pick<Workspace, 'folder' | 'fetch' | 'listFiles' | 'compare' | 'layOut' | 'switchTo'>;
  sandbox: Pick<Sandbox, 'shell' | 'useServices'>;
  env: Record<string, string>;
  secrets: string[];
  signal: AbortSignal;
  /** When the job must be done with the proof, by `performance.now()`. */
  deadline: number;
  say(line: string): void;
}

/** Whether the checks notice broken code. `why` is a sentence for the maintainer. */
export interface GateTrial {
  canFail: boolean;
  why: string;
}

/** Call a `prepare` before untrusted code has run. Call what it gives once the head has passed. */
export interface Prover {
  readReport(folder: string, run: CommandRun): TestReport | undefined;
  /** Whether a command failed because a test loaded, ran and failed. */
  isFailingTest(run: CommandRun): boolean;
  prepareProof(proving: Proving): Promise<(passed: readonly JobRun[]) => Promise<Proof>>;
  prepareGateTrial(proving: Omit<Proving, 'base'>): Promise<(passed: readonly JobRun[]) => Promise<GateTrial>>;
}
