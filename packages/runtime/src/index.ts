export type { CheckServices } from './checks/check-services.ts';
export { listSetup, runCommand, runSetup, startLimit } from './checks/run-commands.ts';
export { startTrials, tryTwice } from './checks/trials.ts';
export { describeGate, tryGate } from './checks/try-gate.ts';
export { readGeneralNotes } from './context/guidance.ts';
export { lookupTools } from './context/lookups.ts';
export { memorySections } from './context/memory.ts';
export { quoted, section } from './context/section.ts';
export { listSharedSkills, readSkills, skillSections, skillTools } from './context/skills.ts';
export { baseTip, findBaseBranch } from './job/base-branch.ts';
export { drive } from './job/drive.ts';
export { endJob, type Job, lookAgain, startJob } from './job/job.ts';
export { observeWorld, readPauses } from './job/observe.ts';
export { lookAtThread, type ThreadLook } from './job/onlooker.ts';
export { readSteering, type SteeringSources } from './job/steering.ts';
export { COMMITS_SEARCHED, LOG_ACCEPTED_VARIABLE, logAnchors } from './log/anchors.ts';
export { appendRecords } from './log/append.ts';
export { type Archive, openArchive } from './log/archive.ts';
export {
  INDEX_FILE,
  RECORDS_FOLDER,
  readAllRecords,
  readIndex,
  readThread,
  readThreadState,
  readThreads,
  recordFile,
} from './log/layout.ts';
export { beginPass, transact } from './log/transaction.ts';
export { openLogView } from './log/view.ts';
export type { Budgets, Spend } from './ports/budgets.ts';
export {
  type CodeHost,
  type Glance,
  HostError,
  type HostReader,
  type HostWriter,
  type InlineComment,
  type ItemFacts,
  isOutage,
  Outage,
  type PlainWriters,
  type WorkflowRun,
  writeBy,
} from './ports/code-host.ts';
export type { GoalSteps, StepServices } from './ports/goals.ts';
export type { Ending, GivenTool, Harness, HarnessOutcome, HarnessTask, Listener, TurnEvent } from './ports/harness.ts';
export type { JobOutcome, Jobs } from './ports/jobs.ts';
export type { AuditableLog, LogSnapshot, LogStore, WholeLog } from './ports/log-store.ts';
export type * from './ports/prover.ts';
export type {
  ChangedFile,
  CommitInfo,
  FileVersions,
  Hunk,
  Repository,
  StartingPoint,
  Workspace,
} from './ports/repository.ts';
export {
  type Access,
  type Command,
  type CommandOutcome,
  type OpenSandbox,
  type Outside,
  type Sandbox,
  SetupError,
  type Shell,
} from './ports/sandbox.ts';
export type { WorkEnvironment } from './ports/work-environment.ts';
export { hasVariable, isAlive, listProcesses, type ProcessRef, processRef } from './process/table.ts';
export { endTree, freezeTree, type ProcessTree, signalTree, thawTree } from './process/tree.ts';
export {
  handedOver,
  handOver,
  OUTCOME_FILE,
  PATCH_FILE,
  readOutcome,
  SPEND_FILE,
  TRANSCRIPT_FILE,
} from './results/handover.ts';
export { retrying } from './retrying.ts';
export type { Services, WorkServices } from './services.ts';
export { type Admitted, admit, type Trigger } from './steps/admit.ts';
export { apply } from './steps/apply.ts';
export { report, verify, verifyGate } from './steps/checks.ts';
export { apologise, control, type Occasion } from './steps/control.ts';
export { releaseWrites, resumeWork } from './steps/release.ts';
export { work } from './steps/work.ts';
export { escapeForDiscord, escapeForSlack, unping } from './surfaces/messages.ts';
export { sendNotice, surfaceSecrets } from './surfaces/send-notice.ts';
