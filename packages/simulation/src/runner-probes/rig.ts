/** A real runner in a throwaway repository, and the means to see what its runs do. */
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Run, type Runner, readIfThere, UserError, writeWhole } from '@open-autonomy/core';
import type { CodeHost } from '@open-autonomy/runtime';
import { hasEnded } from '@open-autonomy/substrate-local';

const PATIENCE_MS = 120_000;

/** What the probe script is to do. */
export interface Plan {
  /** Whether the probe goes on until it is released. */
  holds?: boolean;
  writes?: string;
  result?: object;
}

export interface Sighting {
  params: Record<string, string>;
  prompt: string;
}

export interface Rig {
  runner: Runner;
  /** The code host, as a maintainer. */
  host: CodeHost;
  /** Resolves once the runner has nothing left to do. Call it only while no run is held. */
  idle(): Promise<void>;
  /** Lets the time of the probes' schedule come. */
  tick(): Promise<void>;
  /** Commits to the default branch, as a maintainer. */
  push(): Promise<void>;
  /** For a runner whose runs are carried out by hand, and not by the probe script. */
  person?: { read(run: Run): Promise<Sighting | undefined>; end(run: Run, status: 'done' | 'failed'): Promise<void> };
  close(): Promise<void>;
}

/** Polls until `look` finds something. Undefined if it has not in time. */
export async function waitFor<T>(look: () => Promise<T | undefined | false>, ms = PATIENCE_MS): Promise<T | undefined> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  return undefined;
}

export class Bench {
  readonly rig: Rig;
  /** How many requests the scripted model has had. */
  readonly modelRequests: () => number;
  readonly #folder: string;
  readonly #signal: AbortSignal;
  #count = 0;

  /** `folder` is where the probe script finds its plans and leaves its notes. */
  constructor(rig: Rig, folder: string, modelRequests: () => number, signal: AbortSignal) {
    this.#signal = signal;
    this.rig = rig;
    this.#folder = folder;
    this.modelRequests = modelRequests;
  }

  #file(name: string | undefined, ending: string): string {
    return join(this.#folder, `${name}.${ending}`);
  }

  task(): Promise<number> {
    return this.rig.host.createIssue({ title: 'A task for a probe', body: '', labels: [] });
  }

  /** Stores a plan for the probe script. A run with no `plan` parameter follows the plan of its agent's name. */
  plan(name: string, plan: Plan): void {
    writeFileSync(this.#file(name, 'plan'), JSON.stringify(plan));
  }

  launch(agent: string, item: number | undefined, plan: Plan, params: Record<string, string> = {}): Promise<Run> {
    this.#count += 1;
    const name = `p${this.#count}`;
    this.plan(name, plan);
    return this.rig.runner.launch({ agent, ref: item?.toString(), params: { plan: name, ...params } });
  }

  seen(name: string | undefined): Sighting | undefined {
    const text = readIfThere(this.#file(name, 'seen'));
    return text === undefined ? undefined : JSON.parse(text);
  }

  async sighting(run: Run): Promise<Sighting | undefined> {
    return this.rig.person ? this.rig.person.read(run) : this.seen(run.params.plan);
  }

  async toStatus({ id }: Run): Promise<Run['status'] | undefined> {
    if (this.#signal.aborted) throw new UserError('It was interrupted.');
    return (await this.rig.runner.get(id))?.status;
  }

  /** Waits for a run's work to begin. Undefined if the run ended first. */
  async begun(run: Run): Promise<Sighting | undefined> {
    await waitFor(async () => (await this.sighting(run)) ?? hasEnded(await this.toStatus(run)));
    return this.sighting(run);
  }

  ended(run: Run, ms?: number): Promise<Run['status'] | undefined> {
    return waitFor(async () => [await this.toStatus(run)].find(hasEnded), ms);
  }

  async release(run: Run, status: 'done' | 'failed' = 'done'): Promise<void> {
    if (this.rig.person) await this.rig.person.end(run, status);
    else writeWhole(this.#file(run.params.plan, 'outcome'), status);
  }

  async finish(run: Run, status?: 'done' | 'failed'): Promise<Run['status'] | undefined> {
    await this.release(run, status);
    return this.ended(run);
  }

  /** Runs a probe to its end. */
  async perform(agent: string, item: number | undefined, plan: Plan): Promise<Sighting | undefined> {
    const run = await this.launch(agent, item, plan);
    await this.finish(run);
    return this.sighting(run);
  }

  /** Whether the probe of a held run is being given time by the machine. */
  async hasPulse(run: Run): Promise<boolean> {
    const file = this.#file(run.params.plan, 'pulse');
    const before = readIfThere(file);
    return existsSync(file) && !!(await waitFor(async () => readIfThere(file) !== before, 1500));
  }
}
