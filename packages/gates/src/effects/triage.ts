/** The model gives an outcome for an issue. This turns it into labels, comments and launches, within the policy. */

import { type Agent, closed, described, list, oneOf, optional, positive } from '@open-autonomy/core';
import { asksForChanges, restartWords } from '../admit/attempts.ts';
import { launchRefusal, refusalDrafts, requestRun } from '../admit/launch.ts';
import { digestInput, newWordSince, stopLifter } from '../backlog/selection.ts';
import { cite } from '../log/citations.ts';
import { ofKind } from '../log/history.ts';
import { type LaunchRequest, TRIAGE_OUTCOMES } from '../log/kinds.ts';
import type { Draft } from '../log/record.ts';
import { LABEL } from '../shared/labels.ts';
import { reaches, resolveLevel } from '../shared/levels.ts';
import { findPause } from '../shared/pause.ts';
import {
  developerName,
  findDeveloper,
  findProposer,
  findReviewer,
  isAdviser,
  isPlanner,
  isProposer,
  isReviewer,
  mayDirect,
} from '../shared/roles.ts';
import { allLabels, type Situation, textDigest, threadFields } from '../situation.ts';
import { filingWrites, splitRefusal } from '../split/filing.ts';
import { advise, spellCommand } from '../text/advice.ts';
import { bullets, paragraphs } from '../text/format.ts';
import { clearStop, stopThread } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import { type Asked, defineEffect, refuseEffect, textUpTo } from './effect-kind.ts';
import { agentRequest } from './launch.ts';

const fields = {
  outcome: oneOf(...TRIAGE_OUTCOMES),
  reason: textUpTo(4000, 'Shown on the issue. For needs_info, one concrete question.'),
  ...optional({
    acceptance: list(textUpTo(1000), { maxItems: 30 }),
    duplicate_of: positive,
    parts: described(
      'For split: the parts, in the order in which they are to merge.',
      list(closed({ title: textUpTo(250), body: textUpTo(20_000) })),
    ),
  }),
};

interface Triage {
  situation: Situation;
  /** The thread of a person's own open pull request for this issue, if there is one. */
  rival: Situation | undefined;
  triager: Agent;
  asked: Asked<typeof fields>;
  input: string;
  request: LaunchRequest;
}

const SET_ASIDE = { duplicate: LABEL.duplicate, spam: LABEL.spam, wont_fix: LABEL.wontFix } as const;

function triageDraft(
  { situation, triager, asked, input }: Triage,
  effects: Write[],
  told?: string,
): Draft<'pm_triage'> {
  return {
    kind: `pm_triage/${asked.outcome}`,
    ...threadFields(situation),
    agent: triager.name,
    reason: asked.reason,
    evidence: [cite('text', textDigest(situation))],
    next: asked.outcome,
    detail: { input, acceptance: asked.acceptance, told },
    effects,
  };
}

type Paragraph = string | undefined | false;

function verdictText({ asked }: Triage, ...more: Paragraph[]): string {
  return paragraphs(`**Triage: \`${asked.outcome}\`.** ${asked.reason}`, ...more);
}

function verdictComment(triage: Triage, ...more: Paragraph[]): Write {
  return { type: 'comment', item: triage.situation.item.number, body: verdictText(triage, ...more) };
}

function lifted({ situation }: Triage): Draft[] {
  const stop = situation.state.stint.stop;
  const lifter = stop && stopLifter(situation, stop);
  return lifter ? clearStop(situation, lifter, `${lifter} gave new input.`) : [];
}

/**
 * Chooses the agent and the thread that a verdict starts. With a pull request open, the developer runs again only for a
 * maintainer's newer feedback.
 */
function route({ situation, rival, asked }: Triage): { target: Situation; agent: Agent | undefined } {
  const published = situation.state.branch.accepted.at(-1);
  const feedback = published && newWordSince(situation, published);
  const target = situation.pull ? situation : (rival ?? situation);
  const develops = asked.outcome === 'develop' && (!target.pull || feedback);
  return { target, agent: develops ? findProposer(target) : findReviewer(target) };
}

function launchDrafts(triage: Triage): Draft[] {
  const { situation, triager, asked } = triage;
  const { target, agent } = route(triage);
  const criteria = !!asked.acceptance?.length && paragraphs('**Acceptance criteria**', bullets(asked.acceptance));
  if (!agent || !mayDirect(triager, 'agent:launch', agent.name)) {
    return [
      triageDraft(triage, [
        verdictComment(
          triage,
          criteria,
          `Nothing was started: ${triager.name} has no agent that it may launch for this.`,
        ),
      ]),
    ];
  }
  const request = {
    ...triage.request,
    inReview: (isProposer(agent) && asksForChanges(target, undefined)) || undefined,
  };
  const refusal = launchRefusal(target, agent, request);
  if (refusal) {
    const comment = verdictComment(triage, criteria, `${agent.name} did not start. ${refusal.reason}`);
    return [
      triageDraft(triage, [comment]),
      ...(refusal.stop ? [] : lifted(triage)),
      ...refusalDrafts(target, agent, refusal),
    ];
  }
  const starting = `Starting ${spellCommand(situation, agent.name)}.`;
  const onPull: Write[] = target.pull
    ? [
        {
          type: 'comment',
          item: target.pull.number,
          body: `${starting} ${triager.name} asked for it on #${situation.item.number}.`,
        },
      ]
    : [];
  // The verdict gets no comment of its own, since nobody has to act on it. The status comment says what starts.
  const told = verdictText(triage, criteria, starting);
  return [
    triageDraft(triage, [{ type: 'status_comment', item: situation.item.number, body: starting }, ...onPull], told),
    ...lifted(triage),
    ...requestRun(target, agent, request, `${triager.name} triaged #${situation.item.number} as \`${asked.outcome}\`.`),
  ];
}

function splitDrafts(triage: Triage): Draft[] {
  const { situation, triager, asked } = triage;
  const { parts = [], reason } = asked;
  const titles = parts.map(({ title }) => title);
  const refusal = splitRefusal(situation, parts);
  if (refusal) {
    const ask = `Split it by hand, or ${advise(situation, restartWords(situation))} to have it developed as it is.`;
    const why = `${triager.name} would split it into ${parts.length} parts: ${reason} ${refusal}`;
    return [
      triageDraft(triage, []),
      ...stopThread(situation, { state: 'human-required', reason: why, ask, more: bullets(titles.slice(0, 50)) }),
    ];
  }
  // Leave the body empty, so that the status comment says what the parts wait for.
  const shown: Write = { type: 'status_comment', item: situation.item.number, body: '' };
  const draft = triageDraft(triage, [...filingWrites(situation, parts), shown], verdictText(triage));
  return [...lifted(triage), { ...draft, detail: { ...draft.detail, parts: titles } }];
}

function decideTriage(triage: Triage): Draft[] {
  const { situation, asked } = triage;
  const { outcome, reason } = asked;
  const item = situation.item.number;
  const stop = situation.state.stint.stop;
  if (stop && !stopLifter(situation, stop)) return [triageDraft(triage, [])];

  switch (outcome) {
    case 'develop':
    case 'review':
      return launchDrafts(triage);
    case 'split':
      return splitDrafts(triage);
    case 'needs_info':
      return [
        triageDraft(triage, []),
        ...stopThread(situation, {
          state: 'needs-info',
          reason,
          ask: 'Answer in a comment, and the issue will be triaged again.',
        }),
      ];
    case 'human_required': {
      const ask = `Decide in a comment, or ${advise(situation, restartWords(situation))} to have it developed as it is.`;
      return [
        triageDraft(triage, []),
        ...stopThread(situation, { state: 'human-required', reason, ask, askedBy: triage.triager.name }),
      ];
    }
    case 'wait':
      return [triageDraft(triage, [{ type: 'status_comment', item, body: `Waiting: ${reason}` }])];
    default: {
      const mayLabel = reaches(resolveLevel(situation.policy, allLabels(situation)), 'pm-comment');
      const label: Write[] = mayLabel ? [{ type: 'add_labels', item, labels: [SET_ASIDE[outcome]] }] : [];
      const original = asked.duplicate_of !== undefined && `See #${asked.duplicate_of}.`;
      const comment = verdictComment(
        triage,
        original,
        'The issue stays open. A maintainer can close it, or remove the label to have it triaged again.',
      );
      return [triageDraft(triage, [...label, comment]), ...lifted(triage)];
    }
  }
}

export const triageEffect = defineEffect({
  capability: 'tasks:converse',
  fields,
  shownTo(agent, profile) {
    const { reason, parts } = fields;
    if (agent === findDeveloper(profile)) return { outcome: oneOf('split'), reason, parts };
    return isProposer(agent) || isReviewer(agent) || isAdviser(agent) || isPlanner(profile, agent) ? undefined : fields;
  },
  needs: ['item', 'rival'],
  fault: ({ outcome, parts = [] }) =>
    outcome === 'split' && parts.length < 2 ? 'The outcome `split` needs two or more `parts`.' : undefined,
  decide(asked, facts) {
    const { situation, agent, run, earlier, rival } = facts;
    if (!situation) return [];
    const { number, state } = situation.item;
    const input = run.backlog ? run.backlog.find(({ item }) => item === number)?.input : digestInput(situation);
    const refuse = (why: string): Draft[] => [refuseEffect(number, agent, 'triage', why, false)];
    if (input === undefined) return refuse(`#${number} was not among the issues that this run was given.`);
    if (ofKind(earlier, 'pm_triage').some(({ issue }) => issue === number))
      return refuse(`#${number} was triaged twice.`);
    const { splits, runs, launches } = situation.index;
    if (splits[number]) return refuse(`#${number} is already split.`);
    const isBegun = [...runs, ...launches].some((one) => one.item === number && one.agent === developerName(situation));
    if (asked.outcome === 'split' && isBegun && !run.proposal) return refuse(`Work on #${number} has begun meanwhile.`);
    const obstacle = state === 'closed' ? `#${number} is closed.` : findPause(situation);
    if (obstacle) return refuse(obstacle);
    return decideTriage({ situation, rival, triager: agent, asked, input, request: agentRequest(facts) });
  },
});
