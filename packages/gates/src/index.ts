export { type AdmissionFacts, type Arrival, decideAdmission } from './admit/admission.ts';
export { attemptGivenBack } from './admit/attempts.ts';
export { startWaiting } from './admit/capacity.ts';
export { grantBudget, reservationDraft, type Spender, settlementDrafts } from './admit/daily-budget.ts';
export { passesIntake, plannedAs } from './admit/intake.ts';
export { launchRefusal } from './admit/launch.ts';
export { deriveParams } from './admit/params.ts';
export { judgePastChange, type PastChange, type PastOutcome } from './audit/backtest.ts';
export { DASHBOARD_MARKER, dashboardDrafts, dashboardText, standingText } from './audit/dashboard.ts';
export { FIGURES_KINDS, type Figures, measureFigures } from './audit/figures.ts';
export { auditIndex, findEdits, findGaps, findTampering, LOG_TRAILER, recordsAbout } from './audit/lookup.ts';
export { buildReport, LASTING_KINDS, reportIsDue, reportText, weeklyReport } from './audit/report.ts';
export { describeRevert, findReverts, type Revert } from './audit/reverts.ts';
export { proofAudit } from './audit/roadmap-audit.ts';
export { describeRecord, statusText, type TaskState, taskState } from './audit/status.ts';
export { EARNED, FATES, folderOf, measureTrust, type Trust } from './audit/trust.ts';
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
export { chooseJobs } from './checks/choose-jobs.ts';
export { describeEvidence, describeProof } from './checks/proof/describe.ts';
export { FRAGMENT_FOLDER, findFileKind, isLockfile } from './checks/proof/file-kinds.ts';
export { isRefactoring, mayChangeTests } from './checks/proof/needs.ts';
export { digestNames, listSpellings } from './checks/proof/test-names.ts';
export { findProof, listHunks, needsNoProof, type ProofVerdict, proofVerdict } from './checks/proof/verdict.ts';
export { CI_STATUS, outsideChecks, REVIEW_STATUS, runsOwnChecks } from './checks/required.ts';
export { type CommandsReport, reportCommands } from './checks/results.ts';
export { lacksProgram } from './checks/unrun.ts';
export {
  type BranchReport,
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
export {
  type Access,
  type Actor,
  type Alert,
  type Allowance,
  type BranchRules,
  type Check,
  type CodeComment,
  type Comment,
  type Commit,
  DEFAULT_BRANCH_ITEM,
  type Edit,
  type Edits,
  type FileDiff,
  type Image,
  type Item,
  type LabelEvent,
  LINE_COMMENT,
  mayWrite,
  type PathChange,
  type Pull,
  type PullSummary,
  type Review,
  type Timeline,
} from './facts.ts';
export { listCited } from './log/citations.ts';
export { foldRecord, foldRecords } from './log/fold.ts';
export { nameMeter } from './log/fold-spend.ts';
export {
  asksForStatus,
  countRecords,
  endedAdmission,
  findLast,
  type History,
  isRoutineApproval,
  ofKind,
  sumSpend,
  toLanded,
  withoutEchoes,
} from './log/history.ts';
export type { Finding, HunkEvidence } from './log/kinds.ts';
export {
  type Assignment,
  type CounterExample,
  KINDS,
  type Landed,
  PROOF,
  type Proof,
  type RecordedSpend,
  type SeenIssue,
  type Suspect,
} from './log/kinds.ts';
export {
  type ActiveRun,
  describeUnmetRule,
  emptyIndex,
  findProposal,
  findUnmetRule,
  INDEX_SCHEMA,
  type LogIndex,
  listThreadItems,
  noteRest,
  type OutboxEntry,
  pendingLaunch,
  pendingWrites,
  setLive,
} from './log/log-index.ts';
export { checkRecord, type DecisionRecord, type Draft, is, type Kind, type Stage } from './log/record.ts';
export { isIntact, seal } from './log/seal.ts';
export { goneFrom, seeGoals, seeIssues, seePulls, seeRoadmap } from './log/seen.ts';
export { LOOKED_UP, learningDrafts } from './memory/learning.ts';
export { isMemoryFull, judgeNote, MEMORY_FULL, NOTE_CHARS, noteDrafts } from './memory/notes.ts';
export { listApprovingOwners, listOwnerLogins } from './merge/approvals.ts';
export { closeMerged, vanishedDrafts } from './merge/closing.ts';
export {
  conflictDrafts,
  conflictNoticeDrafts,
  isOverdueInLine,
  listAwaitingPerson,
  type Update,
  updatedDraft,
} from './merge/newest-base.ts';
export { CODE_OWNERS_FILES, codeOwners } from './merge/protection/code-owners.ts';
export { steersAgents } from './merge/protection/kinds.ts';
export { linkedPath, listNames, protectedMatcher, type Steering } from './merge/protection/protected-paths.ts';
export { filesReachedFrom, filesRunBy, mayLeadOn } from './merge/protection/scripts.ts';
export { holdSignal } from './merge/remarks.ts';
export { REVIEW_DIFF_CHARS, showDiff } from './merge/shown-diff.ts';
export { blockMerge } from './merge/verdicts.ts';
export { decideCommand, listAcceptedCommands } from './operator/commands.ts';
export { maySpeakForOthers, readPrincipal, writeOnBehalf } from './operator/on-behalf.ts';
export { commandsCountSince, findAnswer, isHandled, isOverlooked } from './operator/order.ts';
export { parseCommand } from './operator/parse-command.ts';
export { pausesRepositoryAfter } from './operator/pausing.ts';
export { askOnThread } from './operator/questions.ts';
export { reviewAsComment } from './operator/review-comments.ts';
export { answerReviews, openThreads, owesReplies } from './operator/reviews.ts';
export { servePull, unservedPulls } from './others/watchers.ts';
export { type Plans, syncPriorities, unfiledItems } from './planning/planner.ts';
export { type Roadmap, readRoadmap } from './planning/roadmap.ts';
export { readRubric } from './planning/rubric.ts';
export { MAX_BODY_CHARS, renderDescription } from './publish/description.ts';
export { keptRef, keptWorkDraft } from './publish/kept-work.ts';
export { findScope, publishRefusal } from './publish/paths.ts';
export { type Change, decidePublication, needsNoKeeping, proposalTitle } from './publish/publish.ts';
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
export { judgeCriteria } from './results/criteria.ts';
export { escalationDrafts } from './results/escalation.ts';
export { mendResult } from './results/mend.ts';
export { type AgentResult, resultSchema } from './results/result.ts';
export { type ReviewFacts, reviewDrafts } from './results/review.ts';
export { pathMatcher } from './shared/globs.ts';
export { hasLabel, LABEL, LEVEL_LABELS, lastLabelEvent, sameLabel, writesRepoPause } from './shared/labels.ts';
export { reaches, resolveLevel } from './shared/levels.ts';
export { findCarriers, findPause, findRepoPause } from './shared/pause.ts';
export {
  developerName,
  findDeveloper,
  findPlanner,
  isAdviser,
  isPlanner,
  isProposer,
  isReviewer,
  isStrategist,
  isTriager,
  triesThings,
} from './shared/roles.ts';
export {
  allLabels,
  isOurs,
  isTheirs,
  isTrusted,
  NO_TIMELINE,
  type Situation,
  sameActor,
  textDigest,
  threadFields,
  type World,
  wholeTimeline,
} from './situation.ts';
export { describeParts } from './split/describe.ts';
export { splitObstacle } from './split/filing.ts';
export { findPart, listRelatives } from './split/splits.ts';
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
export { nextStep } from './thread/next-step.ts';
export { describeFaults } from './thread/retries.ts';
export type { RuleName } from './thread/rule-names.ts';
export { findChange, findHead, newest, sameHeads } from './thread/state/heads.ts';
export { keptWork } from './thread/state/proposal.ts';
export { proposerRuns } from './thread/state/runs.ts';
export { listCounterExamples } from './thread/state/stint.ts';
export { foldThread, latestWord, standingVerdict, type ThreadState } from './thread/state/thread-state.ts';
export type { HeadFacts, MergeOrder, Step } from './thread/step.ts';
export { stopThread } from './thread/stops.ts';
export { lostRunDrafts, reminderDrafts, reminderIsDue, stalePullDrafts, stirredStops } from './thread/upkeep.ts';
export { MINUTES_A_DAY, minutesBefore, minutesBetween, notBefore } from './time.ts';
export {
  abandonedDrafts,
  faultDrafts,
  isCritical,
  isHopeless,
  performedDrafts,
  type Receipt,
  unreadableDrafts,
} from './writes/aftermath.ts';
export { dropWrites, enqueue, mayClaim, mayCreateStatus, waitsOutPause } from './writes/outbox.ts';
export {
  type InlineComment,
  type JobRole,
  mayPerform,
  type PlainWrite,
  type RunIdentity,
  type Write,
} from './writes/write.ts';
