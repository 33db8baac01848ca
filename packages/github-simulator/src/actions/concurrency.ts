import type { Repository, Run } from '../model/repository.ts';
import type { Job } from '../model/runs.ts';
import { isRecord } from '../rest/input.ts';

export interface Contender {
  subject: Run | Job;
  start: () => void;
  cancel: () => void;
}

const MAX_PENDING = 100;

/** Groups are shared by all of a repository's workflows and jobs, and their names ignore letter case. */
export class ConcurrencyGroups {
  /** The first of each group is running, and the others are pending. */
  readonly #groups = new Map<string, Contender[]>();

  /** `setting` is an evaluated `concurrency:` value, if there is one. */
  enter(repository: Repository, setting: unknown, newcomer: Contender): void {
    const {
      group,
      queue,
      'cancel-in-progress': preempts,
    } = isRecord(setting) ? setting : ({ group: setting } as Record<string, unknown>);
    if (!group) {
      newcomer.start();
      return;
    }
    const key = `${repository.id} ${String(group).toLowerCase()}`;
    const line = this.#groups.get(key) ?? [];
    this.#groups.set(key, line);
    const [running, ...pending] = line;
    line.push(newcomer);
    if (!running) newcomer.start();
    else if (queue !== 'max') for (const replaced of preempts ? [...pending, running] : pending) replaced.cancel();
    else if (pending.length >= MAX_PENDING) newcomer.cancel();
  }

  leave(subject: Run | Job): void {
    for (const [key, line] of this.#groups) {
      const at = line.findIndex((contender) => contender.subject === subject);
      if (at < 0) continue;
      line.splice(at, 1);
      if (line.length === 0) this.#groups.delete(key);
      else if (at === 0) line[0]?.start();
      return;
    }
  }
}
