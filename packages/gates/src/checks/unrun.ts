import { plural } from '@open-autonomy/core';
import type { Check } from '../facts.ts';
import { developerName } from '../shared/roles.ts';
import type { Situation } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { codeBlock, codeSpan, shortSha } from '../text/format.ts';
import type { Stop } from '../thread/stops.ts';

/** A shell gives 127 for a program that is not there, and 126 for one that cannot be started. */
const MISSING_PROGRAM =
  /(?:^It exited with code|Process completed with exit code|\] Error) 12[67]\b|\bspawn(?:Sync)? [\w-]+ ENOENT\b|^\S*python[\d.]*: No module named |^The service \S+ \(\S+\) cannot start/m;

export function lacksProgram(log: string): boolean {
  return MISSING_PROGRAM.test(log);
}

/**
 * Stops the thread for a check that did not run. That says nothing about the change, so it is for a person and not for
 * the developer.
 */
export function unrunStop(situation: Situation, head: string, checks: readonly Check[]): Stop | undefined {
  const stop = { state: 'human-required', head } as const;
  const lacking = checks.find(({ state, detail = '' }) => state === 'failed' && lacksProgram(detail));
  if (lacking) {
    return {
      ...stop,
      reason: `The check ${codeSpan(lacking.name)} could not run on ${shortSha(head)}, because a program that it needs is missing.`,
      ask: `Install that program where the checks run, or correct the command, then ${advise(situation, 'retry')}.`,
      more: codeBlock(lacking.detail ?? ''),
    };
  }
  const skipped = checks.find(({ state }) => state === 'skipped');
  if (!skipped || checks.some(({ state }) => state === 'failed')) return undefined;
  const fix = situation.policy.ci.workflows.includes(skipped.name)
    ? 'Have every job of it run on `workflow_dispatch`, or take it out of `ci.workflows`'
    : 'Have it run on this commit, or add a check that does';
  return {
    ...stop,
    reason:
      `The check ${codeSpan(skipped.name)} did not pass on ${shortSha(head)}, because not all of it ran. ${skipped.detail ?? ''}`.trim(),
    ask: `${fix}, then ${advise(situation, 'retry')}.`,
  };
}

export function cutShortStop(situation: Situation, head: string, how: 'timeout' | 'killed', log: string): Stop {
  const minutes = situation.policy['gh-actions'].checks_timeout_minutes;
  const [what, fix] =
    how === 'timeout'
      ? [
          `timed out after ${plural(minutes, 'minute')}`,
          'If they need longer, raise `gh-actions.checks_timeout_minutes`',
        ]
      : ['were killed before they ended, as when memory runs out', 'If their machine is too small, change that'];
  return {
    state: 'human-required',
    head,
    reason: `The checks of ${shortSha(head)} ${what}. That is not counted against the change.`,
    ask: `${fix}, then ${advise(situation, 'retry')}. If the change is the cause, ${advise(situation, developerName(situation))} with a hint.`,
    more: codeBlock(log),
  };
}
