import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { type Launch, type Run, type Runner, type RunStatus, readIfThere } from '@open-autonomy/core';
import { endTree, freezeTree, HostError, isAlive, type ProcessRef, processRef, thawTree } from '@open-autonomy/runtime';
import { hasEnded, RunStore, type StoredRun } from './run-store.ts';

export interface ExecSettings {
  /** A shell command. It finds its run in `AUTONOMY_RUN`, `AUTONOMY_AGENT`, `AUTONOMY_REF` and `AUTONOMY_PARAMS`. */
  command: string;
  cwd: string;
  env: Record<string, string>;
  stateDir: string;
}

/** The exit code goes to a file, so that a later process can still learn how the run ended. */
const WRAPPER = 'sh -c "$1"; echo $? > "$2.tmp"; mv "$2.tmp" "$2"';

/** The least that a runner can be: one command for each run. It applies no gate and no limit. */
export function execRunner({ command, cwd, env, stateDir }: ExecSettings): Runner {
  const store = new RunStore<Launch, ProcessRef>(stateDir);

  function toStatus({ id, folder, progress, wish, end }: StoredRun<Launch, ProcessRef>): RunStatus {
    if (end) return end.status;
    if (!progress || isAlive(progress)) return wish === 'paused' ? 'paused' : 'running';
    const code = readIfThere(join(folder, 'exit-code'))?.trim();
    const status = hasEnded(wish) ? wish : code === '0' ? 'done' : 'failed';
    store.end(id, status, code ? `It exited with ${code}.` : 'It was killed.');
    return status;
  }

  function toRun(stored: StoredRun<Launch, ProcessRef>): Run {
    const { agent, ref, params = {} } = stored.request;
    return { id: stored.id, agent, ref, params, status: toStatus(stored) };
  }

  function find(id: string): StoredRun<Launch, ProcessRef> {
    const stored = store.get(id);
    if (!stored) throw new HostError('refused', `There is no run ${id}.`);
    return stored;
  }

  async function update(id: string, { status }: { status: RunStatus }): Promise<Run> {
    const stored = find(id);
    if (hasEnded(toStatus(stored)) || !stored.progress) return toRun(find(id));
    store.setWish(id, status);
    if (status === 'paused') freezeTree(stored.progress);
    else if (status === 'running') thawTree(stored.progress);
    else {
      await endTree(stored.progress);
      store.end(id, status, 'It was ended on request.');
    }
    return toRun(find(id));
  }

  return {
    async launch(launch) {
      const id = store.add(launch);
      const folder = store.locateFolder(id);
      const run = {
        AUTONOMY_RUN: id,
        AUTONOMY_AGENT: launch.agent,
        AUTONOMY_REF: launch.ref ?? '',
        AUTONOMY_PARAMS: JSON.stringify(launch.params ?? {}),
      };
      const log = openSync(join(folder, 'output.log'), 'a');
      try {
        const args = ['-c', WRAPPER, 'sh', command, join(folder, 'exit-code')];
        const child = spawn('/bin/sh', args, {
          cwd,
          env: { ...env, ...run },
          detached: true,
          stdio: ['ignore', log, log],
        });
        await once(child, 'spawn');
        child.unref();
        store.setProgress(id, processRef(child.pid ?? 0));
      } catch (error) {
        store.end(id, 'failed', 'It could not be started.');
        throw new HostError('refused', `The command could not be started: ${error}`);
      } finally {
        closeSync(log);
      }
      return toRun(find(id));
    },
    async get(id) {
      const stored = store.get(id);
      return stored && toRun(stored);
    },
    list: async () =>
      store
        .active()
        .map(toRun)
        .filter(({ status }) => !hasEnded(status)),
    update,
    cancel: async (id) => void (await update(id, { status: 'cancelled' })),
  };
}
