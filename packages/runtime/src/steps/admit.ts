import { type Agent, findAgent, firesOn, type HostEvent, UserError } from '@open-autonomy/core';
import {
  type ActiveRun,
  type Actor,
  type AdmissionFacts,
  type Arrival,
  asRead,
  clipMiddle,
  decideAdmission,
  deriveParams,
  digest,
  digestInput,
  type Edit,
  is,
  isPlanner,
  isProposer,
  isTriager,
  isTrusted,
  mayWrite,
  releasedRun,
  type Situation,
  sameActor,
  syncPriorities,
  unfiledItems,
  type World,
  waitingDrafts,
} from '@open-autonomy/gates';
import { plansAt } from '../backlog/plans.ts';
import { selectBacklog } from '../backlog/select.ts';
import { hasWatchedNews } from '../backlog/watching.ts';
import { baseTip } from '../job/base-branch.ts';
import { describeBudget } from '../job/budget.ts';
import { drive } from '../job/drive.ts';
import { type Job, startJob } from '../job/job.ts';
import { observeIfAny, observeThread, observeWorld, threadNumber } from '../job/observe.ts';
import { upkeep } from '../job/upkeep.ts';
import { beginPass, type Pass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';
import type { Services } from '../services.ts';

/** What started a run, as the substrate saw it. */
export interface Trigger {
  kind: Arrival['kind'];
  actor: Actor;
  item?: number | undefined;
  /** `push` names the commits that a push went from and to. */
  event?: (HostEvent & { text?: string | undefined; push?: { before: string; after: string } }) | undefined;
  params?: Record<string, string> | undefined;
}

/** Names a run's admission record, which holds the item and the commits that the run is bound to. */
export interface Admitted {
  id: string;
  item: number | null;
}

export function agentNamed({ installation }: Pick<Services, 'installation'>, name: string): Agent {
  const agent = findAgent(installation.profile, name);
  if (agent?.kind === 'agent') return agent;
  throw new UserError(
    `The installed profile has no agent \`${name}\` that can run. Run \`open-autonomy compile\` again, and commit what it writes.`,
  );
}

/**
 * Whether one of the agent's triggers fires on this event. A workflow's filters pass what any of them would, so each
 * trigger's own are applied here.
 */
async function wantsEvent({ repository }: Job, { triggers }: Agent, { event }: Trigger): Promise<boolean> {
  if (!event) return true;
  const { push } = event;
  const pathsOf = async ({ before, after }: { before: string; after: string }): Promise<string[]> =>
    (/^0+$/.test(before) ? await repository.listFiles(after) : await repository.changes(before, after)).map(
      ({ path }) => path,
    );
  const paths = push && (await pathsOf(push));
  return triggers.some((trigger) => firesOn(trigger, { ...event, paths }));
}

async function observeArrival({ job }: Pass, world: World, agent: Agent, trigger: Trigger): Promise<Arrival> {
  const { kind, actor, item, event } = trigger;
  const access = kind === 'cron' || actor.bot ? undefined : await job.host.access(actor.login);
  const writers = new Set(mayWrite(access) ? [actor.login.toLowerCase()] : []);
  const derived = deriveParams(agent, {
    'subject.ref': item?.toString(),
    'subject.actor': actor.login,
    'subject.actorRole': access,
    'subject.text': event?.text && clipMiddle(asRead(world.wording, event.text), 4000),
    'trigger.kind': event?.name ?? kind,
  });
  return {
    kind,
    actor,
    event: event?.name,
    trusted: isTrusted({ ...world, writers }, actor),
    params: { ...derived, ...trigger.params },
  };
}

/** What a run without an item has to work on. Code does the part that needs no model. */
async function findPendingWork(
  pass: Pass,
  world: World,
  agent: Agent,
  base: string,
  { kind }: Trigger,
): Promise<Pick<AdmissionFacts, 'backlog' | 'idle'>> {
  if (kind === 'cron' && !(await hasWatchedNews(pass, agent, base)))
    return { idle: 'Nothing that it watches has changed since its last run.' };
  if (isTriager(world.profile, agent)) {
    const backlog = await selectBacklog(pass, world, agent);
    return { backlog, idle: backlog.length === 0 ? 'No issue has changed since it was triaged.' : undefined };
  }
  if (!isPlanner(world.profile, agent)) return {};
  const plans = await plansAt(pass.job, base);
  await pass.record(syncPriorities(world, agent.name, plans));
  const isDone =
    plans.roadmap && pass.index.planned === digest(plans.roadmap) && unfiledItems(world, plans).length === 0;
  return { idle: isDone ? 'Every item of the roadmap has its issue.' : undefined };
}

/**
 * Reads an issue's edits if an outsider wrote it. Only the author and maintainers can edit, so no other issue can have
 * changed behind the maintainers' backs.
 */
async function outsidersEdits({ job }: Pass, situation: Situation, agent: Agent): Promise<Edit[]> {
  const { item, self } = situation.parent ?? situation;
  const isOutsiders =
    isProposer(agent) && !isTrusted(situation.parent ?? situation, item.author) && !sameActor(item.author, self);
  return isOutsiders ? job.host.edits(item.number) : [];
}

async function decide(
  pass: Pass,
  agent: Agent,
  trigger: Trigger,
  base: string,
): Promise<{ threads: number[]; reason: string }> {
  const thread = trigger.item === undefined ? undefined : await threadNumber(pass, trigger.item);
  const seen = thread === undefined ? undefined : await observeThread(pass, thread);
  const edits = seen ? await outsidersEdits(pass, seen, agent) : [];
  const situation =
    seen && edits.length > 0
      ? await observeThread(
          pass,
          seen.item.number,
          edits.map(({ by }) => by),
        )
      : seen;
  const world = await observeWorld(pass);
  const triages = isTriager(world.profile, agent);
  const threads = situation ? [situation.item.number] : triages ? await upkeep(pass) : [];
  const pending = situation
    ? { backlog: triages ? [{ item: situation.item.number, input: digestInput(situation) }] : undefined }
    : !world.repoPause && (await findPendingWork(pass, world, agent, base, trigger));
  const arrival = await observeArrival(pass, world, agent, trigger);
  const { reason, drafts } = decideAdmission({
    world,
    situation,
    agent,
    arrival,
    run: pass.job.run,
    base,
    pad: pass.job.budgets.makePad?.(),
    edits,
    branchInTheWay: isProposer(agent) && (await pass.job.repository.tip('agent')) !== undefined,
    ...pending,
  });
  await pass.record(drafts);
  return { threads, reason };
}

async function release(job: Job, agent: Agent, run: ActiveRun, { message, kind }: HostError): Promise<void> {
  await drive(job, {
    async decide(pass) {
      await pass.record(releasedRun(await observeIfAny(pass, run.item), agent, run, message, kind === 'unavailable'));
      for (const { item } of run.item === null ? (run.backlog ?? []) : []) {
        await pass.record(
          waitingDrafts(await observeThread(pass, item), agent.name, `${agent.name} got no model budget. ${message}`),
        );
      }
      return run.item === null ? [] : [run.item];
    },
  });
}

async function openBudget(job: Job, agent: Agent, run: ActiveRun): Promise<string | undefined> {
  try {
    return await job.budgets.open(describeBudget(job.installation, agent, run));
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    await release(job, agent, run, error);
    throw new UserError(`${agent.name} got no model budget. ${error.message}`);
  }
}

/** Decides whether the agent may run, and records that before any budget exists. Undefined when it may not, or not yet. */
export async function admit(
  services: Services,
  name: string,
  trigger: Trigger,
): Promise<{ admission: Admitted; ticket: string | undefined } | undefined> {
  const agent = agentNamed(services, name);
  const job = startJob(services, 'agent', `${agent.name}/admit`);
  if (!(await wantsEvent(job, agent, trigger))) {
    job.say(`No trigger of ${agent.name} asks for this event.`);
    return undefined;
  }
  const [base] = await Promise.all([baseTip(job), beginPass(job)]);
  let verdict = '';
  await drive(job, {
    async decide(pass) {
      const { threads, reason } = await decide(pass, agent, trigger, base);
      verdict = reason;
      return threads;
    },
  });
  // Only log the faults, since a comment that could not be written is no reason to drop a run that is on record.
  for (const fault of job.faults) job.say(fault);
  const record = job.written.find((written) => is(written, 'dispatch/admitted'));
  const run = job.view?.index.runs.find(({ admission }) => admission === record?.id);
  if (!run) {
    job.say(`${agent.name} does not run. ${verdict}`);
    return undefined;
  }
  return {
    admission: { id: run.admission, item: run.item },
    ticket: run.metered ? await openBudget(job, agent, run) : undefined,
  };
}
