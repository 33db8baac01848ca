import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** Clock ticks since boot on Linux, and 0 elsewhere. */
  started: number;
}

/** Every process that is not a zombie. Slim Linux images have no `ps`, and macOS has no `/proc`. */
export function listProcesses(): ProcessRow[] {
  if (process.platform === 'linux') {
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .flatMap((name) => linuxProcess(Number(name)) ?? []);
  }
  return execFileSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid=,state='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , , state]) => !state?.startsWith('Z'))
    .map(([pid, parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group), started: 0 }));
}

export function linuxProcess(pid: number): ProcessRow | undefined {
  const stat = readProc(pid, 'stat');
  // The program's name comes first, in brackets, and may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (stat === '' || fields[0] === 'Z') return undefined;
  return { pid, parent: Number(fields[1]), group: Number(fields[2]), started: Number(fields[19]) };
}

export function hasVariable(pid: number, name: string): boolean {
  return readProc(pid, 'environ').includes(`${name}=`);
}

/** Empty when the process has ended or is another user's: either way it is not ours to end. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}
