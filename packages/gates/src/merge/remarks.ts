/** Which of the maintainers' remarks holds a merge. What a remark means is never guessed: that somebody spoke is enough. */

import { findAgent, findCommand } from '@open-autonomy/core';
import type { Actor, Comment, Edits, Review } from '../facts.ts';
import type { DecisionRecord } from '../log/record.ts';
import { withoutPrincipal } from '../operator/on-behalf.ts';
import { parseCommand, splitOption } from '../operator/parse-command.ts';
import { isIdInReview, wasHandedOn } from '../operator/review-comments.ts';
import { isMaintainer, isTrusted, type Situation, sameActor, textDigest, wholeTimeline } from '../situation.ts';
import { ownPassages } from '../text/markdown.ts';
import type { CommandApproval } from '../thread/state/people.ts';
import { proposerRuns } from '../thread/state/runs.ts';
import { notBefore } from '../time.ts';
import { isOfChange, listApprovingCommands } from './approvals.ts';

/** The phrases that hold a merge. They hold even before there is a change to remark on, and through a new attempt. */
const HOLD_PHRASE =
  /\b(?:do\s+not|do-not|don['’]?t|never)[\s-]merge\b|(?:\bnot|n['’]t)\s+(?:ok|okay)\s+to\s+merge\b|\bneeds maintainer\b|\bon hold\b|\bhold (?:off|this|it|the merge)\b|(?:^|[.,:;!] )\/?(?:please )?hold\b/im;
/** Matches "ok to merge" alone on its line, and not where a sentence merely wraps around it. */
const RELEASE_LINE = /(?:^|[.!] *\n) *(?:ok|okay) to merge(?:[.!] *\n|[.!]?\s*$)/i;

/** Words of reservation. An approval that holds one is not a clear approval. */
const RESERVATION =
  /\b(?:but|however|wait|until|unless|once|if|provided|assuming|pending|as long as|not yet)\b|(?:\b(?:only|merge|land|ship)\b[^.\n]{0,20}|\b[0-9a-f]{7,40}\W{1,3})\b(?:after|when|before|later|tomorrow|next|on \w+day)\b/i;

export interface Remark {
  by: Actor;
  at: string;
  place: 'comment' | 'review' | 'edit';
  /** `hold` is one of the phrases, and `remark` is anything else. */
  meaning: 'hold' | 'remark' | 'release';
}

/** What a text says in so many words. Quotes and code say nothing, and a text that says both holds. */
export function holdSignal(body: string): 'hold' | 'release' | undefined {
  if (!/merge|hold|maintainer/i.test(body)) return undefined;
  const passages = ownPassages(body);
  if (passages.some(({ text }) => HOLD_PHRASE.test(text))) return 'hold';
  return passages.some(({ text, standsAlone }) => standsAlone && RELEASE_LINE.test(text)) ? 'release' : undefined;
}

function hasReservation(body: string): boolean {
  return ownPassages(body).some(({ text }) => RESERVATION.test(text));
}

/** Whether a comment is only a `remember` command. Such a note is about later work, whatever it says. */
function isOnlyNote(body: string): boolean {
  return parseCommand(body)?.word === 'remember' && !/\n\s*\n/.test(body.trim());
}

/** Whether a comment is the line of a command and nothing besides. Words that reached no agent are a remark. */
function isOnlyCommand({ profile, state }: Situation, body: string): boolean {
  const command = parseCommand(body);
  if (!command || /[\r\n]/.test(body.trim())) return false;
  const { word } = command;
  const { option, rest } = splitOption(command.text);
  const words = word === 'retry' || option === 'reset' ? rest : command.text;
  const isKnown = !!findCommand(word) || !!findAgent(profile, word);
  const isHandedOn = ({ detail }: DecisionRecord<'dispatch/requested'>): boolean =>
    !!detail.request.note?.includes(words);
  return isKnown && (words === '' || findCommand(word)?.words === 'own' || state.runs.requested.some(isHandedOn));
}

function commentRemarks(situation: Situation, head: string, comment: Comment): Remark[] {
  const { id, author: by, createdAt, updatedAt } = comment;
  const body = withoutPrincipal(comment.body);
  if (isOnlyNote(body)) return [];
  const said = (meaning: Remark['meaning'], at: string): Remark[] => [{ by, at, place: 'comment', meaning }];
  const isRecordOfIt = ({ comment: given }: CommandApproval): boolean => given === id;
  const signal = holdSignal(body);
  // An edit can add an objection to an old comment, and never makes an old release new.
  if (signal === 'hold') return said('hold', updatedAt);
  const approves = parseCommand(body)?.word === 'approve';
  if (approves && situation.state.people.approvals.some(isRecordOfIt)) {
    if (hasReservation(body)) return said('remark', updatedAt);
    return listApprovingCommands(situation, head).some(isRecordOfIt) ? said('release', createdAt) : [];
  }
  // A comment on a commit may be about an earlier version, and so may one beside a command that was refused.
  const mayRelease = !('path' in comment) && !parseCommand(body) && isOfChange(situation, head, createdAt);
  if (signal === 'release' && !hasReservation(body)) return mayRelease ? said('release', createdAt) : [];
  return isOnlyCommand(situation, body) ? [] : said('remark', updatedAt);
}

/**
 * What a review means for the merge. Even a review without text is a remark, since it may carry comments on lines.
 * Requested changes are a separate hold.
 */
function reviewRemarks(situation: Situation, head: string, { author: by, body, state, at, commit }: Review): Remark[] {
  const signal = holdSignal(body);
  const isMute = !signal && isOnlyCommand(situation, body);
  if (state === 'commented' && (isOnlyNote(body) || isMute)) return [];
  const plain = state === 'approved' ? 'release' : state === 'commented' ? 'remark' : undefined;
  const stated = signal ?? plain;
  const meaning = stated === 'release' && hasReservation(body) ? 'remark' : stated;
  const mayRelease = plain && isOfChange(situation, head, at, commit);
  return meaning && (meaning !== 'release' || mayRelease) ? [{ by, at, place: 'review', meaning }] : [];
}

/**
 * The edits that hold a merge. The last edit of the issue counts whoever made it, unless the change was made for the
 * text as it now stands.
 */
function editRemarks(situation: Situation, edits: Edits): Remark[] {
  const { state, item, self } = situation;
  const published = state.branch.accepted.at(-1)?.seq ?? 0;
  const read = proposerRuns(state).findLast(({ seq }) => seq < published)?.detail.assignment;
  const isChanged = item.kind === 'issue' && read?.text !== textDigest(situation);
  const ofItem = isChanged ? edits.item.filter(({ by }) => !sameActor(by, self)).slice(-1) : [];
  return [
    ...ofItem.map((edit): Remark => ({ ...edit, place: 'edit', meaning: 'hold' })),
    ...edits.pull
      // Any person's edit counts, since only somebody with write access can edit a pull request of ours.
      .filter(({ by }) => !by.bot || isTrusted(situation, by))
      .map((edit): Remark => ({ ...edit, place: 'edit', meaning: 'remark' })),
  ];
}

/** What is said on a split issue while one of its parts is in work is about that part too. */
function listRemarksOnWhole({ parent, state }: Situation, head: string): Remark[] {
  const begun = state.proposal.runs[0]?.created_at;
  if (!parent || !begun) return [];
  return parent.timeline.comments
    .filter(({ author, updatedAt }) => isTrusted(parent, author) && notBefore(updatedAt, begun))
    .flatMap((comment) => commentRemarks(parent, head, comment))
    .filter(({ meaning }) => meaning !== 'hold');
}

/** Whether a plain remark came before the first change was made, and so is a part of the task. */
function isPartOfTask({ state }: Situation, { at }: Remark): boolean {
  const { first, runs } = state.proposal;
  const read = runs.findLast(({ seq }) => seq < (first?.seq ?? 0));
  return !!first && !notBefore(at, first.created_at) && notBefore(read?.created_at ?? first.created_at, at);
}

/** The newest remark that no release of this head's change has followed. A new push therefore never ends one. */
export function standingRemark(situation: Situation, head: string, edits: Edits): Remark | undefined {
  const { comments, reviews, commitComments } = wholeTimeline(situation);
  const trusted = <T extends { author: Actor }>(all: T[]): T[] =>
    all.filter(({ author }) => isTrusted(situation, author));
  // A bot's findings are answered by the version that the developer made for them.
  const isAnswered = (review: Review): boolean =>
    review.author.bot &&
    !holdSignal(review.body) &&
    wasHandedOn(situation, review) &&
    !isOfChange(situation, head, review.at, review.commit);
  const ofReviews = trusted(reviews)
    .filter((review) => !isAnswered(review))
    .flatMap((review) => reviewRemarks(situation, head, review));
  const remarks = [
    // The sort keeps this order within one second, where comments are in the order of their ids.
    ...ofReviews.filter(({ meaning }) => meaning === 'release'),
    ...trusted([...comments, ...commitComments]).flatMap((comment) => commentRemarks(situation, head, comment)),
    ...listRemarksOnWhole(situation, head),
    ...ofReviews.filter(({ meaning }) => meaning !== 'release'),
    ...editRemarks(situation, edits),
    // An approval by command inside a review has no comment on the timeline.
    ...listApprovingCommands(situation, head)
      .filter(({ comment }) => isIdInReview(comment))
      .map(({ login, at }): Remark => ({ by: { login, bot: false }, at, place: 'review', meaning: 'release' })),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
  const released = remarks.findLastIndex(({ meaning, by }) => meaning === 'release' && isMaintainer(situation, by));
  return remarks
    .slice(released + 1)
    .findLast(
      (remark) => remark.meaning === 'hold' || (remark.meaning === 'remark' && !isPartOfTask(situation, remark)),
    );
}
