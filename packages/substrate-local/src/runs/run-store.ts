/** One folder for each run. Every file in it has one writer, so the scheduler and the command line need no lock. */
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, type RunStatus, readState, writeState } from '@open-autonomy/core';

const KEPT_DAYS = 30;

export type EndStatus = Exclude<RunStatus, 'running' | 'paused'>;

export interface StoredRun<Request, Progress> {
  id: string;
  folder: string;
  /** What was asked for. It never changes. */
  request: Request;
  /** Written by whoever carries the run out. */
  progress: Progress | undefined;
  /** The status that someone has asked for since. */
  wish: RunStatus | undefined;
  end: { status: EndStatus; detail: string; at: string } | undefined;
}

export function hasEnded(status: RunStatus | undefined): status is EndStatus {
  return status === 'done' || status === 'failed' || status === 'cancelled';
}

export class RunStore<Request extends object, Progress extends object> {
  readonly #runs: string;
  /** An empty file for each run that has not ended, so that a look at them does not cost more with history. */
  readonly #active: string;

  constructor(folder: string) {
    this.#runs = join(folder, 'runs');
    this.#active = join(folder, 'active');
    mkdirSync(this.#runs, { recursive: true, mode: 0o700 });
    mkdirSync(this.#active, { recursive: true });
  }

  locateFolder(id: string): string {
    return join(this.#runs, id);
  }

  /**
   * Stores a run, and gives its id. Ids are times, so they sort by age and do not repeat in a decision log that
   * outlives this folder.
   */
  add(request: Request): string {
    for (let time = Date.now(); ; time += 1) {
      const id = String(time);
      try {
        mkdirSync(this.locateFolder(id));
      } catch (error) {
        if (errorCode(error) === 'EEXIST') continue;
        throw error;
      }
      writeState('run-request', join(this.locateFolder(id), 'request.json'), request);
      writeFileSync(join(this.#active, id), '');
      return id;
    }
  }

  get(id: string): StoredRun<Request, Progress> | undefined {
    if (!/^\d+$/.test(id)) return undefined;
    const folder = this.locateFolder(id);
    const read = <T>(name: string): T | undefined => readState<T>(`run-${name}`, join(folder, `${name}.json`));
    const request = read<Request>('request');
    const wish = read<{ status: RunStatus }>('wish')?.status;
    return request && { id, folder, request, wish, progress: read('progress'), end: read('end') };
  }

  /** Oldest first. */
  active(): StoredRun<Request, Progress>[] {
    return readdirSync(this.#active)
      .sort()
      .flatMap((id) => this.get(id) ?? [])
      .filter(({ end }) => !end);
  }

  /** Newest first. */
  recent(count: number): StoredRun<Request, Progress>[] {
    const ids = readdirSync(this.#runs).sort().reverse();
    return ids.slice(0, count).flatMap((id) => this.get(id) ?? []);
  }

  setProgress(id: string, progress: Progress): void {
    writeState('run-progress', join(this.locateFolder(id), 'progress.json'), progress);
  }

  setWish(id: string, status: RunStatus): void {
    writeState('run-wish', join(this.locateFolder(id), 'wish.json'), { status });
  }

  end(id: string, status: EndStatus, detail: string): void {
    writeState('run-end', join(this.locateFolder(id), 'end.json'), { status, detail, at: new Date().toISOString() });
    rmSync(join(this.#active, id), { force: true });
  }

  /** Removes the transcripts and logs of old runs. The decision log keeps what was decided. */
  prune(): void {
    const oldest = Date.now() - KEPT_DAYS * 86_400_000;
    for (const id of readdirSync(this.#runs).filter((name) => Number(name) < oldest)) {
      if (!existsSync(join(this.#active, id))) rmSync(this.locateFolder(id), { recursive: true, force: true });
    }
  }
}
