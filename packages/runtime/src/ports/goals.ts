import type { Job } from '../job/job.ts';
import type { JobOutcome } from '../steps/apply.ts';
import type { CheckServices } from '../steps/checks.ts';

/** What the goals of a repository add to the steps. */
export interface GoalSteps {
  /** Reads the goals before any of the proposal's code has run. What it gives says why the change may not land. */
  prepareCheck(services: CheckServices, item: number, sha: string): Promise<() => Promise<string | undefined>>;
  requestMeasurement(job: Job): Promise<void>;
  measureDefaultBranch(services: CheckServices, sha: string): Promise<void>;
  reportMeasurement(job: Job, commit: string, folder: string, verifyJob: JobOutcome): Promise<void>;
}
