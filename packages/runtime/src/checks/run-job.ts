/** One job of the checks, on the commit that is checked out. */

import type { CheckJob, Policy } from '@open-autonomy/core';
import { lacksProgram } from '@open-autonomy/gates';
import type { CommandRun, JobRun, Prover } from '../ports/prover.ts';
import { type Sandbox, SetupError } from '../ports/sandbox.ts';
import { type CommandFailure, type CommandRunner, runLogged, runSetup, type TimeLimit } from './run-commands.ts';

export interface JobRunner extends CommandRunner {
  sandbox: Pick<Sandbox, 'shell' | 'useServices'>;
  prover: Pick<Prover, 'readReport'>;
}

/** `unprepared`: the set-up failed. `unrun`: it was cut short, or a program or a service is missing. */
export type JobResult = JobRun &
  ({ state: 'passed' } | ({ state: 'failed' | 'unprepared' | 'unrun' } & CommandFailure));

export async function runJob(runner: JobRunner, policy: Policy, job: CheckJob, limit: TimeLimit): Promise<JobResult> {
  const runs: CommandRun[] = [];
  try {
    await runner.sandbox.useServices(job.services);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { job, runs, state: 'unrun', log: error.message };
  }
  const unprepared = await runSetup(runner, policy, [job], limit);
  if (unprepared) return { job, runs, state: unprepared.cutShort ? 'unrun' : 'unprepared', ...unprepared };

  const logs: string[] = [];
  const readReport = (run: CommandRun) => runner.prover.readReport(runner.workspace.folder, run);
  for (const command of job.commands) {
    const { failure, ...run } = await runLogged(runner, command, limit, job, readReport);
    runs.push(run);
    if (!failure) continue;
    const didNotRun = failure.cutShort || lacksProgram(failure.log);
    if (didNotRun && logs.length === 0) return { job, runs, state: 'unrun', ...failure };
    // Log only the commands that ran. After a failed build, a missing program is no news.
    if (!didNotRun) logs.push(failure.log);
    if (failure.cutShort) break;
  }
  return logs.length > 0 ? { job, runs, state: 'failed', log: logs.join('\n\n') } : { job, runs, state: 'passed' };
}
