import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, findAgent, type ModelSettings, quoteList, resolveModel, UserError } from '@open-autonomy/core';
import { requireModels, withEngine } from '@open-autonomy/engine/engine';
import type { EngineOptions } from '@open-autonomy/engine/options';
import { type LocalRepository, withLocalPorts, withRepository } from '@open-autonomy/engine/repository';
import { oneLine } from '@open-autonomy/gates';
import {
  jobStore,
  listTasks,
  localRunner,
  lockHolder,
  peopleRunner,
  schedulerLock,
  toRun,
} from '@open-autonomy/substrate-local';
import { eventLine, print, show } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';
import { describeStatusOfRun } from './runs.ts';
import { questionLines, requireItem, taskRows } from './tasks.ts';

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

function requireAgent(local: LocalRepository, name: string): Promise<{ agent: Agent; models: ModelSettings[] }> {
  return withLocalPorts(local, async (_ports, { profile, policy }) => {
    const agent = findAgent(profile, name);
    if (!agent)
      throw new UserError(
        `${profile.name} has no agent "${name}". It has ${quoteList(profile.agents.map((one) => one.name))}.`,
      );
    return {
      agent,
      models: agent.kind === 'agent' && agent.behavior.kind === 'skill' ? [resolveModel(policy, agent.name)] : [],
    };
  });
}

async function tellEnd(
  local: LocalRepository,
  id: string,
  item: number | undefined,
  options: RunOptions,
): Promise<void> {
  const stored = jobStore(local.stateDir).get(id);
  if (!stored) throw new UserError(`The files of run ${id} have been removed.`);
  const run = {
    ...toRun(stored),
    admitted: !!stored.progress?.admission,
    detail: stored.end?.detail ?? 'It goes on at the next start.',
  };
  const all = await withLocalPorts(local, (ports) => listTasks(ports, item === undefined ? 'open' : 'all'));
  const tasks = all.filter(({ number, proposal }) => item === undefined || number === item || proposal === item);
  const heading = run.admitted
    ? `Run ${id} of ${run.agent} ${describeStatusOfRun(run.status)}. ${run.detail}`
    : run.detail;
  show(options, { run, tasks }, () =>
    [heading, ...(tasks.length > 0 ? taskRows(tasks) : []), ...questionLines(tasks)].join('\n'),
  );
  if (run.status !== 'done' || !run.admitted) process.exitCode = 1;
}

function toTask(text: string): { title: string; body: string; labels: string[] } {
  const title = oneLine(text.trim().split('\n', 1)[0] ?? '', 120);
  return { title, body: title === text.trim() ? '' : text.trim(), labels: [] };
}

/** Files a task on GitHub and asks for the agent. Gives false, and does nothing, if the agents run on this machine. */
function fileOnActions(name: string, text: string, options: RunOptions): Promise<boolean> {
  return withRepository(options, async (local) => {
    if (!local.runsOnActions) return false;
    const { agent } = await requireAgent(local, name);
    const number = await local.asOperator.createIssue(toTask(text));
    await local.asOperator.comment(number, `/agent ${agent.name}`);
    show(
      options,
      { number, url: local.urlOf(number) },
      () => `Filed #${number}, and asked for ${agent.name}: ${local.urlOf(number)}`,
    );
    return true;
  });
}

/** Runs one agent, or leaves that to the scheduler if one is running. A `task` in words is filed first. */
export async function runOne(name: string, task: number | string | undefined, options: RunOptions): Promise<void> {
  const params = paramsIn(options.param);
  if (typeof task === 'string' && (await fileOnActions(name, task, options))) return;
  let item = typeof task === 'string' ? undefined : task;
  const say = (line: string): void => (options.json ? console.error(eventLine(line)) : print(eventLine(line)));

  /** Launches the agent, and gives the run's id. Undefined when a person was asked instead. */
  async function launch(
    local: LocalRepository,
    check?: (models: ModelSettings[]) => Promise<void>,
  ): Promise<string | undefined> {
    const { agent, models } = await requireAgent(local, name);
    if (item !== undefined) await requireItem(local, item);
    await check?.(models);
    if (typeof task === 'string') {
      item = await local.asOperator.createIssue(toTask(task));
      say(`Filed #${item}.`);
    }
    const runner =
      agent.kind === 'human' ? peopleRunner(local.host) : localRunner(jobStore(local.stateDir), local.asOperator.self);
    const run = await runner.launch({ agent: agent.name, ref: item?.toString(), params });
    if (agent.kind === 'agent') return run.id;
    show(options, { run }, () => `${agent.name} is a person. The request is run ${run.id}, and waits among the tasks.`);
    return undefined;
  }

  return untilInterrupted((signal) =>
    withEngine(
      { ...options, command: 'run', say },
      async (engine) => {
        const id = await launch(engine.local, (models) => requireModels(engine, models));
        if (id === undefined) return;
        await engine.scheduler.work({ signal, crons: false, untilIdle: true });
        await tellEnd(engine.local, id, item, options);
        if (engine.scheduler.faults.size > 0) process.exitCode = 1;
      },
      async ({ command, pid }, local) => {
        const id = await launch(local);
        if (id === undefined) return;
        say(`Run ${id} is handed to \`open-autonomy ${command}\`, process ${pid}. Ctrl-C stops only the waiting.`);
        const store = jobStore(local.stateDir);
        while (!store.get(id)?.end && !signal.aborted && lockHolder(schedulerLock(local.checkout))) await sleep(250);
        await tellEnd(local, id, item, options);
      },
    ),
  );
}
