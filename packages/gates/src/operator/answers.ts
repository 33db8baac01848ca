/** The commands by which a maintainer lifts a stop. */

import { findAgent } from '@open-autonomy/core';
import { restartWords, withAttemptsReset } from '../admit/attempts.ts';
import { liftStop, requestDraft } from '../admit/launch.ts';
import { findRevert } from '../default-branch/revert.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { describeOwners, speaksForOwners } from '../merge/approvals.ts';
import { findPause } from '../shared/pause.ts';
import { developerName } from '../shared/roles.ts';
import { isOurs, type Situation } from '../situation.ts';
import { advise, spellCommand } from '../text/advice.ts';
import { clip, shortSha } from '../text/format.ts';
import { findApprovableHead } from '../thread/approvable.ts';
import { findChange, findHead, sameHeads } from '../thread/state/heads.ts';
import { clearStop } from '../thread/stops.ts';
import { answer, type GivenCommand, refuse } from './order.ts';
import { splitOption } from './parse-command.ts';
import { isQuestionIssue } from './questions.ts';

function lift(situation: Situation, order: GivenCommand, reply: Draft, note?: string): Draft[] {
  const by = order.comment.author.login;
  const lifted = liftStop(situation, by, `${by} gave the command ${spellCommand(situation, order.word)}.`, note);
  return Array.isArray(lifted)
    ? [reply, ...lifted]
    : refuse(situation, order, `The work cannot go on yet. ${lifted.reason}`);
}

export function retry(situation: Situation, order: GivenCommand): Draft[] {
  const { option, rest } = splitOption(order.text);
  const resets = option === 'reset';
  if (option && !resets)
    return refuse(situation, order, `The only option of ${spellCommand(situation, 'retry')} is \`--reset\`.`);
  const stop = situation.state.stint.stop;
  const reply = (text: string): Draft =>
    resets
      ? answer(situation, order, 'control/reset', `The count of attempts starts again from 0. ${text}`)
      : answer(situation, order, 'control/accepted', text);
  if (!stop)
    return [
      reply(
        `Nothing has failed or stopped here, so there is nothing to retry. ${spellCommand(situation, 'status')} tells where it stands.`,
      ),
    ];
  if (stop.detail.question || stop.detail.awaits === 'approval') {
    return refuse(situation, order, `This waits for an answer, which a retry cannot give. ${stop.next_action}`);
  }
  const lifted = reply(`The stop \`${stop.decision}\` is lifted, and the work goes on.`);
  return lift(resets ? withAttemptsReset(situation) : situation, order, lifted, rest || undefined);
}

function answerQuestion(
  situation: Situation,
  order: GivenCommand,
  stop: DecisionRecord<'escalation'>,
  text: string,
): Draft[] {
  const by = order.comment.author.login;
  const { question } = stop.detail;
  const note = `${question ? `To the question "${question.text}", ` : ''}${by} answered: ${text}`;
  const reply: Draft = {
    ...answer(situation, order, 'control/answered', 'Your answer is on record, and the work goes on.'),
    reason: note,
  };
  if (!isQuestionIssue(situation)) return lift(situation, order, reply, note);

  const asker = findAgent(situation.profile, question?.from ?? '');
  const request = { cause: 'person' as const, by, at: situation.now, note };
  return [
    {
      ...reply,
      effects: [...(reply.effects ?? []), { type: 'close', item: situation.item.number, reason: 'completed' }],
    },
    ...clearStop(situation, by, note),
    ...(asker ? [requestDraft(asker.name, null, request, note)] : []),
  ];
}

/** Carries out the commands `decide` and `answer`. */
export function respond(situation: Situation, order: GivenCommand): Draft[] {
  if (order.text === '')
    return refuse(situation, order, `Put your words after the command: ${spellCommand(situation, `${order.word} …`)}.`);
  const text = clip(order.text, 4000);
  const stop = situation.state.stint.stop;
  if (stop?.detail.awaits) return refuse(situation, order, `This waits for something else. ${stop.next_action}`);
  if (stop) return answerQuestion(situation, order, stop, text);
  const reply = answer(
    situation,
    order,
    'control/answered',
    `No question is open here, so this starts nothing. Your words are on record for the next run. To start one, ${advise(situation, restartWords(situation))}.`,
  );
  return [{ ...reply, reason: `${order.comment.author.login} said: ${text}` }];
}

/** Whether this person's approval would bring the head any nearer to its merge. */
export function wouldApprovalCount(situation: Situation, head: string, login: string): boolean {
  const { state } = situation;
  const { stop } = state.stint;
  if (stop) return stop.detail.awaits === 'approval' || !!findApprovableHead(situation, stop.decision, stop.detail);
  const heads = sameHeads(state, head);
  const isGiven = state.people.approvals.some((one) => one.login === login && heads.includes(one.head ?? ''));
  // Approving again is how a maintainer's remark is released.
  const isHeld = situation.index.holds[situation.item.number] !== undefined;
  return findHead(state, head).round?.verdict?.decision !== 'failed' && (!isGiven || isHeld);
}

/** What comes of an approval, and what would help where nothing does. */
function describeOutlook(situation: Situation, head: string, approver: string): string {
  const { state, index, item, policy, pull, baseBranch } = situation;
  const { stop } = state.stint;
  const checks = findHead(state, head).round?.verdict?.decision;
  const obstacle =
    (checks === 'failed' && 'its checks failed') ||
    (pull?.mergeable === 'conflict' && `it conflicts with \`${baseBranch}\``);
  if (stop && stop.detail.awaits !== 'approval' && !findApprovableHead(situation, stop.decision, stop.detail))
    return `That does not merge it, since ${obstacle || 'it is stopped'}. ${stop.reason} ${stop.next_action}`;
  const proposer = developerName(situation);
  if ([...index.runs, ...index.launches].some((run) => run.item === item.number && run.agent === proposer))
    return `But ${proposer} is making a new version, for which this approval will not count. To merge this one, ${advise(situation, 'cancel')}, and approve it again.`;
  if (obstacle) return `That does not merge it, since ${obstacle}. It takes a new version.`;
  const pause = findPause(situation);
  if (pause) return `It does not merge yet. ${pause}`;
  if (policy.merge.mode === 'manual') return '`merge.mode` is `manual`, so a maintainer merges it by hand.';
  const owners = (stop?.detail.owners ?? []).filter((logins) => !speaksForOwners(situation, logins, approver));
  const awaited = [
    checks !== 'passed' && 'its checks have passed',
    !findChange(state, head).review && !findRevert(situation, head) && 'it has been reviewed',
    owners.length > 0 && `its code owners have approved (${describeOwners(owners)})`,
  ].filter(Boolean);
  return `It merges${awaited.length > 0 ? ` once ${awaited.join(' and ')}` : ''}, unless something holds it.`;
}

export function approve(situation: Situation, order: GivenCommand): Draft[] {
  const { pull, state } = situation;
  const stop = state.stint.stop;
  const [named = ''] = order.argument.replaceAll('`', '').toLowerCase().split(/\s+/);
  const namesCommit = /^[0-9a-f]{7,64}$/.test(named);
  if (stop?.detail.question?.type === 'approve' && !namesCommit)
    return answerQuestion(situation, order, stop, `Approved. ${order.text}`.trim());
  if (pull?.state !== 'open' || !isOurs(situation))
    return refuse(situation, order, "There is no open agent's pull request to approve here.");

  const head = pull.headSha;
  if (!namesCommit || !sameHeads(state, head).some((sha) => sha.startsWith(named))) {
    const why = namesCommit
      ? `${shortSha(named)} is not the head of #${pull.number}.`
      : 'An approval names the commit that you read.';
    return refuse(situation, order, `${why} Read the head, then ${advise(situation, `approve ${shortSha(head)}`)}.`);
  }
  const { login } = order.comment.author;
  const reply = `${login} approved ${shortSha(head)}. ${describeOutlook(situation, head, login)}`;
  const detail = { at: order.comment.createdAt };
  return [{ ...answer(situation, order, 'control/approved', reply), kind: 'control/approved', head, detail }];
}
