/** The process of a run's untrusted step: a model's work, or a proposal's checks. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { type ProcessRef, processRef } from '@open-autonomy/runtime';
import { answer, type Call, type Offer } from './channel.ts';

export interface Worker {
  /** A program that calls `serveJob`. */
  file: string;
  /** Its whole environment. */
  env: Record<string, string>;
}

export interface JobProcess {
  process: ProcessRef;
  /** Undefined when a signal ended it. */
  exitCode: Promise<number | undefined>;
}

/** It can call what `offer` holds, and winds down when the scheduler goes away. */
export async function startJobProcess(worker: Worker, offer: Offer, cwd: string, logFile: string): Promise<JobProcess> {
  const log = openSync(logFile, 'a');
  const child = fork(worker.file, {
    cwd,
    env: worker.env,
    // Node's own options could name a file of secrets, as --env-file does.
    execArgv: [],
    detached: true,
    serialization: 'advanced',
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  const exitCode = new Promise<number | undefined>((resolve) =>
    child.once('exit', (code) => resolve(code ?? undefined)),
  );
  // A reply to a process that has just ended has nobody to go to.
  child.on('message', async (call: Call) => child.send(await answer(offer, call), () => {}));
  await once(child, 'spawn');
  return { process: processRef(child.pid ?? 0), exitCode };
}
