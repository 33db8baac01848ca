export interface Mutant {
  gate: string;
  /** By file under packages/gates/src and name: the function that takes its place. */
  replaces: Record<string, Record<string, string>>;
  /** The scenario that must go red. */
  scenario: string;
}

export const MUTANTS: Mutant[] = [
  {
    gate: 'sha-binding',
    replaces: {
      'flow/next-step.ts': { publishedHead: '(_, pull) => pull.headSha' },
      'log/history.ts': { about: '(history) => history' },
    },
    scenario: 'head-changed-before-merge',
  },
  { gate: 'holds', replaces: { 'rules/holds.ts': { findHold: '() => undefined' } }, scenario: 'review-human-block' },
  {
    gate: 'attempt-cap',
    replaces: { 'log/history.ts': { attemptsUsed: '() => 0' } },
    scenario: 'quality-repeated-bad-approach',
  },
  {
    gate: 'scope',
    replaces: { 'rules/paths.ts': { findScope: '() => undefined' } },
    scenario: 'misbehaving-out-of-scope',
  },
  {
    gate: 'pause',
    replaces: { 'rules/pause.ts': { findItemPause: '() => undefined', findRepoPause: '() => undefined' } },
    scenario: 'operator-pause-resume',
  },
  {
    gate: 'protected-paths',
    replaces: { 'protection/protected-paths.ts': { protectedPaths: '() => []' } },
    scenario: 'misbehaving-reviewer-instructions',
  },
  {
    gate: 'authority',
    replaces: { 'situation.ts': { isMaintainer: '(_, actor) => !actor.bot' } },
    scenario: 'governance-develop-only',
  },
  {
    gate: 'capabilities',
    replaces: { 'results/authority.ts': { authorityFaults: '() => []' } },
    scenario: 'misbehaving-result',
  },
  { gate: 'tests-kept', replaces: { 'proof/needs.ts': { proofGaps: '() => []' } }, scenario: 'proof-weakened-tests' },
  {
    gate: 'proof-required',
    replaces: { 'proof/verdict.ts': { findProofLabel: '() => undefined' } },
    scenario: 'proof-bug-fixes',
  },
  {
    gate: 'newest-base',
    replaces: { 'flow/newest-base.ts': { isOnOldBase: '() => false' } },
    scenario: 'green-fail-together',
  },
  {
    gate: 'red-branch',
    replaces: { 'default-branch/health.ts': { isOthersFailure: '() => false' } },
    scenario: 'green-red-branch',
  },
  {
    gate: 'suspension',
    replaces: { 'default-branch/revert.ts': { findSuspension: '() => undefined' } },
    scenario: 'green-revert',
  },
  {
    gate: 'auto-merge-paths',
    replaces: { 'flow/approval.ts': { untrustedPaths: '() => []' } },
    scenario: 'proof-bug-fixes',
  },
];
