import {
  type Agent,
  COMMAND_WORDS,
  type CommandWord,
  findAgent,
  findCommand,
  OPERATOR_COMMANDS,
} from '@open-autonomy/core';
import { asksForChanges, hasNoAttemptLeft, withAttemptsReset } from '../admit/attempts.ts';
import { cancelWork } from '../admit/cancel.ts';
import { launchRefusal, refusalDrafts, requestRun } from '../admit/launch.ts';
import { deriveParams } from '../admit/params.ts';
import { statusText, summaryText } from '../audit/status.ts';
import { requestRevert, revertObstacle } from '../default-branch/revert.ts';
import { toLanded } from '../log/history.ts';
import type { LaunchRequest } from '../log/kinds.ts';
import { pendingLaunch } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { isMemoryFull, MEMORY_FULL, NOTE_CHARS, noteDrafts } from '../memory/notes.ts';
import { findItemPause, findPause } from '../shared/pause.ts';
import { developerName, findDeveloper, findProposer, isProposer, isReviewer } from '../shared/roles.ts';
import { isMaintainer, isOurs, isTrusted, type Situation, sameActor, type World } from '../situation.ts';
import { spellCommand } from '../text/advice.ts';
import { clip, codeSpan, paragraphs, shortSha } from '../text/format.ts';
import { clearStop } from '../thread/stops.ts';
import { approve, respond, retry, wouldApprovalCount } from './answers.ts';
import { answer, type GivenCommand, isHandled, refuse } from './order.ts';
import { splitOption } from './parse-command.ts';
import { cancel, pause, resume, stop } from './pausing.ts';
import { askOnThread } from './questions.ts';
import { isFromReview } from './review-comments.ts';

type Handler = (situation: Situation, order: GivenCommand) => Draft[];

function show(render: (situation: Situation, order: GivenCommand) => string): Handler {
  return (situation, order) => [
    {
      ...answer(situation, order, 'control/accepted', render(situation, order)),
      reason: `${order.comment.author.login} asked for \`${order.word}\`.`,
    },
  ];
}

const develop: Handler = (situation, order) => {
  const agent = findProposer(situation) ?? findDeveloper(situation.profile);
  return agent
    ? launchAsAsked(situation, order, agent)
    : refuse(situation, order, 'This profile has no agent that proposes changes.');
};

const revert: Handler = (situation, order) => {
  const landed = toLanded(situation.state.branch.merges.at(-1)?.record);
  if (!landed)
    return refuse(situation, order, "No agent's change has been merged here, so there is nothing to revert.");
  const obstacle = revertObstacle(situation, landed);
  if (obstacle) return refuse(situation, order, obstacle);
  const reason =
    `${order.comment.author.login} asked for #${landed.pr} to be reverted. ${clip(order.text, 4000)}`.trim();
  return [
    answer(situation, order, 'control/accepted', `A pull request will revert #${landed.pr}.`),
    ...requestRevert(situation, landed, reason),
  ];
};

const remember: Handler = (situation, order) => {
  const { text, comment } = order;
  if (text === '' || text.length > NOTE_CHARS)
    return refuse(situation, order, `Put a note of at most ${NOTE_CHARS} characters after the command.`);
  if (isMemoryFull(situation.index)) return refuse(situation, order, MEMORY_FULL);
  const source = `${comment.author.login} on #${comment.item}`;
  return [
    answer(situation, order, 'control/accepted', 'Later runs will be shown this note.'),
    ...noteDrafts(situation.index, { text, source, isApproved: true }),
  ];
};

const HANDLERS: Record<CommandWord, Handler> = {
  pause,
  resume,
  stop,
  cancel,
  retry,
  approve,
  decide: respond,
  answer: respond,
  status: show((situation, order) => paragraphs(statusText(situation), describeAccepted(situation, order))),
  summarize: show(summaryText),
  run: develop,
  continue: develop,
  revert,
  remember,
};

/** Whether the drafts of a command do more than reply. */
function hasConsequence(drafts: Draft[]): boolean {
  const isDeed = ({ kind, effects = [] }: Draft): boolean =>
    kind === 'control/approved' ||
    kind === 'control/unsuspended' ||
    effects.some(({ type }) => type !== 'comment' && type !== 'react');
  return !drafts.some(({ kind }) => kind === 'control/refused') && (drafts.length > 1 || drafts.some(isDeed));
}

function isAtWork({ index, item }: Situation, agent: string): boolean {
  return index.runs.some((run) => run.agent === agent && run.item === item.number);
}

/** Whether the proposer, if it is started with no words, has anything to do that it has not done or is not doing. */
function hasWorkUnsaid(situation: Situation): boolean {
  const { pull, state } = situation;
  const isStuck =
    !!state.stint.stop && (state.stint.stop.detail.awaits !== 'approval' || pull?.mergeable === 'conflict');
  if (isAtWork(situation, developerName(situation))) return false;
  return pull?.state !== 'open' || !isOurs(situation) || isStuck || asksForChanges(situation, undefined);
}

/** The commands that would do something here now, as this person would give them. Each is tried on its own rules. */
export function listAcceptedCommands(
  situation: Situation,
  asker: Pick<GivenCommand, 'comment' | 'access' | 'pausedBy'>,
): string[] {
  const { item, pull, state } = situation;
  const { stop } = state.stint;
  const [isOpen, login] = [item.state === 'open', asker.comment.author.login];
  const resets = hasNoAttemptLeft(situation) ? ['--reset'] : [];
  const answers = stop?.detail.question || stop?.detail.askedBy || stop?.decision === 'needs-info' ? ['…'] : [];
  const operands: Partial<Record<CommandWord, string[]>> = {
    approve: ['', ...(pull && wouldApprovalCount(situation, pull.headSha, login) ? [shortSha(pull.headSha)] : [])],
    run: [...(pull?.state === 'open' ? ['…'] : []), ...(hasWorkUnsaid(situation) ? ['', ...resets] : [])],
    answer: answers,
    decide: answers,
    retry: stop ? ['', ...resets] : [],
    pause: findItemPause(situation) || !(isOpen || pull) ? [] : [''],
    stop: cancelWork(situation, login) ? [''] : [],
    resume: ['', 'repo', 'merges'],
  };
  return COMMAND_WORDS.flatMap((word) => {
    const { isAside, sameAs, needsPerson } = OPERATOR_COMMANDS[word];
    if (isAside || sameAs || (needsPerson && asker.comment.author.bot) || findAgent(situation.profile, word)) return [];
    return (operands[word] ?? [''])
      .filter((text) => hasConsequence(HANDLERS[word](situation, { ...asker, word, argument: text, text })))
      .map((text) => `${word} ${text}`.trim());
  });
}

function describeAccepted(situation: Situation, order: GivenCommand): string | false {
  // The stops call the developer by its name, so this list does too.
  const commands = listAcceptedCommands(situation, order).map((words) =>
    spellCommand(situation, words.replace(/^run\b/, developerName(situation))),
  );
  return commands.length > 0 && `**Commands that apply now:** ${commands.join(', ')}`;
}

function toRequest(
  situation: Situation,
  { comment, text, access }: GivenCommand,
  agent: Agent,
  cause: LaunchRequest['cause'],
): LaunchRequest {
  const by = comment.author.login;
  const note = clip(text, 4000) || undefined;
  const asksChanges = isFromReview(comment) || (isProposer(agent) && asksForChanges(situation, note));
  const subject = {
    'subject.actor': by,
    'subject.actorRole': access,
    'subject.text': note,
    'trigger.kind': 'issue_comment',
  };
  return {
    cause,
    by,
    at: comment.createdAt,
    note,
    inReview: (cause === 'person' && isMaintainer(situation, comment.author) && asksChanges) || undefined,
    params: deriveParams(agent, { ...subject, 'subject.ref': String(situation.item.number) }),
  };
}

/** On a split issue, the command that starts the developer lets the parts go ahead. */
function startParts(situation: Situation, order: GivenCommand): Draft[] {
  const { author, createdAt: at } = order.comment;
  const pause = findPause(situation);
  if (pause) return refuse(situation, order, pause);
  const reason = `${author.login} asked for its parts to be developed.`;
  return [
    answer(situation, order, 'control/accepted', 'It is split. Its parts are developed one after another, as you ask.'),
    { kind: 'split/authorised', issue: situation.item.number, actor: author.login, reason, detail: { at } },
    ...(isMaintainer(situation, author) ? clearStop(situation, author.login, reason) : []),
  ];
}

/** Starts the agent that a command names. With `--reset`, a proposer's count of attempts starts again from 0. */
function launchAsAsked(situation: Situation, order: GivenCommand, agent: Agent): Draft[] {
  const { option, rest: text } = splitOption(order.text);
  if (option !== 'reset' || !isProposer(agent) || !isMaintainer(situation, order.comment.author))
    return launch(situation, order, agent);
  const [reply, ...others] = launch(withAttemptsReset(situation), { ...order, text }, agent);
  if (reply?.kind !== 'control/accepted') return [reply ?? [], others].flat();
  return [
    answer(situation, order, 'control/reset', `The count of attempts starts again from 0. ${reply.reason}`),
    ...others,
  ];
}

function launch(
  situation: Situation,
  order: GivenCommand,
  agent: Agent,
  cause: 'person' | 'public' = 'person',
): Draft[] {
  const by = order.comment.author.login;
  if (agent.kind === 'human') {
    const question = { type: 'answer' as const, text: `${by} asks for a maintainer. ${clip(order.text, 4000)}`.trim() };
    return [
      answer(situation, order, 'control/accepted', 'The maintainers are being asked.'),
      ...askOnThread(situation, question),
    ];
  }
  if (situation.index.splits[situation.item.number] && isProposer(agent)) return startParts(situation, order);
  const request = toRequest(situation, order, agent, cause);
  const refusal = launchRefusal(situation, agent, request);
  if (refusal) {
    const recorded = cause === 'person' ? refusalDrafts(situation, agent, refusal) : [];
    return [...refuse(situation, order, `${agent.name} did not start. ${refusal.reason}`), ...recorded];
  }
  if (pendingLaunch(situation.index, agent.name, situation.item.number)) {
    return [answer(situation, order, 'control/accepted', `${agent.name} is already waiting to start here.`)];
  }
  const reason = `${by} asked for ${agent.name}.`;
  const requested = requestRun(situation, agent, request, reason);
  const reply = isAtWork(situation, agent.name)
    ? `${agent.name} is at work here, and runs again when it has finished.`
    : (requested.find(({ kind }) => kind === 'dispatch/queued')?.reason ?? `Starting ${agent.name}, as ${by} asked.`);
  const restarts = isMaintainer(situation, order.comment.author) && (isProposer(agent) || isReviewer(agent));
  return [
    answer(situation, order, 'control/accepted', reply),
    ...(restarts ? clearStop(situation, by, reason) : []),
    ...requested,
  ];
}

export function publicReviewsLeft({ index, policy, now }: World): number {
  const used = index.publicReviews.day === now.slice(0, 10) ? index.publicReviews.count : 0;
  return policy.autonomy.public_reviews_per_day - used;
}

function outsiderCommand(situation: Situation, order: GivenCommand, agent: Agent | undefined): Draft[] {
  const { author } = order.comment;
  const reviews = agent && isReviewer(agent);
  const drafts =
    reviews && publicReviewsLeft(situation) > 0
      ? launch(situation, order, agent, 'public')
      : refuse(
          situation,
          order,
          reviews
            ? "Today's public reviews are used up. Ask again tomorrow, or ask a maintainer."
            : `Only people with write access can give this command, and ${author.login} has none.`,
        );
  // Refuse each person only once. More refusals would let anybody fill the thread and the log.
  const told = situation.state.people.refused.has(author.login);
  return drafts[0]?.kind === 'control/refused' && (told || author.bot) ? [] : drafts;
}

/** What a `/agent` comment does. Authority is the commenter's permission, and our own comments have none. */
export function decideCommand(situation: Situation, order: GivenCommand): Draft[] {
  const { author } = order.comment;
  if (sameActor(author, situation.self) || isHandled(situation.state, order.comment)) return [];
  const agent = findAgent(situation.profile, order.word);
  if (!isTrusted(situation, author)) return outsiderCommand(situation, order, agent);
  const command = findCommand(order.word);
  if (author.bot && command?.needsPerson) return refuse(situation, order, 'Only a person can give this command.');
  if (agent) return launchAsAsked(situation, order, agent);

  if (command) return HANDLERS[command.word](situation, order);
  const known = [...situation.profile.agents.map(({ name }) => name), ...COMMAND_WORDS].map(codeSpan).join(', ');
  return refuse(
    situation,
    order,
    `${order.word ? `${codeSpan(order.word)} is not a command. ` : ''}After ${spellCommand(situation, '')}, put one of: ${known}.`,
  );
}
