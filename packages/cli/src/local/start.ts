import { setTimeout as sleep } from 'node:timers/promises';
import { type Engine, requireAllModels, withEngine } from '@open-autonomy/engine/engine';
import type { EngineOptions } from '@open-autonomy/engine/options';
import { listTasks, type TaskSummary, toRun } from '@open-autonomy/substrate-local';
import { openScreen } from '../terminal/board.ts';
import { eventLine, print } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';
import { describeState } from './runs.ts';

const KEPT_EVENTS = 200;
const FRAME_MS = 1000;
/** How often the tasks are read again, since they can change without a step of ours. */
const TASKS_MS = { 'local-git': 5000, github: 60_000 };

const WARNING = 'The sandbox is off: an agent can read and write whatever you can.';

async function showBoard(
  { scheduler, local, proxy }: Engine,
  title: string,
  events: string[],
  until: AbortSignal,
): Promise<void> {
  const { stepRunner, timetable } = scheduler;
  const screen = openScreen(process.stdout);
  const spent = new Map<string, number>();
  const seen = new Set<string>();
  let tasks: TaskSummary[] = [];
  let read = { steps: -1, at: 0 };
  let { profile } = (await stepRunner.base()).installation;

  async function frame(): Promise<void> {
    const active = stepRunner.store.active();
    for (const { id } of active) seen.add(id);
    for (const id of seen) {
      const cents = (await proxy.accountOf(stepRunner.store.locateFolder(id)))?.consumed_usd_cents;
      if (cents !== undefined) spent.set(id, cents);
      if (!active.some((run) => run.id === id)) seen.delete(id);
    }
    if (stepRunner.steps !== read.steps || Date.now() - read.at > TASKS_MS[local.name]) {
      read = { steps: stepRunner.steps, at: Date.now() };
      tasks = await listTasks(stepRunner.ports, 'open');
      ({ profile } = (await stepRunner.base()).installation);
    }
  }

  try {
    while (!until.aborted) {
      // Ignore a failed frame. The scheduler meets the same failure, and says so among the events.
      await frame().catch(() => {});
      const runs = stepRunner.store.active().map((stored) => {
        const { id, agent, ref: item } = toRun(stored);
        return {
          id,
          agent,
          item,
          state: describeState(stored),
          seconds: (Date.now() - Number(id)) / 1000,
          usdCents: spent.get(id),
        };
      });
      const usdCents = [...spent.values()].reduce((sum, cents) => sum + cents, 0);
      screen.draw({ title, runs, tasks, schedule: timetable.slots(profile, new Date()), usdCents, events });
      await sleep(FRAME_MS, undefined, { signal: until }).catch(() => {});
    }
  } finally {
    screen.close();
  }
}

export function start(options: EngineOptions & { plain?: boolean; untilIdle?: boolean }): Promise<void> {
  const untilIdle = options.untilIdle === true;
  const live = process.stdout.isTTY && !options.plain && !untilIdle && process.env.TERM !== 'dumb';
  const events: string[] = [];
  const say = (line: string): void => {
    if (live) events.push(eventLine(line));
    else print(eventLine(line));
    events.splice(0, events.length - KEPT_EVENTS);
  };

  return untilInterrupted((signal) =>
    withEngine({ ...options, command: 'start', say, watchesBacklog: true }, async (engine) => {
      const { scheduler, local } = engine;
      await requireAllModels(engine);
      const { profile, policy } = (await scheduler.stepRunner.base()).installation;
      const title = `${profile.name} on ${local.host.defaultBranch} (${local.name}), at the level ${policy.autonomy.level}.`;
      if (!live) say(`Started ${title}`);
      if (!policy.sandbox.enabled) say(WARNING);
      const ended = new AbortController();
      const board = live && showBoard(engine, title, events, ended.signal);
      try {
        await scheduler.work({ signal, crons: true, untilIdle });
      } finally {
        ended.abort();
        await board;
      }
      print(signal.aborted ? 'Stopped. The next start goes on from here.' : 'Nothing is left to do.');
      if (untilIdle && scheduler.faults.size > 0) process.exitCode = 1;
    }),
  );
}
