import { REVIEW_STATUS } from '../checks/required.ts';
import type { Finding, ShownCriterion } from '../log/kinds.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { failureSignature } from '../text/failure.ts';
import { bullets, describeCounterExample, describeFinding, oneLine, paragraphs, shortSha } from '../text/format.ts';
import { describeCriteria } from './criteria.ts';
import type { AgentResult } from './result.ts';

function isAnchored(finding: Finding): finding is Required<Finding> {
  return finding.path !== undefined && finding.line !== undefined;
}

/** What code has found out about a review. */
export interface ReviewFacts {
  /** What maintainers wrote that the reviewer was not shown whole. */
  unseen?: string[] | undefined;
  /** How its counter-example failed on the change, or why it shows nothing. */
  tried?: { fails: boolean; log: string } | undefined;
  criteria?: ShownCriterion[] | undefined;
}

/**
 * Records a review's verdict. It is about the head that `admit` bound the run to, whatever the pull request holds by
 * now.
 */
export function reviewDrafts(
  run: ActiveRun,
  result: AgentResult,
  { unseen, tried, criteria }: ReviewFacts = {},
): Draft[] {
  const { risk, findings = [], summary, counter_example: example } = result;
  const counterExample = example && tried?.fails ? { ...example, log: tried.log } : undefined;
  const given = counterExample && result.verdict === 'pass' ? 'develop_retry' : result.verdict;
  const verdict = result.escalate ? 'human_required' : given;
  const { pr, head, agent } = run;
  if (!verdict || pr === null || head === null) return [];

  const passes = verdict === 'pass' && risk === 'low';
  const faults = findings.map(({ rule, path, message }) => `${rule} ${path ?? ''} ${message}`);
  const reason = paragraphs(summary, result.escalate && `${result.escalate.reason} ${result.escalate.ask}`);
  const body = paragraphs(
    `**Review of ${shortSha(head)} by ${agent}: \`${verdict}\`, risk ${risk}.**`,
    reason,
    bullets(findings.filter((finding) => !isAnchored(finding)).map(describeFinding)),
    counterExample
      ? describeCounterExample(counterExample)
      : example && `Its counter-example shows nothing. ${tried?.log ?? 'It could not be run.'}`,
    describeCriteria(criteria),
  );
  const comments = findings
    .filter(isAnchored)
    .map(({ path, line, rule, message }) => ({ path, line, body: describeFinding({ rule, message }) }));
  return [
    {
      kind: `review/${verdict}`,
      issue: run.item,
      pr,
      head,
      agent,
      risk,
      reason: oneLine(reason, 2000),
      signature: verdict === 'pass' ? undefined : failureSignature('review', faults.length > 0 ? faults : [summary]),
      evidence: findings.map(({ rule }) => `rubric:${rule}`),
      next: passes ? 'merge_gate' : verdict === 'develop_retry' ? 'retry' : 'escalation',
      detail: { findings, unseen, counterExample, criteria: criteria?.length ? criteria : undefined },
      effects: [
        { type: 'review', pull: pr, sha: head, body, comments },
        {
          type: 'commit_status',
          sha: head,
          name: REVIEW_STATUS,
          state: passes ? 'passed' : 'failed',
          description: `${verdict}, risk ${risk}`,
        },
      ],
    },
  ];
}
