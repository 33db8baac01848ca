/** The local scheduler as a scenario's substrate. Its code host is the simulator, which gets no workflow. */

import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter, once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CHECKS_WORKFLOW,
  CONTROL_WORKFLOW,
  describeError,
  readIfThere,
  SWEEP_WORKFLOW,
  UserError,
} from '@open-autonomy/core';
import { type Engine, withEngine } from '@open-autonomy/engine/engine';
import type { Job, Run, RunningSubstrate, Substrate, Surroundings } from '@open-autonomy/scenarios';
import { OUTPUT_FILE, type StepEvent } from '@open-autonomy/substrate-local';
import { describeToolchains } from './machine.ts';

/** Whose token the scheduler borrows. It is none of a scenario's people, so the invariants judge all that it does. */
const OPERATOR = 'scheduler-operator';
const WORKFLOWS: Record<string, string> = {
  checks: CHECKS_WORKFLOW.replace('.yml', ''),
  control: CONTROL_WORKFLOW.replace('.yml', ''),
};

const nameWorkflow = ({ of, step }: StepEvent): string =>
  (['verify', 'report', 'control'].includes(step) && WORKFLOWS[of]) || of;

async function start({ hosting, folder, proxyEnv, observer }: Surroundings): Promise<RunningSubstrate> {
  const { repository, github, address } = hosting;
  repository.setRole(OPERATOR, 'write');
  const operator = hosting.person(OPERATOR);
  const variables: Record<string, string | undefined> = {
    ...proxyEnv,
    ...describeToolchains(),
    HOME: folder,
    GITHUB_SERVER_URL: address.serverUrl,
    GITHUB_API_URL: address.apiUrl,
    GH_REPO: address.repository,
    GH_TOKEN: operator.token,
  };
  const runs = new Map<string, Run>();
  const lines = new AsyncLocalStorage<string[]>();
  const gate = new EventEmitter().setMaxListeners(0);
  const halt = new AbortController();
  let open: { until: string | undefined; reached: AbortController } | undefined;

  async function aroundStep<T>(event: StepEvent, step: () => Promise<T>): Promise<T> {
    while ((!open || open.reached.signal.aborted) && !halt.signal.aborted) await once(gate, 'open');
    const workflow = nameWorkflow(event);
    const stored = store().get(event.run);
    const kind = stored?.request.kind === 'agent' ? stored.request.start.kind : 'dispatch';
    const cause = { cron: 'schedule', event: 'issues', dispatch: 'workflow_dispatch' }[kind];
    if (!runs.has(event.run)) observer.runStarted(event.run);
    const run =
      runs.get(event.run) ??
      ({
        id: Number(event.run.replace(/\D/g, '')),
        workflow,
        event: cause,
        status: 'completed',
        inputs: stored?.request.kind === 'checks' ? { head_sha: stored.request.sha } : {},
        conclusion: 'success',
        jobs: [],
      } as unknown as Run);
    runs.set(event.run, run);

    const said: string[] = [];
    const began = performance.now();
    const inProcess = event.step === 'work' || event.step === 'verify';
    let conclusion = 'failure';
    github.advance(1000);
    try {
      const value = await lines.run(said, step);
      conclusion = inProcess ? String(value) : 'success';
      return value;
    } catch (error) {
      said.push(`::error::${describeError(error)}`);
      throw error;
    } finally {
      github.advance(1000);
      const log = inProcess && stored ? (readIfThere(join(stored.folder, OUTPUT_FILE)) ?? '') : said.join('\n');
      const job = {
        id: event.step,
        status: 'completed',
        conclusion,
        log,
        apiRequests: 0,
        durationMs: performance.now() - began,
      } as Job;
      run.jobs.push(job);
      if (conclusion !== 'success') Object.assign(run, { conclusion });
      const name = `${workflow}/${event.step}`;
      for (const line of log.split('\n').filter(Boolean)) observer.logged(name, line);
      observer.jobEnded(name, job);
      if (name === open?.until) open.reached.abort();
    }
  }

  const request = {
    dir: await operator.clone(address.defaultBranch),
    env: [],
    command: 'simulate',
    codeHost: 'github' as const,
  };
  let running: Promise<unknown> | undefined;
  const { scheduler, proxy } = await new Promise<Engine>((resolve, reject) => {
    const say = (line: string): void => void lines.getStore()?.push(line);
    running = withEngine({ ...request, variables, say, aroundStep, watchesBacklog: true }, async (engine) => {
      resolve(engine);
      await once(halt.signal, 'abort');
      gate.emit('open');
      await turn?.catch(() => {});
      await engine.scheduler.work({ signal: halt.signal, crons: false, untilIdle: true });
    }).catch(reject);
  });
  const store = (): typeof scheduler.stepRunner.store => scheduler.stepRunner.store;
  let turn: Promise<void> | undefined;
  const needsActions = async (): Promise<never> => {
    throw new UserError('this step needs GitHub Actions');
  };

  return {
    proxyUrl: await proxy.url(),
    secrets: new Map(),
    async settle({ until, signal, except }) {
      // On this substrate, the repository's variables are the scheduler's environment.
      Object.assign(variables, hosting.variables());
      scheduler.endPostponements();
      const reached = new AbortController();
      const stop = AbortSignal.any([reached.signal, ...(signal ? [signal] : [])]);
      const stopped = once(stop, 'abort');
      const isBusy = (): boolean => scheduler.carrying().some((id) => id !== except?.replace(/-\d+$/, ''));
      open = { until, reached };
      gate.emit('open');
      for (let steps = -1; !stop.aborted && (isBusy() || steps !== scheduler.stepRunner.steps); ) {
        if (isBusy()) {
          await sleep(25);
          continue;
        }
        steps = turn ? -1 : scheduler.stepRunner.steps;
        turn ??= scheduler.turn(halt.signal).finally(() => {
          turn = undefined;
        });
        await Promise.race([turn, stopped]);
      }
      open = undefined;
    },
    async schedule(workflow) {
      if (workflow === WORKFLOWS.control || `${workflow}.yml` === SWEEP_WORKFLOW) return scheduler.wake(undefined);
      scheduler.enqueue({
        agent: workflow,
        params: {},
        start: { kind: 'cron', actor: scheduler.stepRunner.ports.host.self },
      });
    },
    async dispatch({ login }, { workflow, ref, inputs: { issue_number: number, params = '{}' } }) {
      if (ref !== undefined) return needsActions();
      const item = number ? Number(number) : undefined;
      if (workflow === WORKFLOWS.control) return scheduler.wake(item);
      scheduler.enqueue({
        agent: workflow,
        item,
        params: JSON.parse(params),
        start: { kind: 'dispatch', actor: { login, bot: false } },
      });
    },
    rerun: needsActions,
    async cancelRun(_by, workflow) {
      const [id] = [...runs].findLast(([, run]) => run.workflow === workflow) ?? [];
      if (id) await scheduler.stepRunner.jobs.runner.cancel(id);
    },
    jobNames: () => undefined,
    async activity() {
      const stored = [...runs.keys()].flatMap((id) => store().get(id) ?? []);
      const accounts = await Promise.all(
        stored.map(async ({ id, folder: own }) => ({ id, account: await proxy.accountOf(own) })),
      );
      return {
        runs: [...runs.values()],
        budgets: accounts.flatMap(({ id, account }) => {
          if (!account) return [];
          const { agent, item, state, consumed_usd_micros: micros, requests } = account;
          return [
            { agent: agent ?? '', item, run: `${id}-1`, open: state === 'open', usdCents: micros / 10_000, requests },
          ];
        }),
        artifactFiles: stored.flatMap(({ id, folder: own }) =>
          readdirSync(own).map((file) => ({
            workflow: runs.get(id)?.workflow ?? '',
            file: `${id}/${file}`,
            text: readFileSync(join(own, file), 'utf8'),
          })),
        ),
      };
    },
    async stop() {
      halt.abort();
      await running;
    },
  };
}

export const localScheduler: Substrate = { target: 'local', start };
