import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, findAgent, listOf, modelOf, UserError } from '@open-autonomy/core';
import {
  jobStore,
  listTasks,
  localRunner,
  lockHolder,
  peopleRunner,
  runOf,
  schedulerLock,
} from '@open-autonomy/substrate-local';
import { requireModels, withEngine } from './engine.ts';
import type { EngineOptions } from './options.ts';
import { eventLine, print, show, taskAdvice } from './output.ts';
import { untilInterrupted } from './signals.ts';
import { type Place, withLocalPorts } from './site.ts';
import { itemOf, questionLines, taskRows } from './tasks.ts';

type RunOptions = EngineOptions & { param: string[] };

function paramsIn(given: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    given.map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined) throw new UserError(`--param ${pair}: write it as NAME=VALUE.`);
      return [name, value ?? ''];
    }),
  );
}

function agentOf(place: Place, name: string): Promise<{ agent: Agent; models: string[] }> {
  return withLocalPorts(place, async (_ports, { profile, policy }) => {
    const agent = findAgent(profile, name);
    if (!agent)
      throw new UserError(
        `${profile.name} has no agent "${name}". It has ${listOf(profile.agents.map((one) => one.name))}.`,
      );
    return {
      agent,
      models: agent.kind === 'agent' && agent.behavior.kind === 'skill' ? [modelOf(policy, agent.name).name] : [],
    };
  });
}

async function tellEnd(place: Place, id: string, item: number | undefined, options: RunOptions): Promise<void> {
  const stored = jobStore(place.stateDir).get(id);
  if (!stored) throw new UserError(`The files of run ${id} have been removed.`);
  const run = {
    ...runOf(stored),
    admitted: !!stored.progress?.admission,
    detail: stored.end?.detail ?? 'It goes on at the next start.',
  };
  const all = await withLocalPorts(place, (ports) => listTasks(ports, item === undefined ? 'open' : 'all'));
  const tasks = all.filter(({ number, proposal }) => item === undefined || number === item || proposal === item);
  const heading = run.admitted ? `Run ${id} of ${run.agent} is ${run.status}. ${run.detail}` : taskAdvice(run.detail);
  show(options, { run, tasks }, () =>
    [heading, ...(tasks.length > 0 ? taskRows(tasks) : []), ...questionLines(tasks)].join('\n'),
  );
  if (run.status !== 'done' || !run.admitted) process.exitCode = 1;
}

/** With a scheduler running, that one does the work. */
export function runOne(name: string, item: number | undefined, options: RunOptions): Promise<void> {
  const params = paramsIn(options.param);
  const say = (line: string): void => (options.json ? console.error(eventLine(line)) : print(eventLine(line)));

  /** Undefined when a person was asked instead. */
  async function launch(place: Place, check?: (models: string[]) => Promise<void>): Promise<string | undefined> {
    const { agent, models } = await agentOf(place, name);
    if (item !== undefined) await itemOf(place, item);
    await check?.(models);
    const runner =
      agent.kind === 'human' ? peopleRunner(place.host) : localRunner(jobStore(place.stateDir), place.asOperator.self);
    const run = await runner.launch({ agent: agent.name, ref: item?.toString(), params });
    if (agent.kind === 'agent') return run.id;
    show(options, { run }, () => `${agent.name} is a person. The request is run ${run.id}, and waits among the tasks.`);
    return undefined;
  }

  return untilInterrupted((signal) =>
    withEngine(
      { ...options, command: 'run', say },
      async (engine) => {
        const id = await launch(engine.place, (models) => requireModels(engine, models));
        if (id === undefined) return;
        await engine.scheduler.work({ signal, crons: false, untilIdle: true });
        await tellEnd(engine.place, id, item, options);
        if (engine.scheduler.faults.size > 0) process.exitCode = 1;
      },
      async ({ command, pid }, place) => {
        const id = await launch(place);
        if (id === undefined) return;
        say(`Run ${id} is handed to \`open-autonomy ${command}\`, process ${pid}. Ctrl-C stops only the waiting.`);
        const store = jobStore(place.stateDir);
        while (!store.get(id)?.end && !signal.aborted && lockHolder(schedulerLock(place.checkout))) await sleep(250);
        await tellEnd(place, id, item, options);
      },
    ),
  );
}
