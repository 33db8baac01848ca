import { MINUTE } from '../model/clock.ts';
import type { Run } from '../model/repository.ts';
import type { Job, Outcome } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import { Machine, type RunnerOptions } from './machine.ts';
import { startServices } from './services.ts';
import { StepSequence } from './steps.ts';

const MAX_MINUTES = 360;
const MAX_SLIM_MINUTES = 15;
const CANCELLATION_MINUTES = 5;
const MAX_OUTPUT_BYTES = 1024 * 1024;

function publishOutputs({ job, log }: Machine, outputs: Record<string, string>): void {
  // GitHub measures a job's outputs as UTF-16, at two bytes a character.
  if (Object.values(outputs).join('').length * 2 > MAX_OUTPUT_BYTES)
    throw new Error('Job outputs exceed 1,048,576 bytes.');
  for (const [name, value] of Object.entries(outputs)) {
    if (log.masked(value) !== value) log.write(`##[warning]Skip output '${name}' since it may contain secret.`);
    else if (value !== '') job.outputs[name] = value;
  }
}

async function runSteps(machine: Machine): Promise<Outcome> {
  const { world, run, job, log } = machine;
  for (const env of [run.workflow?.env, job.definition.env]) Object.assign(machine.env, machine.scope().texts(env));
  const asked = Number(machine.scope().value(job.definition['timeout-minutes'])) || MAX_MINUTES;
  const minutes = Math.min(asked, job.labels.includes('ubuntu-slim') ? MAX_SLIM_MINUTES : MAX_MINUTES);
  const stopAlarm = world.clock.alarm(minutes * MINUTE, () => {
    log.write(`##[error]The job has exceeded the maximum execution time of ${minutes} minutes.`);
    job.cancellation.abort();
  });
  let stopCountdown: (() => void) | undefined;
  job.cancellation.signal.addEventListener('abort', () => {
    stopCountdown = world.clock.alarm(CANCELLATION_MINUTES * MINUTE, () => job.termination.abort());
  });
  try {
    await startServices(
      machine.scope().value(machine.job.definition.services),
      machine.options.startService,
      machine.services,
    );
    const sequence = new StepSequence(machine, job.cancellation.signal);
    await sequence.runAll(job.definition.steps ?? []);
    await sequence.runPosts();
    publishOutputs(machine, sequence.scope().texts(job.definition.outputs));
    return sequence.outcome;
  } finally {
    stopAlarm();
    stopCountdown?.();
  }
}

export async function executeJob(world: World, run: Run, job: Job, options: RunnerOptions): Promise<Outcome> {
  const machine = new Machine(world, run, job, options);
  try {
    return await runSteps(machine);
  } catch (error) {
    machine.log.write(`##[error]${world.explain(error)}`);
    return 'failure';
  } finally {
    await machine.dispose();
  }
}
