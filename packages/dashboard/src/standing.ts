/** Where an item stands, in a maintainer's words. */

import {
  findProposal,
  hasLabel,
  type Item,
  is,
  LABEL,
  type LogIndex,
  type RuleName,
  type ThreadState,
  taskState,
} from '@open-autonomy/gates';
import type { Tone } from './tone.ts';

/** The filters of the list, with their names. */
export const GROUPS = {
  waiting: 'Waits for you',
  working: 'Under way',
  stopped: 'Stopped',
  idle: 'Not started',
  merged: 'Merged',
  closed: 'Closed',
};

export interface Standing {
  group: keyof typeof GROUPS;
  words: string;
  tone: Tone;
  /** Markdown, as the gates wrote it. */
  reason?: string | undefined;
  since?: string | undefined;
}

export interface Known {
  index: LogIndex;
  /** Whether anything carries the runs out. */
  isWorking: boolean;
  /** The labels of the item's pull request. */
  moreLabels?: readonly string[] | undefined;
  /** Without the thread, an item that nothing waits on or runs for counts as not started. */
  thread?: ThreadState | undefined;
  isReverted?: boolean;
}

const STOPS: Record<string, [Standing['group'], string, Tone]> = {
  'needs-info': ['idle', 'Waits for the reporter', 'plain'],
  'human-required': ['waiting', 'Needs you', 'wait'],
  'ci-repeated-failure': ['stopped', 'The checks keep failing', 'bad'],
  'review-repeated-failure': ['stopped', 'The reviewer keeps objecting', 'bad'],
  'risky-change': ['waiting', 'Needs your judgment', 'wait'],
  'merge-conflict': ['stopped', 'Has a conflict', 'bad'],
  'budget-exhausted': ['stopped', 'Out of attempts or budget', 'bad'],
  'policy-blocked': ['stopped', 'Blocked by the policy', 'bad'],
  cancelled: ['stopped', 'Stopped', 'bad'],
};

/** Puts a maintainer's words for a stop in place of its name, in a comment of ours. */
export function inStopWords(text: string): string {
  return text.replace(/\*\*Stopped: `([\w-]+)`\.\*\*/, (_, state: string) => `**${STOPS[state]?.[1] ?? 'Stopped'}.**`);
}

/** Stopped work waits for a maintainer too. */
export function isInGroup({ group }: Standing, wanted: string): boolean {
  return !wanted || group === wanted || (wanted === 'waiting' && group === 'stopped');
}

const UNDER_WAY: Partial<Record<RuleName, string>> = {
  'checks-pass': 'Being checked',
  reviewed: 'Being reviewed',
  'its-turn': 'In line to merge',
  'not-suspended': 'Merges are suspended',
  'not-paused': 'Paused',
};

function findHalt({ number, labels }: Item, { index, moreLabels = [] }: Known): Standing | undefined {
  const [stop, hold] = [index.stops[number], index.holds[number]];
  if (hasLabel([...labels, ...moreLabels], LABEL.paused))
    return {
      group: 'stopped',
      words: 'On hold',
      tone: 'wait',
      reason: 'No agent works on it, and nothing of it merges.',
    };
  if (!stop) return hold ? { group: 'waiting', words: 'Its merge is held', tone: 'wait', reason: hold } : undefined;
  const [group, words, tone] = stop.awaitsApproval
    ? (['waiting', 'Waits for your approval', 'wait'] as const)
    : (STOPS[stop.state] ?? ['stopped', 'Stopped', 'bad']);
  // Drop the reason's first sentence, which only repeats "Waits for your approval".
  const reason = stop.awaitsApproval ? stop.reason?.replace(/^.*? approval\. (?=\S)/, '') : stop.reason;
  return { group, words, tone, reason, since: stop.since };
}

function findWork({ number }: Item, { index, isWorking }: Known): Standing | undefined {
  const [run, launch] = [index.runs, index.launches].map((all) => all.find(({ item }) => item === number));
  const working = (words: string): Standing => ({ group: 'working', words, tone: 'info' });
  const rule = index.unmet[number];
  if (!isWorking && (run || launch || rule === 'checks-pass'))
    return { group: 'stopped', words: 'Interrupted', tone: 'wait', reason: 'Nothing is running on this machine.' };
  if (run || launch) return working(run ? `${run.agent} is at work` : `${launch?.agent} is queued`);
  if (index.splits[number]) return working('Worked on in parts');
  return findProposal(index, number) && working((rule && UNDER_WAY[rule]) || 'Proposed');
}

export function findStanding(item: Item, known: Known): Standing {
  const { index, thread, isReverted } = known;
  const isLive = item.state === 'open' || findProposal(index, item.number) !== undefined;
  const present = isLive && (findHalt(item, known) ?? findWork(item, known));
  const isBegunAnew = findProposal(index, item.number) !== undefined || (present && present.group === 'working');
  if (present) return isReverted && !isBegunAnew ? { ...present, words: 'Reverted', tone: 'bad' } : present;
  const last = thread?.lastMove;
  const since = last?.created_at;
  if (isReverted) return { group: 'closed', words: 'Reverted', tone: 'bad', since };
  const isDone = thread && (taskState(thread) === 'done' || thread.branch.merges.length > 0);
  if (isDone) return { group: 'merged', words: 'Merged', tone: 'good', since };
  if (item.state === 'closed') return { group: 'closed', words: 'Closed', tone: 'plain', since };
  if (last && is(last, 'close') && thread.branch.pulls.length > 0)
    return { group: 'stopped', words: 'Its proposal was closed', tone: 'wait', since };
  return { group: 'idle', words: 'Not started', tone: 'plain', reason: thread?.triage.waits };
}
