import { setTimeout as sleep } from 'node:timers/promises';
import { hasVariable, listProcesses, type ProcessRef, type ProcessRow } from './table.ts';

const GRACE_MS = 2000;
const POLL_MS = 25;

/**
 * A process that leads its own group, with all that it started. The group is not enough: agent programs give each
 * command a session of its own, and a daemon leaves its parent. Such an orphan is known by `marker`, a variable that
 * it inherited.
 */
export interface ProcessTree extends ProcessRef {
  marker?: string;
}

/** `known` are members that were seen before. They stay members after their parent has gone. */
function findMembers({ pid: root, started, marker }: ProcessTree, known: readonly ProcessRef[] = []): ProcessRow[] {
  const rows = listProcesses();
  if (rows.some((row) => row.pid === root && row.started !== started)) return [];
  // An orphan is adopted by process 1, or by a supervisor above us.
  const adopters = new Set([1, process.ppid]);
  for (const pid of adopters) adopters.add(rows.find((row) => row.pid === pid)?.parent || 1);
  const members = new Set(
    rows.filter(
      (row) =>
        row.pid === root ||
        row.group === root ||
        known.some(({ pid, started }) => pid === row.pid && started === row.started) ||
        (marker !== undefined && adopters.has(row.parent) && hasVariable(row.pid, marker)),
    ),
  );
  for (const { pid } of members) for (const row of rows) if (row.parent === pid || row.group === pid) members.add(row);
  return [...members];
}

/** Gives the members that the signal reached. */
export function signalTree(tree: ProcessTree, signal: NodeJS.Signals | 0, known?: readonly ProcessRef[]): ProcessRef[] {
  return findMembers(tree, known).filter(({ pid }) => {
    try {
      return process.kill(pid, signal);
    } catch {
      // It has ended meanwhile, or is another user's.
      return false;
    }
  });
}

export function freezeTree(tree: ProcessTree): void {
  // The second pass catches a child that was started during the first.
  signalTree(tree, 'SIGSTOP');
  signalTree(tree, 'SIGSTOP');
}

export function thawTree(tree: ProcessTree): void {
  signalTree(tree, 'SIGCONT');
}

/** Asks every member to end, and kills those that are left after the grace period. */
export async function endTree(tree: ProcessTree, graceMs = GRACE_MS): Promise<void> {
  let left = signalTree(tree, 'SIGTERM');
  if (left.length > 0) signalTree(tree, 'SIGCONT', left);
  const killAt = performance.now() + graceMs;
  while (left.length > 0 && performance.now() < killAt + GRACE_MS) {
    await sleep(POLL_MS);
    left = signalTree(tree, performance.now() < killAt ? 0 : 'SIGKILL', left);
  }
}
