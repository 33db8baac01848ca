/**
 * Where an agent that changes nothing runs commands. It has a sandbox of its own, so that the code under review reaches
 * neither the agent's model nor its result. It is made at its first use, since most runs need none.
 */

import { join } from 'node:path';
import {
  anyText,
  described,
  having,
  listDeveloperJobs,
  listDeveloperServices,
  makeScratch,
  optional,
  type Policy,
  positive,
  removeScratch,
} from '@open-autonomy/core';
import { isReviewer, paragraphs } from '@open-autonomy/gates';
import { runSetup, startLimit, withDeveloperVariables } from '../checks/run-commands.ts';
import type { GivenTool } from '../ports/harness.ts';
import type { Workspace } from '../ports/repository.ts';
import { type Sandbox, SetupError } from '../ports/sandbox.ts';
import type { WorkServices } from '../services.ts';
import type { RunContext } from './run-context.ts';
import { SETUP_MINUTES } from './set-up.ts';

const COMMAND_SECONDS = 300;

export interface OpenCopy {
  workspace: Workspace;
  sandbox: Sandbox;
  env: WorkServices['env'];
  /** How installing the dependencies failed, until the agent has been told. */
  setupFailure: string | undefined;
}

export interface ScratchCopy {
  open(): Promise<OpenCopy>;
  close(): Promise<void>;
}

async function prepare(
  services: WorkServices,
  policy: Policy,
  copy: Omit<OpenCopy, 'setupFailure'>,
): Promise<string | undefined> {
  try {
    await copy.sandbox.useServices(listDeveloperServices(policy));
  } catch (error) {
    if (error instanceof SetupError) return error.message;
    throw error;
  }
  return (await runSetup({ ...services, ...copy }, policy, listDeveloperJobs(policy), startLimit(SETUP_MINUTES)))?.log;
}

/** `isTrusted` says that no stranger has set the agent's task. Only then are the private registries open to it. */
export function scratchCopy(services: WorkServices, { run, agent }: RunContext, isTrusted: boolean): ScratchCopy {
  const { policy } = services.installation;
  let [scratch, sandbox, opened]: [string?, Sandbox?, Promise<OpenCopy>?] = [];
  const open = async (): Promise<OpenCopy> => {
    scratch = makeScratch(services.env.RUNNER_TEMP);
    const workspace = await services.workspace.openCopy(
      join(scratch, 'copy'),
      (isReviewer(agent) && run.head) || run.base,
    );
    await workspace.complete(run.base);
    // A reviewer's copy runs the change's code, which must not get the token of an agent that acts directly.
    const { GH_TOKEN: _, ...withoutToken } = services.env;
    const env = isReviewer(agent) ? withoutToken : services.env;
    sandbox = await services.openSandbox({ ...policy.sandbox, ...(!isTrusted && { registries: [] }) }, env);
    workspace.confine(sandbox, env);
    const copy = { workspace, sandbox, env };
    return { ...copy, setupFailure: await prepare(services, policy, copy) };
  };
  return {
    open: () => (opened ??= open()),
    async close() {
      await opened?.catch(() => undefined);
      await sandbox?.close();
      if (scratch) removeScratch(scratch);
    },
  };
}

export function shellTool({ installation, signal }: WorkServices, copy: ScratchCopy, holds: string): GivenTool {
  const seconds = { ...described(`${COMMAND_SECONDS} by default`, positive), maximum: 3600 };
  return {
    name: 'shell',
    description: `Run a bash command in a throwaway copy of ${holds}, with its dependencies installed. Files that you write there stay for your later commands, and are published nowhere.`,
    parameters: having({ command: anyText, ...optional({ timeout_seconds: seconds }) }),
    async use({ command, timeout_seconds = COMMAND_SECONDS }: { command: string; timeout_seconds?: number }) {
      const opened = await copy.open();
      const { workspace, sandbox, env, setupFailure } = opened;
      opened.setupFailure = undefined;
      const { exitCode, output } = await sandbox.shell(`set +e +o pipefail\n${command}`, {
        cwd: workspace.folder,
        env: withDeveloperVariables(installation.policy, env, workspace.folder),
        timeoutMs: timeout_seconds * 1000,
        signal,
      });
      const ended =
        exitCode === undefined ? `Ended after ${timeout_seconds} s.` : exitCode !== 0 && `Exit code ${exitCode}.`;
      // A command that fails is often what the agent set out to see, so it is no failure of the tool.
      return paragraphs(setupFailure && `Installing the dependencies failed:\n${setupFailure}`, ended, output);
    },
  };
}
