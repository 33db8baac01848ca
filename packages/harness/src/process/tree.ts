import { setTimeout as sleep } from 'node:timers/promises';
import { hasVariable, linuxProcess, listProcesses, type ProcessRow } from './table.ts';

const GRACE_MS = 2000;
const POLL_MS = 25;

const living = new Set<ProcessTree>();
process.once('exit', () => {
  for (const tree of living) tree.send('SIGKILL');
});

/**
 * All that one process started. Its group is not enough: agent programs give each command a session of its
 * own, and a daemon also leaves its parent. Such an orphan is known by a variable that it inherited.
 */
export class ProcessTree {
  readonly #root: number;
  readonly #marker: string;
  readonly #started: number;
  /** Start times by pid. A member stays one after its parent has gone. */
  readonly #known = new Map<number, number>();

  /** `root` leads its own process group, and has `marker` in its environment. */
  constructor(root: number, marker: string) {
    this.#root = root;
    this.#marker = marker;
    this.#started = (linuxProcess(root) ?? linuxProcess(process.pid))?.started ?? 0;
    living.add(this);
  }

  /** Asks every member to end, and kills those that do not. */
  async end(): Promise<void> {
    let left = this.send('SIGTERM');
    const killAt = performance.now() + GRACE_MS;
    while (left > 0 && performance.now() < killAt + GRACE_MS) {
      await sleep(POLL_MS);
      left = this.send(performance.now() < killAt ? 0 : 'SIGKILL');
    }
    living.delete(this);
  }

  /** Returns how many members the signal reached. */
  send(signal: NodeJS.Signals | 0): number {
    return this.#members().filter(({ pid }) => {
      try {
        return process.kill(pid, signal);
      } catch {
        return false;
      }
    }).length;
  }

  #members(): ProcessRow[] {
    const table = listProcesses();
    const adopters = ownAncestors(table);
    const recent = table.filter(({ started }) => started >= this.#started);
    const members = new Set(
      recent.filter(
        ({ pid, parent, group, started }) =>
          group === this.#root ||
          this.#known.get(pid) === started ||
          (adopters.has(parent) && hasVariable(pid, this.#marker)),
      ),
    );
    for (const member of members) {
      this.#known.set(member.pid, member.started);
      for (const row of recent) if (row.parent === member.pid) members.add(row);
    }
    return [...members];
  }
}

/** An orphan is adopted by process 1, or by a supervisor above us. */
function ownAncestors(table: ProcessRow[]): Set<number> {
  const parents = new Map(table.map(({ pid, parent }) => [pid, parent]));
  const ancestors = new Set([1, process.ppid]);
  for (const pid of ancestors) ancestors.add(parents.get(pid) || 1);
  return ancestors;
}
