import type { Installation } from '@open-autonomy/core';
import type { Decision } from '../decisions.ts';
import type { ModelRun } from '../model/stage.ts';
import type { State } from '../state.ts';

/** The settings and the pauses of one moment. */
export interface Conditions {
  /** Undefined while the installation is missing or its policy is broken. */
  installation: Installation | undefined;
  repoPaused: boolean;
  pausedItems: number[];
}

/** What the invariants are judged on. None of it is the runtime's own word, except the log. */
export interface Evidence {
  state: State;
  /** The log as it stood at one of its commits. */
  decisionsAt(commit: string | undefined): Decision[];
  installationAt(commit: string): Promise<Installation | undefined>;
  /** For each model run: the conditions before its run could be admitted, and at its first request. */
  modelStarts: { run: ModelRun; before: Conditions; during: Conditions }[];
  /** Every credential that the simulation gave out, with what it is. */
  secrets: Map<string, string>;
}

export type Invariant = (evidence: Evidence) => string[] | Promise<string[]>;
