/** Puts each effect that an agent asked for before the gate that decides on it. */
import {
  type Asked,
  type AskedEffect,
  type Asker,
  agentRequest,
  type DecisionRecord,
  type Draft,
  decideEffect,
  decideFiling,
  decideLaunch,
  decideTriage,
  describeLevel,
  digest,
  inputOf,
  is,
  isPlanner,
  levelOf,
  pauseOf,
  proposalOf,
  reaches,
  refusedEffect,
  type Situation,
  waitingDrafts,
} from '@open-autonomy/gates';
import { plansAt } from '../backlog/plans.ts';
import { observeIfAny, observeThread, observeWorld, threadNumber } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';

/** A person's own pull request for the issue, found by the branch that an agent would use. */
async function rivalOf(
  pass: Pass,
  { index, item, pull }: Situation,
  asked: Asked<'triage'>,
): Promise<Situation | undefined> {
  if (proposalOf(index, item.number) || pull || (asked.outcome !== 'develop' && asked.outcome !== 'review'))
    return undefined;
  const [rival] = await pass.job.host.openPulls({ branch: `agent/issue-${item.number}` });
  return rival && observeThread(pass, rival.number);
}

async function triageDrafts(pass: Pass, situation: Situation, asker: Asker, asked: Asked<'triage'>): Promise<Draft[]> {
  const { agent, run } = asker;
  const { number, state } = situation.item;
  const input = run.backlog ? run.backlog.find(({ item }) => item === number)?.input : inputOf(situation);
  const refuse = (why: string): Draft[] => [refusedEffect(number, agent, 'triage', why, false)];
  if (input === undefined) return refuse(`#${number} was not among the issues that this run was given.`);
  if (pass.records.some(({ stage, issue }) => stage === 'pm_triage' && issue === number))
    return refuse(`#${number} was triaged twice.`);
  const obstacle = state === 'closed' ? `#${number} is closed.` : pauseOf(situation);
  if (obstacle) return refuse(obstacle);
  const rival = await rivalOf(pass, situation, asked);
  return decideTriage({ situation, rival, triager: agent, asked, input, request: agentRequest(situation, asker) });
}

async function filingDrafts(pass: Pass, { agent, run }: Asker, wishes: Asked<'create_issue'>[]): Promise<Draft[]> {
  const plans = wishes.length > 0 || isPlanner(agent) ? await plansAt(pass.job, run.base) : undefined;
  if (!plans) return [];
  if (isPlanner(agent)) pass.index.planned = digest(plans.roadmap);
  const world = await observeWorld(pass);
  const level = levelOf(world.policy, []);
  if (reaches(level, 'pm-comment')) return decideFiling(world, agent.name, `${agent.name}-followup`, wishes, plans);
  return wishes.length > 0 ? [refusedEffect(run.item, agent, 'create_issue', `Here ${describeLevel(level)}.`)] : [];
}

async function decideOne(
  pass: Pass,
  asker: Asker,
  asked: Exclude<AskedEffect, { type: 'create_issue' }>,
): Promise<void> {
  const item = asked.item ?? asker.run.item;
  if (item === null) {
    if (asked.type === 'launch') await pass.record(decideLaunch(await observeWorld(pass), undefined, asker, asked));
    return;
  }
  if (!(await pass.job.host.item(item))) {
    await pass.record([refusedEffect(null, asker.agent, asked.type, `There is no issue or pull request #${item}.`)]);
    return;
  }
  const situation = await observeThread(pass, await threadNumber(pass, item));
  await pass.record(
    asked.type === 'triage' ? await triageDrafts(pass, situation, asker, asked) : decideEffect(situation, asker, asked),
  );
}

/** A label, a remark or an effect that was refused tells nobody what becomes of an issue. */
function isVerdict(record: DecisionRecord): boolean {
  const closes = record.effects.some(({ type }) => type === 'close');
  return closes || is(record, 'pm_triage', 'dispatch/requested', 'escalation');
}

export async function decideEffects(pass: Pass, asker: Asker, effects: AskedEffect[]): Promise<void> {
  for (const asked of effects) if (asked.type !== 'create_issue') await decideOne(pass, asker, asked);
  await pass.record(
    await filingDrafts(
      pass,
      asker,
      effects.filter((asked) => asked.type === 'create_issue'),
    ),
  );

  // Every issue that the triager was shown counts as seen, or the next sweep would pay for it again.
  for (const { item, input } of asker.run.backlog ?? []) {
    if (pass.index.triaged[item]?.input === input) continue;
    const situation = await observeIfAny(pass, item);
    // Its verdict was refused, so it needs another once the pause ends.
    if (situation && pauseOf(situation)) continue;
    const passedOver = !pass.records.some((record) => record.issue === item && isVerdict(record)) && situation;
    const why = `${asker.agent.name} gave no verdict. A new comment has it triaged again.`;
    if (passedOver) await pass.record(waitingDrafts(passedOver, asker.agent.name, why, input));
    else pass.index.triaged[item] = { input };
  }
}
