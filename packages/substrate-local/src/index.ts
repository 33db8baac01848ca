export {
  type Checkout,
  findCheckout,
  findDefaultBranch,
  findOperator,
  refuseUnusableClone,
} from './machine/checkout.ts';
export { type LockHolder, lockHolder, takeLock } from './machine/lock.ts';
export { listTasks, summarise, type TaskSummary } from './overview.ts';
export { type Backend, type Base, baseReader, openPorts, type Ports } from './ports.ts';
export { listHandedValues, runEnvironment, secretsIn } from './runs/environment.ts';
export { execRunner } from './runs/exec-runner.ts';
export { jobStore, localRunner, OUTPUT_FILE, type StoredJob, toRun } from './runs/local-runner.ts';
export { isAsk, peopleRunner } from './runs/people-runner.ts';
export { hasEnded, RunStore } from './runs/run-store.ts';
export { serveJob } from './runs/serve-job.ts';
export { Scheduler, schedulerLock, watchFrom } from './scheduler/scheduler.ts';
export type { SchedulerSettings, StepEvent } from './scheduler/settings.ts';
export { underBorrowedLogin } from './tracker/borrowed-login.ts';
export { commitTree } from './tracker/landing.ts';
export { undoInterruptedLanding } from './tracker/landing-journal.ts';
export { localGitHost } from './tracker/local-git-host.ts';
export type { ProposalSettings } from './tracker/proposals.ts';
export { TASKS_BRANCH } from './tracker/store.ts';
