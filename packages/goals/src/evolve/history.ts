/** What the goal loop keeps on disk, so that a later process can carry on. */
import { appendFileSync, mkdirSync, readFileSync, truncateSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { decodeState, describeError, encodeState, readIfThere, UserError, writeState } from '@open-autonomy/core';
import type { GoalState } from '../rules/fitness.ts';

export interface Snapshot {
  commit: string;
  fitness: number;
  goals: { id: string; weight: number; state: GoalState }[];
}

export interface CycleStart {
  event: 'started';
  cycle: number;
  at: string;
  goal: string;
  task: number;
  maxMinutes: number;
  before: Snapshot;
}

/** `waiting`: a person has to act. `refused`: no attempt got through the gates. */
export type CycleOutcome = 'kept' | 'waiting' | 'refused';

export interface CycleEnd {
  event: 'ended';
  cycle: number;
  at: string;
  goal: string;
  task: number;
  outcome: CycleOutcome;
  reason: string;
  after: Snapshot;
}

export type CycleEvent = CycleStart | CycleEnd;

export class CycleHistory {
  readonly file: string;
  readonly heartbeatFile: string;
  /** The files that stop the loop. The first is this repository's, and the second stops every loop of this user. */
  readonly killSwitches: readonly [string, string];
  readonly #folder: string;

  constructor(stateDir: string) {
    this.#folder = join(stateDir, 'evolve');
    this.file = join(this.#folder, 'cycle-history.jsonl');
    this.heartbeatFile = join(this.#folder, 'heartbeat.json');
    this.killSwitches = [join(this.#folder, 'KILL'), join(homedir(), '.config', 'evolve', 'KILL')];
  }

  /**
   * Reads the events, less an unfinished last line. That was being written when the process died, so nothing was done
   * on the strength of it.
   */
  read(): CycleEvent[] {
    const lines = (readIfThere(this.file) ?? '').split('\n').slice(0, -1);
    return lines.flatMap((line, index) =>
      line.trim() ? [decodeState<CycleEvent>('cycle', line, `${this.file}:${index + 1}`)] : [],
    );
  }

  /** Returns only once the line is on disk and reads back. */
  append(event: CycleEvent): void {
    const line = encodeState('cycle', event);
    try {
      mkdirSync(this.#folder, { recursive: true });
      appendFileSync(this.file, '');
      truncateSync(this.file, readFileSync(this.file).lastIndexOf('\n') + 1);
      appendFileSync(this.file, line, { flush: true });
      if (!readFileSync(this.file, 'utf8').endsWith(line)) throw new Error('it did not read back');
    } catch (error) {
      throw new UserError(`Cycle ${event.cycle} could not be recorded in ${this.file}: ${describeError(error)}.`);
    }
  }

  beat(doing: string): void {
    writeState('heartbeat', this.heartbeatFile, { pid: process.pid, at: new Date().toISOString(), doing });
  }
}
