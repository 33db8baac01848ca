import type { Variables } from '@open-autonomy/core';
import type { Budgets, GoalSteps } from '@open-autonomy/runtime';
import type { Backend } from '../ports.ts';
import type { Worker } from '../runs/job-process.ts';

/** A step of a run, named as the job that does the same on GitHub Actions. */
export interface StepEvent {
  run: string;
  /** An agent's name, `checks` or `control`. */
  of: string;
  step: 'admit' | 'work' | 'apply' | 'verify' | 'report' | 'control';
}

export interface SchedulerSettings {
  backend: Backend;
  /** The `PUBLIC_AGENT_*` settings, and the surfaces' addresses. */
  variables: Variables;
  /** Values that must never be written down. */
  secrets: string[];
  /** The secrets that runs are given. */
  handedValues: string[];
  /** The maintainer's working tree, which no run may see. */
  clone: string;
  worker: Worker;
  goals: GoalSteps;
  budgetsFor(runId: string, locateFolder: (runId: string) => string): Budgets;
  /** Where a person reads an item, if it has an address. */
  urlOf(item: number): string | undefined;
  /** One line for the maintainer. It may hold anybody's text. */
  say(line: string): void;
  /** Set by the goal loop, which measures the default branch itself. */
  leavesGoals?: boolean | undefined;
  /** The clock of the cron triggers. */
  now?: (() => Date) | undefined;
  /** Wraps each step, to time it or to hold it back. */
  aroundStep?: (<T>(event: StepEvent, step: () => Promise<T>) => Promise<T>) | undefined;
}
