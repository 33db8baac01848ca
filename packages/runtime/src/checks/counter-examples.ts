/** A reviewer's test is run by code, first to see that it really fails, and then on each later version. */

import { type CheckJob, listDeveloperJobs, type Policy, pathFault } from '@open-autonomy/core';
import { type CounterExample, codeSpan, findFileKind, type ReviewFacts } from '@open-autonomy/gates';
import type { Prover } from '../ports/prover.ts';
import type { Workspace } from '../ports/repository.ts';
import { type CommandFailure, runLogged, startLimit, type TimeLimit } from './run-commands.ts';
import type { JobRunner } from './run-job.ts';

type Example = Pick<CounterExample, 'path' | 'content'>;
type Runner = JobRunner & { workspace: Pick<Workspace, 'layOut' | 'listFiles'> };

/** Gives the first failure of a test that loaded and ran. A linter's complaint about the file does not count. */
async function findFailingTest(
  runner: Runner & { prover: Pick<Prover, 'isFailingTest'> },
  jobs: readonly CheckJob[],
  limit: TimeLimit,
): Promise<{ failure?: CommandFailure; other?: CommandFailure | undefined }> {
  let other: CommandFailure | undefined;
  for (const job of jobs) {
    for (const command of job.commands) {
      const { failure, ...run } = await runLogged(runner, command, limit, job, (ran) =>
        runner.prover.readReport(runner.workspace.folder, ran),
      );
      if (failure && !failure.cutShort && runner.prover.isFailingTest(run)) return { failure };
      other ??= failure;
    }
  }
  return { other };
}

/**
 * Runs a reviewer's test on the change to see whether it fails. The runner's workspace must have its dependencies
 * installed.
 */
export async function tryCounterExample(
  runner: Runner & { prover: Prover },
  policy: Policy,
  head: string,
  { path, content }: Example,
  minutes: number,
): Promise<NonNullable<ReviewFacts['tried']>> {
  const showsNothing = (log: string): { fails: false; log: string } => ({ fails: false, log });
  if (pathFault(path) || findFileKind(policy, path) !== 'test')
    return showsNothing(`${codeSpan(path)} is not among \`proof.test_paths\`.`);
  if ((await runner.workspace.listFiles(head)).includes(path)) return showsNothing(`${codeSpan(path)} is no new file.`);
  const [jobs, limit] = [listDeveloperJobs(policy), startLimit(minutes)];
  await runner.workspace.layOut(head, new Map([[path, content]]));
  const { failure, other } = await findFailingTest(runner, jobs, limit);
  if (!failure) return showsNothing(other ? 'It did not load, or did not end.' : 'The checks pass with it.');
  // Run the tests without the example too. The agent has had a shell here, and a failure may come from what it left.
  await runner.workspace.layOut(head, new Map());
  const without = await findFailingTest(runner, jobs, limit);
  return without.failure
    ? showsNothing('The tests fail in its copy without it too.')
    : { fails: true, log: failure.log };
}

/** How the change fails with the examples that it does not hold as they were written, if it does. */
export async function retryCounterExamples(
  runner: Runner & { prover: Prover; workspace: Pick<Workspace, 'switchTo'> },
  head: string,
  examples: readonly Example[],
  jobs: readonly CheckJob[],
  minutes: number,
): Promise<string | undefined> {
  const limit = startLimit(minutes);
  for (const job of examples.length > 0 ? jobs : []) {
    await runner.workspace.switchTo(job.name);
    await runner.sandbox.useServices(job.services);
    await runner.workspace.layOut(head, new Map(examples.map(({ path, content }) => [path, content])));
    const { failure } = await findFailingTest(runner, [job], limit);
    await runner.workspace.layOut(head, new Map());
    if (failure)
      return `The reviewer's counter-example ${examples.map(({ path }) => path).join(', ')} still fails.\n${failure.log}`;
  }
  return undefined;
}
