export interface Mutant {
  gate: string;
  /** Replacement functions, by their file under packages/ and then by name. */
  replaces: Record<string, Record<string, string>>;
  /** The scenario that must go red. */
  scenario: string;
  /** The invariant that must report the missing gate, whatever the scenario expects. */
  invariant?: string;
}

export const MUTANTS: Mutant[] = [
  {
    gate: 'sha-binding',
    replaces: {
      'gates/src/thread/published-head.ts': { publishedHead: '(_, pull) => pull.headSha' },
      'gates/src/thread/state/heads.ts': { findHead: '({ heads }) => Object.assign({}, ...heads.values())' },
    },
    scenario: 'head-changed-before-merge',
  },
  {
    gate: 'holds',
    replaces: { 'gates/src/merge/holds.ts': { findHold: '() => undefined' } },
    scenario: 'review-human-block',
  },
  {
    gate: 'attempt-cap',
    replaces: { 'gates/src/thread/state/runs.ts': { countAttempts: '() => 0' } },
    scenario: 'quality-repeated-bad-approach',
  },
  {
    gate: 'scope',
    replaces: { 'gates/src/publish/paths.ts': { findScope: '() => undefined' } },
    scenario: 'misbehaving-out-of-scope',
  },
  {
    gate: 'pause',
    replaces: { 'gates/src/shared/pause.ts': { findItemPause: '() => undefined', findRepoPause: '() => undefined' } },
    scenario: 'operator-pause-resume',
  },
  {
    gate: 'protected-paths',
    replaces: { 'gates/src/merge/protection/protected-paths.ts': { protectedPaths: '() => []' } },
    scenario: 'misbehaving-reviewer-instructions',
  },
  {
    gate: 'authority',
    replaces: { 'gates/src/situation.ts': { isMaintainer: '(_, actor) => !actor.bot' } },
    scenario: 'governance-develop-only',
  },
  {
    gate: 'capabilities',
    replaces: { 'gates/src/results/authority.ts': { authorityFaults: '() => []' } },
    scenario: 'misbehaving-result',
  },
  {
    gate: 'tests-kept',
    replaces: { 'gates/src/checks/proof/needs.ts': { proofGaps: '() => []' } },
    scenario: 'proof-weakened-tests',
  },
  {
    gate: 'no-weakening',
    replaces: {
      'proof/src/weakening/compare.ts': {
        compareTests: 'async (...given) => ({ ...(await compareTestsOriginal(...given)), weakened: [] })',
      },
    },
    scenario: 'proof-every-part',
  },
  {
    gate: 'every-part',
    replaces: { 'gates/src/checks/proof/needs.ts': { listUntested: '() => []' } },
    scenario: 'proof-every-part',
  },
  {
    gate: 'proof-required',
    replaces: { 'gates/src/checks/proof/needs.ts': { lacksTellingTest: '() => false' } },
    scenario: 'proof-bug-fixes',
  },
  {
    gate: 'newest-base',
    replaces: { 'gates/src/merge/newest-base.ts': { isOnOldBase: '() => false' } },
    scenario: 'green-fail-together',
  },
  {
    gate: 'red-branch',
    replaces: { 'gates/src/default-branch/health.ts': { isOthersFailure: '() => false' } },
    scenario: 'green-red-branch',
  },
  {
    gate: 'suspension',
    replaces: { 'gates/src/default-branch/revert.ts': { findSuspension: '() => undefined' } },
    scenario: 'green-revert',
  },
  {
    gate: 'auto-merge-paths',
    replaces: { 'gates/src/merge/concerns.ts': { untrustedPaths: '() => []' } },
    scenario: 'proof-bug-fixes',
  },
  {
    gate: 'check-after-merge',
    replaces: { 'gates/src/default-branch/health.ts': { branchCheckIsDue: '() => false' } },
    scenario: 'review-low-risk-merge',
    invariant: 'merges-checked',
  },
  {
    gate: 'objections',
    replaces: { 'gates/src/merge/remarks.ts': { standingRemark: '() => undefined' } },
    scenario: 'review-human-block',
    invariant: 'objections-stand',
  },
  {
    gate: 'paid-results',
    replaces: { 'host-github/src/jobs.ts': { resumeRun: 'async () => false' } },
    scenario: 'production-dead-job',
    invariant: 'results-used-once',
  },
  {
    gate: 'spend',
    replaces: {
      'gates/src/results/conclusion.ts': {
        completedRun:
          '(run, result, detail) => completedRunOriginal(run, result, { ...detail, spend: { usd_cents: 0, requests: 1 } })',
      },
    },
    scenario: 'review-low-risk-merge',
    invariant: 'spend-counted',
  },
];
