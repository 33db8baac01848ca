/** The records that end a run. */

import { type Agent, findAgent } from '@open-autonomy/core';
import { attemptGivenBack } from '../admit/attempts.ts';
import { redBranchDrafts } from '../default-branch/health.ts';
import { cite } from '../log/citations.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { Detail, Draft } from '../log/record.ts';
import { LABEL } from '../shared/labels.ts';
import type { Situation, World } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { failureSignature } from '../text/failure.ts';
import { oneLine, paragraphs } from '../text/format.ts';
import { isNeeded } from '../thread/retries.ts';
import { noticeWrites, stopThread } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import type { AgentResult } from './result.ts';

export type RunDetail = Pick<Detail<'develop'>, 'spend' | 'sources' | 'unseen'>;

function ending(
  run: ActiveRun,
  decision: 'completed' | 'failed' | 'discarded',
  reason: string,
  detail: Omit<Detail<'develop'>, 'ends'>,
): Draft {
  return {
    kind: `${run.proposal ? 'develop' : 'run'}/${decision}`,
    issue: run.item,
    pr: run.pr,
    head: run.head,
    agent: run.agent,
    attempt: run.attempt,
    reason,
    evidence: [`run:${run.run.id}`],
    detail: { ...detail, ends: run.admission },
  };
}

export function completedRun(run: ActiveRun, { summary, plan, data }: AgentResult, runDetail: RunDetail): Draft {
  return ending(run, 'completed', oneLine(summary, 2000), { ...runDetail, ending: 'completed', plan, data });
}

/** Sets a run aside, to be repeated later. If its model was never called, its attempt is given back. */
export function discardedRun(run: ActiveRun, why: string, runDetail: RunDetail): Draft[] {
  const discarded = ending(run, 'discarded', `Nothing that ${run.agent} did was applied. ${why}`, {
    ...runDetail,
    ending: 'paused',
  });
  const isUnused = runDetail.spend?.requests === 0;
  return [...(isUnused ? attemptGivenBack(run, 'The model was not called') : []), discarded];
}

/**
 * Ends a run whose failure only a maintainer can mend. All work is paused, they are told once, and the run is repeated
 * afterwards.
 */
export function misconfiguredRun(
  world: World,
  situation: Situation | undefined,
  run: ActiveRun,
  why: string,
  runDetail: RunDetail,
): Draft[] {
  const setAside = [
    ...attemptGivenBack(run, `${run.agent} did not cause the failure`),
    ending(run, 'discarded', `${run.agent} could not work. ${oneLine(why, 1500)}`, { ...runDetail, ending: 'paused' }),
  ];
  if (world.repoPause) return setAside;
  const title = 'Agents are paused: they cannot run';
  const body = paragraphs(
    `**${title}.** ${oneLine(why, 1500)}`,
    `**Next:** Remove the cause, then ${advise(situation ?? world, 'resume repo')}.`,
  );
  const item = situation?.item.number;
  const effects: Write[] =
    item === undefined
      ? [{ type: 'create_issue', title, body, labels: [LABEL.repoPaused], marker: 'misconfigured' }]
      : [{ type: 'add_labels', item, labels: [LABEL.repoPaused] }, ...noticeWrites(world, item, title, body)];
  const reason = `All work is paused. ${oneLine(why, 1500)}`;
  return [
    ...setAside,
    { kind: 'control/paused', issue: item ?? null, reason, evidence: [cite('label', LABEL.repoPaused)], effects },
  ];
}

/**
 * Ends a run whose model was not started because `ci.setup` fails on the default branch. The run waits until that is
 * repaired.
 */
export function unpreparedRun(world: World, run: ActiveRun, log: string, runDetail: RunDetail): Draft[] {
  const reason = `${run.agent} did not start, because \`ci.setup\` fails on \`${world.baseBranch}\`.`;
  return [
    ...redBranchDrafts(world, run.base, { log, inSetup: true }, false),
    ...attemptGivenBack(run, 'The model was not called'),
    ending(run, 'discarded', reason, { ...runDetail, ending: 'paused' }),
  ];
}

export interface RunFailure {
  /** An ending, such as `timeout`. */
  how: string;
  why: string;
  /** The provider, the host or the machine failed, and not the agent. */
  blameless?: boolean | undefined;
}

export function failedRun(
  world: World,
  situation: Situation | undefined,
  run: ActiveRun,
  { how, why, blameless }: RunFailure,
  runDetail: RunDetail,
  effects: Write[] = [],
): Draft[] {
  const reason = `The run of ${run.agent} failed (\`${how}\`): ${oneLine(why, 1500)}`;
  const agent = findAgent(world.profile, run.agent);
  // Comment only on a run that the thread does not need. A needed run is retried or stopped by the next step, which
  // says so itself.
  const untold = situation && !(agent && isNeeded(situation, agent));
  const told: Write[] = untold ? [{ type: 'comment', item: situation.item.number, body: reason }] : [];
  return [
    ...(blameless ? attemptGivenBack(run, `${run.agent} did not cause the failure`) : []),
    {
      ...ending(run, 'failed', reason, { ...runDetail, ending: how, blameless: blameless || undefined }),
      signature: failureSignature(how, [why]),
      effects: [...effects, ...told],
    },
  ];
}

/** Ends a run that got no budget, and gives its attempt back. An outage is waited out; a refusal needs a person. */
export function releasedRun(
  situation: Situation | undefined,
  agent: Agent,
  run: ActiveRun,
  why: string,
  outage: boolean,
): Draft[] {
  const reason = `${agent.name} got no model budget. ${why}`;
  const thread = { issue: run.item, pr: run.pr, agent: agent.name };
  const released: Draft = {
    kind: 'dispatch/released',
    ...thread,
    attempt: run.attempt,
    reason,
    detail: { ends: run.admission },
  };
  if (!situation) return [released];
  const { number } = situation.item;
  if (!isNeeded(situation, agent))
    return [{ ...released, effects: [{ type: 'status_comment', item: number, body: reason }] }];
  if (outage) {
    // A request without a launch is repeated by a later pass, once it counts as unanswered.
    const later = paragraphs(reason, 'It will be tried again.');
    return [released, { kind: 'dispatch/requested', ...thread, reason: later, detail: { request: run.request } }];
  }
  const ask = `Run \`open-autonomy doctor\`, remove the cause, then ${advise(situation, 'retry')}.`;
  return [released, ...stopThread(situation, { state: 'budget-exhausted', reason, ask, resume: agent.name })];
}

/** Records that a run's token is still to be revoked, because the proxy could not be reached when the run ended. */
export function unrevokedRun({ item, agent, run }: ActiveRun): Draft {
  const reason = `The model token of run ${run.id} is still to be revoked.`;
  return { kind: 'notice/informed', issue: item, agent, reason, effects: [{ type: 'revoke_token', run }] };
}
