import { linkSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, readState, writeState } from '@open-autonomy/core';
import { isAlive, type ProcessRef, processRef } from '@open-autonomy/runtime';

export interface LockHolder extends ProcessRef {
  /** The command that holds it, such as `start`. */
  command: string;
  since: string;
  released?: boolean;
}

export type Locking = { release(): void } | { holder: LockHolder };

function generations(folder: string): number[] {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder)
    .map(Number)
    .filter(Number.isInteger)
    .sort((one, other) => other - one);
}

function holderAt(folder: string, generation: number): LockHolder | undefined {
  const holder = readState<LockHolder>('lock', join(folder, String(generation)));
  return holder && !holder.released && isAlive(holder) ? holder : undefined;
}

export function lockHolder(folder: string): LockHolder | undefined {
  return holderAt(folder, generations(folder)[0] ?? 0);
}

/**
 * The lock is the highest-numbered file, and it is free once its process has gone. Taking it means creating the
 * next number, which only one process can do, so two that find it stale cannot both win.
 */
export function takeLock(folder: string, command: string): Locking {
  const self: LockHolder = { ...processRef(process.pid), command, since: new Date().toISOString() };
  for (;;) {
    const [latest = 0, ...older] = generations(folder);
    const holder = holderAt(folder, latest);
    if (holder) return { holder };

    const draft = join(folder, `draft-${process.pid}`);
    const path = join(folder, String(latest + 1));
    writeState('lock', draft, self);
    try {
      linkSync(draft, path);
    } catch (error) {
      if (errorCode(error) === 'EEXIST') continue;
      throw error;
    } finally {
      rmSync(draft);
    }
    if (generations(folder)[0] !== latest + 1) continue;
    for (const generation of older) rmSync(join(folder, String(generation)), { force: true });
    return { release: () => writeState('lock', path, { ...self, released: true }) };
  }
}
