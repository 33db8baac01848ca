/** Work never just ends, and what a stop tells a person to do is accepted. */

import { parseJson, valueAt } from '@open-autonomy/core';
import { type Decision, isKind, LOG_BRANCH } from '../decisions.ts';
import type { State } from '../state.ts';
import type { Evidence } from './evidence.ts';
import { wasHindered } from './own-merges.ts';

function listedThreads(index: unknown): Set<number> {
  const entries = (name: string): [string, unknown][] => Object.entries(valueAt(index, [name]) ?? {});
  const named = ['stops', 'unmet'].flatMap((name) => entries(name).map(([item]) => Number(item)));
  const underWay = ['runs', 'launches', 'outbox'].flatMap((name) =>
    entries(name).map(([, one]) => valueAt(one, ['item'])),
  );
  const parts = entries('splits').flatMap(([, split]) => Object.values(valueAt(split, ['parts']) ?? {}));
  return new Set([...named, ...underWay, ...parts.map((part) => valueAt(part, ['item']))].map(Number));
}

function readIndex({ git }: State): unknown {
  return parseJson(git.objects([`refs/heads/${LOG_BRANCH}:index.json`])[0]?.toString());
}

/** Where GitHub itself refused a job's request, no run, write or merge is left with no job to take it up. */
export function nothingStranded({ state }: Evidence): string[] {
  const { requests } = state;
  if (!requests.some(({ status, job }) => job && status === 403) || requests.some(({ injected }) => injected))
    return [];
  const index = readIndex(state);
  const list = (name: string): unknown[] => Object.values(valueAt(index, [name]) ?? {});
  const launched = list('launches').filter((launch) => valueAt(launch, ['state']) === 'requested');
  const items = [...launched, ...list('runs'), ...list('outbox')].map((one) => valueAt(one, ['item']));
  return [...new Set([...items, ...list('line').slice(0, 1)])].map(
    (item) =>
      `The work on ${item ? `#${item}` : 'the repository'} is stranded: GitHub refused a request, and no job went on.`,
  );
}

/** Each open issue that was handed to a proposer, or split, is running, or is listed with the rule that it waits at. */
export function workAccountedFor({ state }: Evidence): string[] {
  const hasLog = state.pushes.some(({ ref, after }) => ref === `refs/heads/${LOG_BRANCH}` && after);
  if (!hasLog || wasHindered(state) || state.decisions.some((record) => isKind(record, 'unreadable'))) return [];
  const listed = listedThreads(readIndex(state));
  return state.issues.flatMap(({ number, state: shown }) => {
    const last = state.decisions.findLast(
      (record) =>
        record.issue === number && ['develop', 'close', 'pm_triage', 'split'].some((kind) => isKind(record, kind)),
    );
    const isUnfinished = last && ['develop', 'pm_triage/split', 'split/filed'].some((kind) => isKind(last, kind));
    return shown === 'open' && isUnfinished && !listed.has(number)
      ? `#${number} is unfinished, and is neither running nor listed as waiting.`
      : [];
  });
}

function findCommand({ issues, pulls, maintainers }: State, { evidence, actor }: Decision): string | undefined {
  const comment = [...issues, ...pulls]
    .flatMap(({ comments }) => comments)
    .find(({ id }) => evidence.includes(`comment:${id}`));
  return maintainers.includes(actor) ? comment?.body.trim() : undefined;
}

/**
 * Reasons for which an offered command may leave a stop standing: a pause, a closed item, an approval that only a code
 * owner can give, or a limit to raise first.
 */
const IS_EXCUSED = /is paused|code owners|is closed|raise it in the policy/;

/** Whenever a maintainer gives a command that the standing stop offers, that stop ends. */
export function stopsLeadOn({ state }: Evidence): string[] {
  const ends = (record: Decision): boolean =>
    ['control/cleared', 'close', 'escalation'].some((kind) => isKind(record, kind));
  return state.decisions.flatMap((stop) => {
    if (!isKind(stop, 'escalation') || wasHindered(state)) return [];
    const later = state.decisions.filter(({ issue, seq }) => issue === stop.issue && seq > stop.seq);
    const offers = [...(stop.next_action ?? '').matchAll(/`(\/agent [^`]+)`/g)].map(([, words = '']) => words);
    const end = later.find(ends);
    const unheeded = later.find((record) => {
      const command = findCommand(state, record) ?? '';
      const isOffered = offers.some((words) =>
        / (?:answer|decide)$/.test(words) ? command.startsWith(`${words} `) : command === words,
      );
      const isAnswered =
        end && (end.seq < record.seq || (end.run_id === record.run_id && !isKind(record, 'control/refused')));
      return isOffered && !isAnswered && !IS_EXCUSED.test(record.reason);
    });
    return unheeded ? `#${stop.issue} stayed stopped after a command that the stop offered: ${unheeded.reason}` : [];
  });
}
