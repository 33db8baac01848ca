/** Runs the runtime's trusted steps, one at a time, with the services that a job has on GitHub Actions. */

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_BRANCH_ITEM, redact } from '@open-autonomy/gates';
import { type Jobs, type StepServices, sendNotice } from '@open-autonomy/runtime';
import { type Base, baseReader, openPorts, type Ports } from '../ports.ts';
import { type JobStore, jobStore, localRunner } from '../runs/local-runner.ts';
import type { SchedulerSettings, StepEvent } from './settings.ts';

export interface Control {
  wake(item: number | undefined): void;
  /** The queue has changed. */
  nudge(): void;
}

export class StepRunner {
  readonly settings: SchedulerSettings;
  readonly store: JobStore;
  readonly jobs: Jobs;
  /** Fires when the present spell of work is to end. */
  halt: AbortSignal | undefined;
  ports: Ports;
  /** How many steps have ended, so that a view knows when to look again. */
  steps = 0;
  readonly #readBase: (ports: Ports) => Promise<Base>;
  #lastInLine: Promise<void> = Promise.resolve();

  constructor(settings: SchedulerSettings, control: Control) {
    const { backend, variables, leavesGoals } = settings;
    const store = jobStore(backend.stateDir);
    this.settings = settings;
    this.store = store;
    this.ports = openPorts(backend, join(backend.stateDir, 'cache'));
    this.#readBase = baseReader(variables);
    this.jobs = {
      runner: localRunner(store, backend.host.self, control.nudge),
      async startChecks(item, sha) {
        const measuring = store
          .active()
          .some(({ request }) => request.kind === 'checks' && request.item === item && request.sha === sha);
        if (item === DEFAULT_BRANCH_ITEM && (leavesGoals || measuring)) return;
        store.add({ kind: 'checks', item, sha });
        control.nudge();
      },
      wakeControl: async (item) => control.wake(item),
      async resume(id) {
        const stored = store.get(id);
        return stored?.progress?.step === 'apply' && !stored.end;
      },
      linkTo: (id) => `\`open-autonomy runs show ${id}\``,
    };
  }

  base(): Promise<Base> {
    return this.#readBase(this.ports);
  }

  /** Opens the ports afresh, which empties the log's cache. Call it only while no run is under way. */
  renewCaches(): void {
    this.ports = openPorts(this.settings.backend, join(this.settings.backend.stateDir, 'cache'));
  }

  say(line: string): void {
    this.settings.say(redact(line, this.settings.secrets));
  }

  around<T>(event: StepEvent, step: () => Promise<T>): Promise<T> {
    return (this.settings.aroundStep?.(event, step) ?? step()).finally(() => {
      this.steps += 1;
    });
  }

  async #turn(): Promise<() => void> {
    const ahead = this.#lastInLine;
    let leave = (): void => {};
    this.#lastInLine = new Promise((resolve) => {
      leave = resolve;
    });
    await ahead;
    return leave;
  }

  step<T>(event: StepEvent, act: (services: StepServices) => Promise<T>): Promise<T> {
    const { variables, secrets, budgetsFor, urlOf } = this.settings;
    return this.around(event, async () => {
      let leave = await this.#turn();
      try {
        const { installation } = await this.base();
        return await act({
          ...this.ports,
          installation,
          jobs: this.jobs,
          goals: this.settings.goals,
          budgets: budgetsFor(event.run, (id) => this.store.locateFolder(id)),
          run: { id: event.run, attempt: 1 },
          secrets: [...secrets],
          notify: ({ item, ...notice }) =>
            sendNotice(installation.policy.human.surfaces, variables, { ...notice, url: urlOf(item) }),
          say: (line) => this.say(line),
          // Give up the turn while asleep, so that other steps go on while this one waits minutes for a workflow.
          sleep: async (ms) => {
            leave();
            await sleep(ms, undefined, { signal: this.halt }).catch(() => {});
            leave = await this.#turn();
          },
        });
      } finally {
        leave();
      }
    });
  }
}
