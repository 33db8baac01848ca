import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { DirectGit } from './direct-git.ts';

export interface Launch {
  command: string[];
  cwd: string;
  env: Record<string, string>;
  signal: AbortSignal;
  onLine: (line: string) => void;
}

/** Does in this process what a JavaScript action's own would, and gives its exit code. */
export type InProcessAction = (step: Pick<Launch, 'env' | 'signal' | 'onLine'> & { git: DirectGit }) => Promise<number>;

/** The runner's own patience after SIGINT, and then after SIGTERM. */
const GRACE_MS = [7500, 2500] as const;
const LAST_MOMENT_MS = 1000;
/** How long to wait for a step's output to end, since a process left in the background can hold it open. */
const OUTPUT_WAIT_MS = 2000;

/** False when the group has no process left. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

/** The processes of one job. Each step leads its own group, so that what it leaves behind can be ended. */
export class Processes {
  readonly #groups = new Set<number>();

  /** After `termination`, a process has only a moment to clean up. */
  constructor(termination: AbortSignal) {
    termination.addEventListener('abort', () => setTimeout(() => this.endAll(), LAST_MOMENT_MS).unref());
  }

  /** Runs a step's process, and gives its exit code. */
  run({ command: [program = '', ...args], cwd, env, signal, onLine }: Launch): Promise<number> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
      child.on('error', (error) => reject(new Error(`Could not start ${program} in ${cwd}: ${error.message}`)));
      const { pid } = child;
      if (pid === undefined) return;
      this.#groups.add(pid);
      const timers: NodeJS.Timeout[] = [];
      const stop = (): void => {
        // As on GitHub, only the step's own process is asked to stop. It must pass the signal on itself.
        child.kill('SIGINT');
        const [first, second] = GRACE_MS;
        timers.push(setTimeout(() => child.kill('SIGTERM'), first));
        timers.push(setTimeout(() => signalGroup(pid, 'SIGKILL'), first + second));
      };
      const finish = (): void => {
        for (const timer of timers) clearTimeout(timer);
        signal.removeEventListener('abort', stop);
        if (!signalGroup(pid, 0)) this.#groups.delete(pid);
        resolve(child.exitCode ?? 1);
      };
      signal.addEventListener('abort', stop, { once: true });
      for (const input of [child.stdout, child.stderr])
        createInterface({ input, crlfDelay: Infinity }).on('line', onLine);
      child.on('exit', () => timers.push(setTimeout(() => setImmediate(finish), OUTPUT_WAIT_MS)));
      child.on('close', finish);
    });
  }

  endAll(): void {
    for (const leader of this.#groups) signalGroup(leader, 'SIGKILL');
    this.#groups.clear();
  }
}
