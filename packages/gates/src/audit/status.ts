/** Where a thread stands, in words, from the log. */

import { outsideChecks } from '../checks/required.ts';
import { describeUnmetRule } from '../log/log-index.ts';
import { type DecisionRecord, is } from '../log/record.ts';
import { describeLevel, resolveLevel } from '../shared/levels.ts';
import { findPause } from '../shared/pause.ts';
import { allLabels, type Situation } from '../situation.ts';
import { describeParts } from '../split/describe.ts';
import { bullets, codeSpan, dollars, listSome, oneLine, paragraphs, shortSha } from '../text/format.ts';
import { findChange, findHead } from '../thread/state/heads.ts';
import { lastPublication } from '../thread/state/proposal.ts';
import { latestWord, type ThreadState } from '../thread/state/thread-state.ts';

export type TaskState = 'open' | 'ready' | 'working' | 'in-review' | 'input-required' | 'blocked' | 'done' | 'rejected';

const SUMMARY_RECORDS = 40;

export function taskState(state: ThreadState): TaskState {
  const stop = state.stint.stop;
  if (stop) return is(stop, 'escalation/policy-blocked', 'escalation/cancelled') ? 'blocked' : 'input-required';
  const last = state.lastMove;
  if (!last) return 'open';
  if (is(last, 'revert/landed')) return last.issue === last.pr ? 'rejected' : 'open';
  if (is(last, 'close/released', 'publish/suggested')) return 'open';
  if (is(last, 'close/closed')) return state.branch.merges.length > 0 || last.detail.parts ? 'done' : 'rejected';
  if (is(last, 'pm_triage/split')) return 'working';
  if (is(last, 'close', 'pm_triage/duplicate', 'pm_triage/spam', 'pm_triage/wont_fix')) return 'rejected';
  if (is(last, 'merge_gate/blocked')) return 'blocked';
  if (is(last, 'dispatch/admitted') && last.detail.assignment.proposal && !state.runs.ends.has(last.id))
    return 'working';
  if (lastPublication(state)) return 'in-review';
  return is(last, 'dispatch/requested', 'dispatch/queued', 'pm_triage/develop') ? 'ready' : 'open';
}

function describeChecks({ state, policy }: Situation, head: string): string {
  const { round } = findHead(state, head);
  const verdict = round ? round.verdict : findChange(state, head).checks;
  const others = round?.commands ? [...policy.ci.workflows, ...outsideChecks(policy)] : [];
  return verdict?.decision ?? (others.length > 0 ? `waiting for ${listSome(others)}` : 'none yet');
}

export function statusText(situation: Situation, note?: string): string {
  const { state, policy, index, item } = situation;
  const latest = latestWord(state);
  const stop = state.stint.stop;
  const head = lastPublication(state)?.subject.head_sha ?? state.branch.merges.at(-1)?.record.subject.head_sha;
  const { review } = findChange(state, head ?? '');
  const runs = index.runs.filter((run) => run.item === item.number);
  const labels = allLabels(situation);
  const pull = state.branch.pulls.at(-1);
  const facts = [
    describeUnmetRule(index, item.number),
    `Develop attempts: ${state.runs.attemptsUsed} of ${policy.autonomy.max_develop_attempts}`,
    head &&
      `Pull request: ${pull ? `#${pull}` : 'not open'} at ${shortSha(head)}. Checks: ${describeChecks(situation, head)}. Review: ${review?.decision ?? 'none yet'}`,
    `Active runs: ${runs.map((run) => `${run.agent} (run ${run.run.id})`).join(', ') || 'none'}`,
    `Labels: ${labels.map(codeSpan).join(', ') || 'none'}`,
    `Rules: ${describeLevel(resolveLevel(policy, labels))}`,
    `Model spend: ${dollars(state.runs.spentCents)}`,
  ];
  const waits = !stop && state.triage.waits;
  const pause = findPause(situation);
  const word = stop
    ? `Stopped: \`${stop.decision}\`. ${stop.reason}`
    : note || (latest?.reason ?? 'No agent has worked on this.');
  return paragraphs(
    `**Status: \`${taskState(state)}\`.** ${word}`,
    pause && !word.includes(pause) && pause,
    stop && `**Next:** ${stop.next_action}`,
    waits && !word.includes(waits) && `**Triage:** ${waits}`,
    state.triage.last?.detail.told,
    describeParts(situation, item.number) ?? (latest && is(latest, 'close/closed') && latest.detail.parts),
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
