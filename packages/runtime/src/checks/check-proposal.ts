import { hasCheckJobs, listCheckJobs } from '@open-autonomy/core';
import {
  type CommandsReport,
  type CounterExample,
  chooseJobs,
  findHead,
  listCounterExamples,
  type ThreadState,
} from '@open-autonomy/gates';
import { setsChecks } from '../job/default-branch.ts';
import { readThreadState } from '../log/layout.ts';
import type { GoalSteps } from '../ports/goals.ts';
import type { Prover } from '../ports/prover.ts';
import type { CheckServices } from './check-services.ts';
import { retryCounterExamples } from './counter-examples.ts';
import { hasFailed, listFailedJobs, type Try, tryTwice } from './trials.ts';

/** The checks of one proposal, in the job that holds no authority. */

async function planProof(
  services: CheckServices,
  state: ThreadState,
  tip: string,
  head: string,
): Promise<Awaited<ReturnType<Prover['prepareProof']>> | undefined> {
  const { installation, repository, prover } = services;
  const { policy } = installation;
  if (!hasCheckJobs(policy)) return undefined;
  const { prove } = findHead(state, head).round?.request.detail ?? {};
  return prove && prover.prepareProof({ ...services, policy, head, base: await repository.mergeBase(tip, head) });
}

/** The counter-examples that the change does not hold word for word. The others run with its own tests. */
async function listLackingExamples(
  { repository }: CheckServices,
  { stint }: ThreadState,
  head: string,
): Promise<CounterExample[]> {
  const examples = listCounterExamples(stint);
  const held = await Promise.all(examples.map(({ path }) => repository.readFile(head, path)));
  return examples.filter(({ content }, at) => held[at]?.trim() !== content.trim());
}

export async function checkProposal(
  services: CheckServices,
  goals: GoalSteps,
  item: number,
  head: string,
  run: Try,
): Promise<Omit<CommandsReport, 'passed'>> {
  const { workspace, tip, repository, installation } = services;
  const all = listCheckJobs(installation.policy);
  const changed = all.some(({ paths }) => paths.length > 0) ? await repository.changes(tip, head) : [];
  const needed = chooseJobs(
    installation.policy,
    changed.map(({ path }) => path),
  );
  await workspace.fetch({ start: tip });
  const goalFailure = await goals.prepareCheck(services, item, head);
  const state = await readThreadState(await services.log.snapshot(), item);
  const prove = await planProof(services, state, tip, head);
  const examples = await listLackingExamples(services, state, head);
  workspace.confine(services.sandbox, services.env);
  const own = await tryTwice(run, head, 'the change', needed);
  const jobs = all.map(({ name }) => {
    const state = own.jobs.find(({ job }) => job.name === name)?.state ?? 'skipped';
    return { name, state: state === 'passed' || state === 'skipped' ? state : 'failed' } as const;
  });
  if (own.state === 'passed') {
    const ran = own.jobs.map(({ job }) => job);
    const failure =
      (await retryCounterExamples(services, head, examples, ran, installation.checksMinutes)) ?? (await goalFailure());
    return failure === undefined ? { jobs, flaky: own.flaky, proof: await prove?.(own.jobs) } : { jobs, failure };
  }
  if (own.state === 'unrun') return { jobs, failure: own.log, cutShort: own.cutShort };
  const isDemand = await setsChecks(services, tip);
  const triesBase = own.state === 'unprepared' || !isDemand;
  const base = triesBase ? await tryTwice(run, tip, 'the default branch', listFailedJobs(own)) : undefined;
  const inSetup = base?.state === 'unprepared';
  // A job that fails only on the change is the proposer's to mend, whatever else is broken.
  const failsToo = base && hasFailed(base) && base.jobs.every(hasFailed) && (inSetup || !isDemand);
  return { jobs, failure: own.log, base: failsToo ? { sha: tip, failure: base.log, inSetup } : undefined };
}
