/** Records the end of a run, and all that follows from its result. */

import {
  type ActiveRun,
  type AgentResult,
  answerReviews,
  attemptGivenBack,
  blockedHostsDrafts,
  completedRun,
  decidePublication,
  discardedRun,
  escalationDrafts,
  failedRun,
  findPause,
  findProof,
  firstFew,
  is,
  isAdviser,
  isReviewer,
  judgeCriteria,
  learningDrafts,
  mendResult,
  misconfiguredRun,
  needsNoKeeping,
  owesReplies,
  type RunDetail,
  type RunFailure,
  resultFaults,
  reviewDrafts,
  unpreparedRun,
  waitingDrafts,
} from '@open-autonomy/gates';
import { toRecordedSpend } from '../job/budget.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';
import type { Spend } from '../ports/budgets.ts';
import { keepWork, toChange, type WorkOutput } from './change.ts';
import { decideEffects } from './effects.ts';

export interface EndedRun extends WorkOutput {
  run: ActiveRun;
  spend: Spend | undefined;
}

function asksForSplit({ effects = [] }: AgentResult): boolean {
  return effects.some((effect) => effect.type === 'triage' && effect.outcome === 'split');
}

async function applyResult(pass: Pass, ended: EndedRun, result: AgentResult): Promise<void> {
  const { agent, run, outcome } = ended;
  const situation = await observeIfAny(pass, run.item);
  if (isReviewer(agent) && run.head) {
    const criteria = judgeCriteria(result, situation && findProof(situation.state, run.head), outcome.foundTests);
    await pass.record(reviewDrafts(run, result, { ...outcome, criteria }));
  } else if (run.proposal && situation && asksForSplit(result)) {
    await pass.record(attemptGivenBack(run, `${agent.name} asks for a split`));
    await keepWork(pass, ended, situation, `${agent.name} asks for a split.`);
  } else if (result.escalate) {
    await keepWork(pass, ended, situation, `${agent.name} asks for a maintainer.`);
    await pass.record(escalationDrafts(situation, ended, result.escalate));
  } else {
    const change = await toChange(pass.job, ended, situation, result);
    const world = await observeWorld(pass);
    const drafts = decidePublication({
      world,
      situation,
      agent,
      run,
      result,
      change,
      omitted: outcome.omitted,
      blockedHosts: outcome.blockedHosts,
      link: pass.job.jobs.linkTo(run.run.id),
    });
    const [verdict] = await pass.record(drafts);
    if (!verdict || !needsNoKeeping(verdict)) await keepWork(pass, ended, situation, verdict?.reason ?? '');
    if (situation && run.pr !== null && owesReplies(situation, run)) {
      const pushed = verdict && is(verdict, 'publish/accepted') ? verdict.subject.head_sha : null;
      await pass.record(answerReviews(situation, run, result, pushed, await pass.job.host.lineComments(run.pr)));
    }
  }
  const answers =
    isAdviser(agent) && situation && run.request.cause === 'person' && !result.escalate && !result.effects?.length;
  await decideEffects(pass, ended, answers ? [{ type: 'comment', body: result.summary }] : (result.effects ?? []));
  await pass.record(learningDrafts(await observeWorld(pass), situation, ended, result.notes ?? [], outcome.sources));
}

/** How the run failed, if it did. A run that the proxy cut off failed for that reason, whatever its harness made of it. */
function findFailure(pass: Pass, { agent, run, outcome, spend }: EndedRun): RunFailure | undefined {
  const { ending, detail, result, credentials } = outcome;
  const added =
    credentials &&
    `It added a credential at ${firstFew(credentials, 10)}. Those lines were left out of all that was saved.`;
  if (ending !== 'completed') {
    const how = spend?.exhausted ? 'budget_exhausted' : ending;
    const neverRan = spend?.requests === 0 && (how === 'crashed' || how === 'budget_exhausted');
    return {
      how,
      why: `${added ?? ''} ${detail}`,
      blameless: how === 'model_error' || neverRan || (how === 'crashed' && outcome.blameless),
    };
  }
  if (added) return { how: 'credential', why: added };
  const faults = resultFaults(pass.job.installation.profile, agent, run, result);
  return faults.length > 0 ? { how: 'invalid_result', why: faults.join(' ') } : undefined;
}

async function recordEnd(pass: Pass, ended: EndedRun): Promise<void> {
  const { agent, run, outcome, spend } = ended;
  const world = await observeWorld(pass);
  const situation = await observeIfAny(pass, run.item);
  const runDetail: RunDetail = {
    sources: outcome.sources,
    unseen: outcome.unseen,
    spend: spend && toRecordedSpend(spend),
  };
  if (outcome.ending === 'unprepared' && !spend?.requests)
    return void (await pass.record(unpreparedRun(world, run, outcome.detail, runDetail)));
  if (outcome.ending === 'misconfigured') {
    await pass.record(misconfiguredRun(world, situation, run, outcome.detail, runDetail));
    return keepWork(pass, ended, situation, `${agent.name} could not go on.`);
  }
  const gone = run.item !== null && !situation && `#${run.item} is gone.`;
  const declined = outcome.ending === 'declined' && !spend?.requests && outcome.detail;
  const setAside = (situation ? findPause(situation) : world.repoPause) || gone || declined;
  if (setAside) {
    await pass.record(discardedRun(run, setAside, runDetail));
    return keepWork(pass, ended, situation, setAside);
  }
  const failure = findFailure(pass, ended);
  if (!failure) {
    const result = mendResult(agent, outcome.result) as AgentResult;
    await pass.record([completedRun(run, result, runDetail)]);
    return applyResult(pass, ended, result);
  }
  const records = await pass.record(failedRun(world, situation, run, failure, runDetail));
  await keepWork(pass, ended, situation, records.at(-1)?.reason ?? '');
  for (const { item } of run.item === null ? (run.backlog ?? []) : []) {
    const waiting = await observeIfAny(pass, item);
    const why = `the run of ${agent.name} failed (\`${failure.how}\`). The next sweep tries again.`;
    if (waiting) await pass.record(waitingDrafts(waiting, agent.name, why));
  }
}

export async function conclude(pass: Pass, ended: EndedRun): Promise<void> {
  await recordEnd(pass, ended);
  const { agent, run, outcome } = ended;
  // Tell of blocked hosts only if no change was published, since its announcement names them itself.
  const isUntold = outcome.blockedHosts?.length && !pass.records.some((record) => is(record, 'publish/accepted'));
  const situation = isUntold ? await observeIfAny(pass, run.item) : undefined;
  if (situation) await pass.record(blockedHostsDrafts(situation, agent.name, outcome.blockedHosts));
}
