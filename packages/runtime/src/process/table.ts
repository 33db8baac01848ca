import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A process id with its start time, so that a later process with the same id is not mistaken for it. */
export interface ProcessRef {
  pid: number;
  started: string;
}

export interface ProcessRow extends ProcessRef {
  parent: number;
  group: number;
  /** The first letter of its state, as `ps` gives it. */
  state: string;
}

function procRow(pid: number): ProcessRow[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return [
      { pid, state: fields[0] ?? '', parent: Number(fields[1]), group: Number(fields[2]), started: fields[19] ?? '' },
    ];
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}

function psRows(pid: number | undefined): ProcessRow[] {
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
export function listProcesses(pid?: number): ProcessRow[] {
  const pids = (): number[] => (pid === undefined ? readdirSync('/proc').map(Number).filter(Boolean) : [pid]);
  const rows = process.platform === 'linux' ? pids().flatMap(procRow) : psRows(pid);
  return rows.filter(({ state }) => state !== 'Z');
}

export function processRef(pid: number): ProcessRef {
  return { pid, started: listProcesses(pid)[0]?.started ?? '' };
}

export function isAlive({ pid, started }: ProcessRef): boolean {
  return listProcesses(pid)[0]?.started === started;
}

/** False too for another user's process, and where there is no /proc. */
export function hasVariable(pid: number, name: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`${name}=`);
  } catch {
    return false;
  }
}
