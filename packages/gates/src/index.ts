export type { PastChange, PastOutcome } from './audit/backtest.ts';
export { judgePastChange } from './audit/backtest.ts';
export { DASHBOARD_MARKER, dashboardDrafts, dashboardText, standingText } from './audit/dashboard.ts';
export type { Figures } from './audit/figures.ts';
export { measureFigures } from './audit/figures.ts';
export { auditIndex, findEdits, findGaps, findTampering, LOG_TRAILER, recordsAbout } from './audit/lookup.ts';
export { buildReport, reportIsDue, reportText, weeklyReport } from './audit/report.ts';
export type { Revert } from './audit/reverts.ts';
export { describeRevert, findReverts } from './audit/reverts.ts';
export { proofAudit } from './audit/roadmap-audit.ts';
export { describeRecord, latestWord, statusText, sumSpend, type TaskState, taskState } from './audit/status.ts';
export type { Trust } from './audit/trust.ts';
export { EARNED, FATES, folderOf, measureTrust } from './audit/trust.ts';
export { alertDraft, closedAlertDrafts } from './backlog/alerts.ts';
export { FINDING_MARKER } from './backlog/findings.ts';
export { orderBacklog } from './backlog/order.ts';
export {
  changedIssues,
  digestInput,
  hasDependencies,
  passedOverDrafts,
  screenIssue,
  stampIssue,
  waitingDrafts,
} from './backlog/selection.ts';
export { findIdleTriager, triageOnEvent, triageRequest } from './backlog/wake.ts';
export type { BranchReport } from './default-branch/health.ts';
export {
  branchCheckIsDue,
  branchNeedsCare,
  branchReportDrafts,
  RED_BRANCH,
  requestBranchCheck,
} from './default-branch/health.ts';
export {
  brokenByMergeDrafts,
  listBrokenChecks,
  listRecentMerges,
  listUnwatchedMerges,
  othersChecksDrafts,
  type WatchedMerge,
  watchDraft,
} from './default-branch/own-ci.ts';
export { revertDrafts } from './default-branch/revert.ts';
export { type Asker, refuseEffect, textUpTo } from './effects/effect-kind.ts';
export { type AskedEffect, findEffectKind } from './effects/effect-kinds.ts';
export type { Alert, BranchRules, Commit, Image } from './facts.ts';
export {
  type Access,
  type Actor,
  type Check,
  type CodeComment,
  type Comment,
  DEFAULT_BRANCH_ITEM,
  type Edit,
  type Edits,
  type FileDiff,
  type Item,
  type LabelEvent,
  mayWrite,
  type PathChange,
  type Pull,
  type PullSummary,
  type Review,
  type Timeline,
} from './facts.ts';
export { type AdmissionFacts, type Arrival, decideAdmission } from './flow/admission.ts';
export {
  abandonedDrafts,
  faultDrafts,
  isCritical,
  isHopeless,
  performedDrafts,
  type Receipt,
  unreadableDrafts,
} from './flow/aftermath.ts';
export { startWaiting } from './flow/capacity.ts';
export type { CommandsReport } from './flow/check-results.ts';
export { reportCommands, startedWorkflows } from './flow/check-results.ts';
export { CI_STATUS, outsideChecks, REVIEW_STATUS } from './flow/checks.ts';
export { closeMerged, vanishedDrafts } from './flow/closing.ts';
export { grantBudget, reservationDraft, type Spender, settlementDrafts } from './flow/daily-budget.ts';
export { launchRefusal } from './flow/launch.ts';
export { blockMerge } from './flow/merge-gate.ts';
export type { Update } from './flow/newest-base.ts';
export { conflictDrafts, updatedDraft } from './flow/newest-base.ts';
export { nextStep } from './flow/next-step.ts';
export { deriveParams } from './flow/params.ts';
export { describeFaults } from './flow/retries.ts';
export type { Evidence, MergeOrder, Step } from './flow/step.ts';
export { stopThread } from './flow/stops.ts';
export { lacksProgram } from './flow/unrun-checks.ts';
export { lostRunDrafts, reminderDrafts, reminderIsDue, stalePullDrafts, stirredStops } from './flow/upkeep.ts';
export { type Effect, type InlineComment, type JobRole, mayPerform, type RunIdentity } from './log/effect.ts';
export { foldRecord, foldRecords } from './log/fold.ts';
export { nameMeter } from './log/fold-spend.ts';
export {
  about,
  aboutChange,
  after,
  attemptsUsed,
  countRecords,
  currentStop,
  endedAdmission,
  findLast,
  type History,
  isRoutineApproval,
  keptWork,
  ofKind,
  proposerRuns,
  sameHeads,
  sinceClose,
  standingVerdict,
  toLanded,
  withoutEchoes,
} from './log/history.ts';
export type { Landed, Proof, Suspect } from './log/kinds.ts';
export { type Assignment, KINDS, PROOF, type RecordedSpend, type SeenIssue } from './log/kinds.ts';
export {
  type ActiveRun,
  emptyIndex,
  findProposal,
  INDEX_SCHEMA,
  type LogIndex,
  type OutboxEntry,
  pendingEffects,
  pendingLaunch,
  setLive,
} from './log/log-index.ts';
export { asksForStatus, dropEffects, enqueue, mayClaim, mayCreateStatus, waitsOutPause } from './log/outbox.ts';
export { checkRecord, type DecisionRecord, type Draft, is } from './log/record.ts';
export { isIntact, seal } from './log/seal.ts';
export { goneFrom, seeGoals, seeIssues, seePulls, seeRoadmap } from './log/seen.ts';
export { learningDrafts } from './memory/learning.ts';
export { isMemoryFull, judgeNote, MEMORY_FULL, NOTE_CHARS, noteDrafts } from './memory/notes.ts';
export { decideCommand } from './operator/commands.ts';
export { maySpeakForOthers, readPrincipal, writeOnBehalf } from './operator/on-behalf.ts';
export { commandsCountSince, isHandled, isOverlooked } from './operator/order.ts';
export { pausesRepositoryAfter } from './operator/pausing.ts';
export { askOnThread } from './operator/questions.ts';
export { answerReviews, openThreads, reviewAsComment } from './operator/reviews.ts';
export { isTheirs } from './others/take-over.ts';
export { servePull, unservedPulls } from './others/watchers.ts';
export { type Plans, syncPriorities, unfiledItems } from './planning/planner.ts';
export { type Roadmap, readRoadmap } from './planning/roadmap.ts';
export { readRubric } from './planning/rubric.ts';
export { describeEvidence, describeProof } from './proof/evidence.ts';
export type { ProofVerdict } from './proof/verdict.ts';
export { findProofLabel, proofVerdict, testMatcher } from './proof/verdict.ts';
export { CODE_OWNERS_FILES, codeOwners } from './protection/code-owners.ts';
export { steersAgents } from './protection/kinds.ts';
export { linkedPath, listNames, protectedMatcher, type Steering } from './protection/protected-paths.ts';
export { filesReachedFrom, filesRunBy, mayLeadOn } from './protection/scripts.ts';
export { resultFaults } from './results/authority.ts';
export { blockedHostsDrafts } from './results/blocked-hosts.ts';
export {
  completedRun,
  discardedRun,
  failedRun,
  misconfiguredRun,
  type RunDetail,
  type RunFailure,
  releasedRun,
  unpreparedRun,
  unrevokedRun,
} from './results/conclusion.ts';
export { escalationDrafts } from './results/escalation.ts';
export { keptRef, keptWorkDraft } from './results/kept-work.ts';
export { mendResult } from './results/mend.ts';
export { type Change, decidePublication, needsNoKeeping, proposalTitle } from './results/publish.ts';
export { type AgentResult, resultSchema } from './results/result.ts';
export { reviewDrafts } from './results/review.ts';
export { listApprovingOwners, listOwnerLogins } from './rules/approvals.ts';
export { parseCommand } from './rules/command.ts';
export { pathMatcher } from './rules/globs.ts';
export { passesIntake, plannedAs } from './rules/intake.ts';
export { hasLabel, LABEL, LEVEL_LABELS, lastLabelEvent, sameLabel } from './rules/labels.ts';
export { reaches, resolveLevel } from './rules/levels.ts';
export { findScope, publishRefusal } from './rules/paths.ts';
export { findCarriers, findPause, findRepoPause } from './rules/pause.ts';
export { holdSignal } from './rules/remarks.ts';
export {
  findDeveloper,
  findPlanner,
  isAdviser,
  isPlanner,
  isProposer,
  isReviewer,
  isStrategist,
  isTriager,
} from './rules/roles.ts';
export { REVIEW_DIFF_CHARS, showDiff } from './rules/shown-diff.ts';
export {
  allLabels,
  isOurs,
  isTrusted,
  NO_TIMELINE,
  type Situation,
  sameActor,
  textDigest,
  threadFields,
  type World,
  wholeTimeline,
} from './situation.ts';
export { COMMENT_WORDING, type Wording } from './text/advice.ts';
export { plainTitle, signOff } from './text/commit-message.ts';
export { type Credential, findCredentials, SHORTEST_SECRET } from './text/credentials.ts';
export { digest } from './text/digest.ts';
export { failureSignature, logExcerpt } from './text/failure.ts';
export {
  bullets,
  clip,
  clipMiddle,
  codeBlock,
  codeSpan,
  describeFinding,
  dollars,
  firstFew,
  listSome,
  oneLine,
  paragraphs,
  shortSha,
} from './text/format.ts';
export { inertMarkdown, inertText } from './text/inert.ts';
export { parseMarkdown, splitLines, type Token } from './text/markdown.ts';
export { readMarker, STATUS_MARKER, withMarker } from './text/marker.ts';
export { redact, redactedJson } from './text/redact.ts';
export { asRead, asRendered, visibleText } from './text/rendered.ts';
export { MINUTES_A_DAY, minutesBefore, minutesBetween, notBefore } from './time.ts';
