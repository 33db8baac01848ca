import type { CheckServices } from '../checks/check-services.ts';
import type { Job } from '../job/job.ts';
import type { Services } from '../services.ts';
import type { JobOutcome } from './jobs.ts';

/** What the goals of a repository add to the steps. */
export interface GoalSteps {
  /** Reads the goals before any of the proposal's code has run. What it gives says why the change may not land. */
  prepareCheck(services: CheckServices, item: number, sha: string): Promise<() => Promise<string | undefined>>;
  requestMeasurement(job: Job): Promise<void>;
  measureDefaultBranch(services: CheckServices, sha: string): Promise<void>;
  reportMeasurement(job: Job, commit: string, folder: string, verifyJob: JobOutcome): Promise<void>;
}

/** What a substrate gives to a step. */
export interface StepServices extends Services {
  goals: GoalSteps;
}
