import type { Situation } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { listSome, shortSha } from '../text/format.ts';
import { stopStep } from '../thread/retries.ts';
import { findHead } from '../thread/state/heads.ts';
import { type HeadFacts, record, type Step, wait } from '../thread/step.ts';
import { MINUTES_A_DAY, minutesBetween } from '../time.ts';
import { failureStep } from './failure.ts';
import { whenToProve } from './proof/verdict.ts';
import { requestChecks } from './request.ts';
import { CI_STATUS, checksPatience, findCheck, outsideChecks, runsOwnChecks } from './required.ts';
import { flakyWorkflows, repeatWorkflows, verdictDraft } from './results.ts';
import { unrunStop } from './unrun.ts';

/** Undefined once the head has passed. A check that has not reported never counts as passed. */
export function checksStep(situation: Situation, head: string, facts: HeadFacts): Step | undefined {
  const { policy, state, now } = situation;
  const round = findHead(state, head).round;
  const verdict = round?.verdict;
  // Passed checks may still owe a proof, if they ran before an upgrade or before `ci.commands` was set.
  const owesProof = whenToProve(situation, head) !== undefined && round?.request.detail.prove !== 'by-hunk';
  if (verdict?.decision === 'passed')
    return owesProof ? requestChecks(situation, head, facts, `${shortSha(head)} needs a proof.`) : undefined;

  const outside = outsideChecks(policy);
  const configure = 'Set `ci.commands` in `.open-autonomy/policy.yml`';
  if (!runsOwnChecks(policy) && outside.length === 0) {
    const reason = 'No check is configured, and nothing is merged unchecked.';
    return stopStep(situation, {
      state: 'human-required',
      reason,
      ask: `${configure}, then ${advise(situation, 'retry')}.`,
      head,
    });
  }
  const requested = round?.request;
  if (!requested || requested.seq < state.stint.after) {
    return requestChecks(situation, head, facts, `${shortSha(head)} has to pass the checks.`);
  }
  if (verdict) return failureStep(situation, head, verdict, facts);

  const commands = round.commands?.detail.checks ?? [];
  const own = runsOwnChecks(policy) ? [findCheck(commands, CI_STATUS)] : [];
  const minutes = own[0]?.state === 'pending' ? checksPatience(policy) : policy.ci.stale_after_minutes;
  const overdue = minutesBetween(requested.created_at, now) > minutes;
  if (own[0]?.state === 'pending' && !overdue) return wait(`The checks of ${shortSha(head)} are running.`);
  if (policy.ci.workflows.length > 0 && !facts.workflows) return { do: 'read', fact: 'workflows', head };
  if (outside.length + policy.ci.optional_checks.length > 0 && !facts.checks)
    return { do: 'read', fact: 'checks', head };

  own.push(...policy.ci.workflows.map((file) => findCheck(facts.workflows ?? [], file)));
  const required = outside.map((name) => findCheck(facts.checks ?? [], name));
  const optional = policy.ci.optional_checks.map((name) => findCheck(facts.checks ?? [], name));
  const all = [...own, ...required];
  // A skipped outside check passes, as it does on the host, as long as another check has run.
  const ran = all.filter((check) => check.state !== 'skipped' || own.includes(check));
  const unrun = unrunStop(situation, head, ran.length > 0 ? ran : all);
  if (unrun) return stopStep(situation, unrun);
  const pending = all.filter(({ state }) => state === 'pending');
  const hasFailed = all.some(({ state }) => state === 'failed');
  if (hasFailed)
    return record(repeatWorkflows(situation, head, all) ?? verdictDraft(situation, head, { own, required, optional }));
  if (pending.length === 0) {
    if (!facts.diff) return { do: 'read', fact: 'diff', head };
    return record(
      ...flakyWorkflows(situation, head),
      verdictDraft(situation, head, { own, required, optional }, facts.diff),
    );
  }
  const names = listSome(pending.map(({ name }) => name));

  const fix = runsOwnChecks(policy) ? 'See why it did not run' : configure;
  // A run of Actions that is under way will end, and is worth waiting for.
  const isRunning =
    pending.some((check) => check.isRunning) && minutesBetween(requested.created_at, now) < MINUTES_A_DAY;
  if (overdue && !isRunning) {
    const reason = `The required check ${names} gave no result for ${shortSha(head)} in ${minutes} minutes.`;
    return stopStep(situation, {
      state: 'human-required',
      reason,
      ask: `${fix}, then ${advise(situation, 'retry')}. If it reports late, the work goes on by itself.`,
      head,
      awaitsChecks: pending.map(({ name }) => name).filter((name) => outside.includes(name)),
    });
  }
  const hint = runsOwnChecks(policy) ? '' : ` If nothing else reports it: ${configure}.`;
  const reason = isRunning
    ? `Waiting for the required check ${names}, which is running.`
    : `Waiting up to ${minutes} minutes for the required check ${names}.${hint}`;
  return isRunning || own.some(({ state }) => state === 'pending')
    ? { do: 'wait', reason, on: 'workflows' }
    : wait(reason);
}
