import type { Policy } from '@open-autonomy/core';
import type { Proof } from '@open-autonomy/gates';
import type { Workspace } from './repository.ts';
import type { CommandOutcome, Shell } from './sandbox.ts';

/** One command of the checks, with all that it printed. Times are those of the wall clock, as a file's are. */
export interface CommandRun extends CommandOutcome {
  command: string;
  startedAt: number;
  endedAt: number;
}

export interface Proving {
  policy: Policy;
  base: string;
  head: string;
  workspace: Pick<Workspace, 'folder' | 'fetch' | 'listFiles' | 'compare' | 'layOut'>;
  shell: Shell;
  env: Record<string, string>;
  secrets: string[];
  signal: AbortSignal;
  /** By `performance.now()`: when the job must be done with it. */
  deadline: number;
  say(line: string): void;
}

/** Call it before untrusted code has run. Call what it gives once the head has passed, with the runs in which it did. */
export type Prover = (proving: Proving) => Promise<(runs: readonly CommandRun[]) => Promise<Proof>>;
