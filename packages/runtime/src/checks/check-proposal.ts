import { type CommandsReport, findHead } from '@open-autonomy/gates';
import { setsChecks } from '../job/default-branch.ts';
import { readThreadState } from '../log/layout.ts';
import type { GoalSteps } from '../ports/goals.ts';
import type { Prover } from '../ports/prover.ts';
import type { CheckServices } from './check-services.ts';
import { hasFailed, type Try, tryTwice } from './trials.ts';

/** The checks of one proposal, in the job that holds no authority. */

async function planProof(
  services: CheckServices,
  item: number,
  tip: string,
  head: string,
): Promise<Awaited<ReturnType<Prover>> | undefined> {
  const { installation, repository, log, prover } = services;
  const { policy } = installation;
  if (policy.ci.commands.length === 0) return undefined;
  const { prove } = findHead(await readThreadState(await log.snapshot(), item), head).round?.request.detail ?? {};
  return prove && prover({ ...services, policy, head, base: await repository.mergeBase(tip, head) });
}

export async function checkProposal(
  services: CheckServices,
  goals: GoalSteps,
  item: number,
  head: string,
  run: Try,
): Promise<Omit<CommandsReport, 'passed'>> {
  const { workspace, tip } = services;
  await workspace.fetch({ start: tip });
  const goalFailure = await goals.prepareCheck(services, item, head);
  const prove = await planProof(services, item, tip, head);
  workspace.confine(services.sandbox, services.env);
  const own = await tryTwice(run, head, 'the change');
  if (own.state === 'passed') {
    const failure = await goalFailure();
    return failure === undefined ? { flaky: own.flaky, proof: await prove?.(own.runs) } : { failure };
  }
  if (own.state === 'unrun') return { failure: own.log, cutShort: own.cutShort };
  const isDemand = await setsChecks(services, tip);
  const base = own.state === 'unprepared' || !isDemand ? await tryTwice(run, tip, 'the default branch') : undefined;
  const inSetup = base?.state === 'unprepared';
  const failsToo = base && hasFailed(base) && (inSetup || !isDemand);
  return { failure: own.log, base: failsToo ? { sha: tip, failure: base.log, inSetup } : undefined };
}
