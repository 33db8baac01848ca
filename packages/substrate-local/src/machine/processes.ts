import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './state-file.ts';

/** A process id with its start time, so that a later process with the same id is not mistaken for it. */
export interface ProcessRef {
  pid: number;
  started: string;
}

interface Row extends ProcessRef {
  parent: number;
  group: number;
  /** The first letter of its state, as `ps` gives it. */
  state: string;
}

function procRow(pid: number): Row[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return [
      { pid, state: fields[0] ?? '', parent: Number(fields[1]), group: Number(fields[2]), started: fields[19] ?? '' },
    ];
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return [];
    throw error;
  }
}

function psRows(pid: number | undefined): Row[] {
  const args = [...(pid === undefined ? ['-A'] : ['-p', String(pid)]), '-o', 'pid=,ppid=,pgid=,state=,lstart='];
  const { stdout, error } = spawnSync('ps', args, { encoding: 'utf8', env: { PATH: '/bin:/usr/bin', TZ: 'UTC' } });
  if (error) throw error;
  return [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*\s+(.*\S)/gm)].map(
    ([, id, parent, group, state = '', started = '']) => ({
      pid: Number(id),
      parent: Number(parent),
      group: Number(group),
      state,
      started,
    }),
  );
}

/** Linux containers often have no `ps`, and macOS has no /proc. */
function living(pid?: number): Row[] {
  const pids = (): number[] => (pid === undefined ? readdirSync('/proc').map(Number).filter(Boolean) : [pid]);
  const rows = process.platform === 'linux' ? pids().flatMap(procRow) : psRows(pid);
  return rows.filter(({ state }) => state !== 'Z');
}

export function processRef(pid: number): ProcessRef {
  return { pid, started: living(pid)[0]?.started ?? '' };
}

export function isAlive({ pid, started }: ProcessRef): boolean {
  return living(pid)[0]?.started === started;
}

/** The process, what it started, and what is left in their process groups. */
function treeOf(root: ProcessRef): Row[] {
  const rows = living();
  if (rows.some(({ pid, started }) => pid === root.pid && started !== root.started)) return [];
  const tree = rows.filter(({ pid, group }) => pid === root.pid || group === root.pid);
  for (const { pid } of tree) {
    tree.push(...rows.filter((row) => (row.parent === pid || row.group === pid) && !tree.includes(row)));
  }
  return tree;
}

function send(targets: readonly ProcessRef[], signal: NodeJS.Signals): void {
  for (const { pid } of targets.filter(isAlive)) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') throw error;
    }
  }
}

export function freezeTree(root: ProcessRef): void {
  // The second pass catches a child that was started during the first.
  send(treeOf(root), 'SIGSTOP');
  send(treeOf(root), 'SIGSTOP');
}

export function thawTree(root: ProcessRef): void {
  send(treeOf(root), 'SIGCONT');
}

/** Asks the whole tree to end, and kills what is left after the grace period. */
export async function endTree(root: ProcessRef, graceMs = 5000): Promise<void> {
  const tree = treeOf(root);
  send(tree, 'SIGTERM');
  send(tree, 'SIGCONT');
  const deadline = Date.now() + graceMs;
  while (tree.some(isAlive) && Date.now() < deadline) await sleep(25);
  send([...tree, ...treeOf(root)], 'SIGKILL');
}
