import { type CommandsReport, findHead, type Proof, testMatcher } from '@open-autonomy/gates';
import { setsChecks } from '../job/default-branch.ts';
import { readThreadState } from '../log/layout.ts';
import type { GoalSteps } from '../ports/goals.ts';
import type { CheckServices } from './check-services.ts';
import { prepareProof } from './prove.ts';
import { hasFailed, type Try, tryTwice } from './trials.ts';

/** The checks of one proposal, in the job that holds no authority. */

async function planProof(
  services: CheckServices,
  item: number,
  tip: string,
  head: string,
): Promise<((run: Try) => Promise<Proof>) | undefined> {
  const {
    installation: { policy },
    repository,
    workspace,
    log,
  } = services;
  if (policy.ci.commands.length === 0) return undefined;
  const { prove } = findHead(await readThreadState(await log.snapshot(), item), head).round?.request.detail ?? {};
  const paths = prove ? (await repository.changes(tip, head)).map(({ path }) => path) : [];
  if (prove !== 'always' && !paths.some(testMatcher(policy))) return undefined;
  return prepareProof(workspace, policy, { base: await repository.mergeBase(tip, head), head, paths });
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
    return failure === undefined ? { flaky: own.flaky, proof: await prove?.(run) } : { failure };
  }
  if (own.state === 'unrun') return { failure: own.log, cutShort: own.cutShort };
  const isDemand = await setsChecks(services, tip);
  const base = own.state === 'unprepared' || !isDemand ? await tryTwice(run, tip, 'the default branch') : undefined;
  const inSetup = base?.state === 'unprepared';
  const failsToo = base && hasFailed(base) && (inSetup || !isDemand);
  return { failure: own.log, base: failsToo ? { sha: tip, failure: base.log, inSetup } : undefined };
}
