import type { Policy } from '@open-autonomy/core';
import type { Check } from '../facts.ts';
import type { Effect } from '../log/effect.ts';
import { about, after, findLast, type History, sinceRestart } from '../log/history.ts';
import { findProposal } from '../log/log-index.ts';
import { type Draft, is } from '../log/record.ts';
import { type Situation, threadFields } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { failureSignature } from '../text/failure.ts';
import { bullets, listSome, shortSha } from '../text/format.ts';
import { minutesBetween } from '../time.ts';
import { repairStep, stopStep } from './retries.ts';
import { type Evidence, record, type Step, wait } from './step.ts';
import { stopThread } from './stops.ts';
import { unrunStop } from './unrun-checks.ts';

export const CI_STATUS = 'ci';
export const REVIEW_STATUS = 'agent-review';

function runsOwnChecks({ ci }: Policy): boolean {
  return ci.commands.length + ci.workflows.length > 0;
}

/** The required checks that somebody else reports. */
export function outsideChecks(policy: Policy): string[] {
  const ours = [REVIEW_STATUS, ...(runsOwnChecks(policy) ? [CI_STATUS, ...policy.ci.workflows] : [])];
  return policy.ci.required_checks.filter((name) => !ours.includes(name));
}

export function findCheck(checks: readonly Check[], name: string): Check {
  return checks.find((check) => check.name.toLowerCase() === name.toLowerCase()) ?? { name, state: 'pending' };
}

/** The records of the newest round of checks on a head, from its request on. */
export function checkRound(history: History, head: string): History {
  const records = about(history, head).filter((entry) => is(entry, 'ci'));
  const requested = findLast(records, 'ci/requested');
  return requested ? [requested, ...after(records, requested)] : [];
}

export function requestChecks(situation: Situation, head: string, evidence: Evidence, reason: string): Step {
  const { policy, item, index } = situation;
  const { workflows } = policy.ci;
  if (workflows.length > 0) {
    if (!evidence.exposure) return { do: 'read', fact: 'exposure', head };
    if (evidence.exposure.length > 0) {
      return stopStep(situation, {
        state: 'policy-blocked',
        reason: 'A workflow in `ci.workflows` is not safe to run on unreviewed code, or would not test it.',
        ask: `Change that workflow or take it out of \`ci.workflows\`, then ${advise(situation, 'retry')}.`,
        more: bullets(evidence.exposure),
      });
    }
  }
  const branch = findProposal(index, item.number)?.branch ?? '';
  const effects: Effect[] = workflows.map((file) => ({ type: 'run_workflow', file, branch, sha: head }));
  if (runsOwnChecks(policy)) effects.push({ type: 'start_checks', item: item.number, sha: head });
  return record({ kind: 'ci/requested', ...threadFields(situation), head, reason, next: 'checks', effects });
}

/** What the checks workflow found. Undefined `failure` means that the job failed before any command did. */
export function reportCommands(
  situation: Situation,
  head: string,
  passed: boolean,
  failure: string | undefined,
): Draft[] {
  const round = checkRound(situation.history, head);
  if (round.length === 0 || findLast(round, 'ci/commands_passed', 'ci/commands_failed')) return [];
  if (!passed && failure === undefined) {
    const reason = `The checks of ${shortSha(head)} could not be run: their job was cancelled, or failed in its set-up.`;
    const ask = `Read that job's log, remove the cause, then ${advise(situation, 'retry')}.`;
    return head === situation.pull?.headSha
      ? stopThread(situation, { state: 'human-required', reason, ask, head })
      : [];
  }
  const check: Check = passed
    ? { name: CI_STATUS, state: 'passed' }
    : { name: CI_STATUS, state: 'failed', detail: failure ?? '' };
  const unrun = unrunStop(situation, head, [check]);
  if (unrun) return head === situation.pull?.headSha ? stopThread(situation, unrun) : [];
  const reason = `\`ci.commands\` ${check.state} on ${shortSha(head)}.`;
  return [
    {
      kind: passed ? 'ci/commands_passed' : 'ci/commands_failed',
      ...threadFields(situation),
      head,
      reason,
      detail: { checks: [check] },
    },
  ];
}

function verdictDraft(situation: Situation, head: string, own: Check[], required: Check[], optional: Check[]): Draft {
  const checks = [...own, ...required];
  const failed = checks.filter(({ state }) => state === 'failed');
  const state = failed.length > 0 ? 'failed' : 'passed';
  const status = (name: string, outcome: 'passed' | 'failed'): Effect => ({
    type: 'commit_status',
    sha: head,
    name,
    state: outcome,
    description: `The checks ${outcome}`,
  });
  // A dispatched job meets no rule of the host, and a status of its name does.
  const mirrored = own
    .flatMap((check) => [...(check.jobs ?? []), check])
    .filter(({ name }) => ![CI_STATUS, REVIEW_STATUS].includes(name.toLowerCase()))
    .flatMap(({ name, state }) => (state === 'passed' || state === 'failed' ? [status(name, state)] : []));
  return {
    kind: `ci/${state}`,
    ...threadFields(situation),
    head,
    reason: `${listSome(checks.filter((check) => check.state === state).map(({ name }) => name))} ${state} on ${shortSha(head)}.`,
    signature:
      failed.length > 0
        ? failureSignature(
            'ci',
            failed.map(({ name, detail }) => `${name} ${detail ?? ''}`),
          )
        : undefined,
    evidence: [...checks, ...optional].map((check) => `check:${check.name}:${check.state}`),
    next: failed.length > 0 ? 'retry' : 'review',
    detail: { checks: [...checks, ...optional] },
    effects: own.length > 0 ? [...mirrored, status(CI_STATUS, state)] : [],
  };
}

/** Undefined once the head has passed. A check that has not reported never counts as passed. */
export function checksStep(situation: Situation, head: string, evidence: Evidence): Step | undefined {
  const { policy, history, now } = situation;
  const round = checkRound(history, head);
  const verdict = findLast(round, 'ci/passed', 'ci/failed');
  if (verdict?.decision === 'passed') return undefined;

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
  const [requested] = round;
  if (!requested || !sinceRestart(history).includes(requested)) {
    return requestChecks(situation, head, evidence, `${shortSha(head)} has to pass the checks.`);
  }
  if (verdict) return repairStep(situation, 'ci', verdict);

  const commands = findLast(round, 'ci/commands_passed', 'ci/commands_failed')?.detail.checks ?? [];
  const own = runsOwnChecks(policy) ? [findCheck(commands, CI_STATUS)] : [];
  const overdue = minutesBetween(requested.created_at, now) > policy.ci.stale_after_minutes;
  if (own[0]?.state === 'pending' && !overdue) return wait(`The checks of ${shortSha(head)} are running.`);
  if (policy.ci.workflows.length > 0 && !evidence.workflows) return { do: 'read', fact: 'workflows', head };
  if (outside.length + policy.ci.optional_checks.length > 0 && !evidence.checks)
    return { do: 'read', fact: 'checks', head };

  own.push(...policy.ci.workflows.map((file) => findCheck(evidence.workflows ?? [], file)));
  const required = outside.map((name) => findCheck(evidence.checks ?? [], name));
  const optional = policy.ci.optional_checks.map((name) => findCheck(evidence.checks ?? [], name));
  const all = [...own, ...required];
  // The host lets an outside check pass that was skipped. So do we, as long as another has run.
  const ran = all.filter((check) => check.state !== 'skipped' || own.includes(check));
  const unrun = unrunStop(situation, head, ran.length > 0 ? ran : all);
  if (unrun) return stopStep(situation, unrun);
  const pending = all.filter(({ state }) => state === 'pending');
  if (pending.length === 0 || all.some(({ state }) => state === 'failed')) {
    return record(verdictDraft(situation, head, own, required, optional));
  }
  const names = listSome(pending.map(({ name }) => name));
  const minutes = policy.ci.stale_after_minutes;
  const fix = runsOwnChecks(policy) ? 'See why it did not run' : configure;
  if (overdue) {
    const reason = `The required check ${names} gave no result for ${shortSha(head)} in ${minutes} minutes.`;
    return stopStep(situation, {
      state: 'human-required',
      reason,
      ask: `${fix}, then ${advise(situation, 'retry')}.`,
      head,
    });
  }
  const hint = runsOwnChecks(policy) ? '' : ` If nothing else reports it: ${configure}.`;
  const reason = `Waiting up to ${minutes} minutes for the required check ${names}.${hint}`;
  return own.some(({ state }) => state === 'pending') ? { do: 'wait', reason, on: 'workflows' } : wait(reason);
}
