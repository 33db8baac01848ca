/** Where a thread stands, in words, from the log. */
import {
  aboutChange,
  attemptsUsed,
  currentStop,
  endedAdmission,
  findLast,
  type History,
  lastPublication,
} from '../log/history.ts';
import { type DecisionRecord, is, type Kind, type Stage } from '../log/record.ts';
import { describeLevel, resolveLevel } from '../shared/levels.ts';
import { findPause } from '../shared/pause.ts';
import { allLabels, type Situation } from '../situation.ts';
import { bullets, codeSpan, dollars, oneLine, paragraphs, shortSha } from '../text/format.ts';

export type TaskState = 'open' | 'ready' | 'working' | 'in-review' | 'input-required' | 'blocked' | 'done' | 'rejected';

const SUMMARY_RECORDS = 40;

export function taskState(history: History): TaskState {
  const stop = currentStop(history);
  if (stop) return is(stop, 'escalation/policy-blocked', 'escalation/cancelled') ? 'blocked' : 'input-required';
  const last = findLast(
    history,
    'pm_triage',
    'dispatch/requested',
    'dispatch/queued',
    'dispatch/admitted',
    'publish',
    'ci',
    'review',
    'merge_gate',
    'close',
    'revert/landed',
  );
  if (!last) return 'open';
  if (is(last, 'revert/landed')) return last.issue === last.pr ? 'rejected' : 'open';
  if (is(last, 'close/released', 'publish/suggested')) return 'open';
  if (is(last, 'close/closed')) return findLast(history, 'merge_gate/merged') ? 'done' : 'rejected';
  if (is(last, 'close', 'pm_triage/duplicate', 'pm_triage/spam', 'pm_triage/wont_fix')) return 'rejected';
  if (is(last, 'merge_gate/blocked')) return 'blocked';
  if (
    is(last, 'dispatch/admitted') &&
    last.detail.assignment.proposal &&
    !history.some((record) => endedAdmission(record) === last.id)
  )
    return 'working';
  if (lastPublication(history)) return 'in-review';
  return is(last, 'dispatch/requested', 'dispatch/queued', 'pm_triage/develop') ? 'ready' : 'open';
}

export function sumSpend(records: History): number {
  return records.reduce((cents, { detail }) => cents + (('spend' in detail && detail.spend?.usd_cents) || 0), 0);
}

/** The newest record that says something about the work itself. */
export function latestWord(history: History): DecisionRecord | undefined {
  return currentStop(history) ?? history.findLast((record) => !is(record, 'control', 'notice'));
}

export function statusText(situation: Situation, note?: string): string {
  const { history, policy, index, item } = situation;
  const latest = latestWord(history);
  const stop = currentStop(history);
  const head = lastPublication(history)?.subject.head_sha ?? findLast(history, 'merge_gate/merged')?.subject.head_sha;
  const verdict = (...kinds: (Kind | Stage)[]): string =>
    findLast(aboutChange(history, head ?? ''), ...kinds)?.decision ?? 'none yet';
  const runs = index.runs.filter((run) => run.item === item.number);
  const labels = allLabels(situation);
  const pull = history.findLast(({ pr }) => pr !== null)?.pr;
  const facts = [
    `Develop attempts: ${attemptsUsed(history)} of ${policy.autonomy.max_develop_attempts}`,
    head &&
      `Pull request: ${pull ? `#${pull}` : 'not open'} at ${shortSha(head)}. Checks: ${verdict('ci/passed', 'ci/failed')}. Review: ${verdict('review')}`,
    `Active runs: ${runs.map((run) => `${run.agent} (run ${run.run.id})`).join(', ') || 'none'}`,
    `Labels: ${labels.map(codeSpan).join(', ') || 'none'}`,
    `Rules: ${describeLevel(resolveLevel(policy, labels))}`,
    `Model spend: ${dollars(sumSpend(history))}`,
  ];
  const triage = findLast(history, 'pm_triage', 'develop', 'close');
  const waits = !stop && triage?.decision === 'wait' && triage.reason;
  const pause = findPause(situation);
  const word = stop
    ? `Stopped: \`${stop.decision}\`. ${stop.reason}`
    : (note ?? latest?.reason ?? 'No agent has worked on this.');
  return paragraphs(
    `**Status: \`${taskState(history)}\`.** ${word}`,
    pause && !word.includes(pause) && pause,
    stop && `**Next:** ${stop.next_action}`,
    waits && !word.includes(waits) && `**Triage:** ${waits}`,
    findLast(history, 'pm_triage')?.detail.told,
    bullets(facts.filter((fact) => typeof fact === 'string')),
    'From the decision log on the branch `agent-sessions`.',
  );
}

export function describeRecord({ created_at, stage, decision, reason }: DecisionRecord): string {
  return `${created_at.slice(0, 16).replace('T', ' ')} \`${stage}: ${decision}\` ${oneLine(reason, 400)}`;
}

export function summaryText(situation: Situation): string {
  const { history } = situation;
  const earlier = history.length - SUMMARY_RECORDS;
  return paragraphs(
    statusText(situation),
    history.length > 0 && `**Decisions**${earlier > 0 ? ` (${earlier} earlier ones are left out)` : ''}`,
    bullets(history.slice(-SUMMARY_RECORDS).map(describeRecord)),
  );
}
