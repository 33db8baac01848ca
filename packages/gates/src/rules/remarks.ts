/** Which of the maintainers' remarks holds a merge. What a remark means is never guessed: that somebody spoke is enough. */

import type { Actor, Comment, Edits, Review } from '../facts.ts';
import { after, findLast, ofKind, proposerRuns, sinceClose } from '../log/history.ts';
import { is } from '../log/record.ts';
import { isMaintainer, isTrusted, type Situation, sameActor, textDigest, wholeTimeline } from '../situation.ts';
import { ownPassages } from '../text/markdown.ts';
import { notBefore } from '../time.ts';
import { parseCommand } from './command.ts';

/** These hold even before there is a change to remark on, and through a new attempt. */
const HOLD_PHRASE =
  /\b(?:do\s+not|do-not|don['’]?t|never)[\s-]merge\b|(?:\bnot|n['’]t)\s+(?:ok|okay)\s+to\s+merge\b|\bneeds maintainer\b|\bon hold\b|\bhold (?:off|this|it|the merge)\b|(?:^|[.,:;!] )\/?(?:please )?hold\b/im;
/** A line that carries on a sentence, or is carried on by the next, is not the phrase alone. */
const RELEASE_LINE = /(?:^|[.!] *\n) *(?:ok|okay) to merge(?:[.!] *\n|[.!]?\s*$)/i;

/** The commands whose further words go to an agent or say why work halts. */
const INSTRUCTIONS = [
  'pause',
  'resume',
  'stop',
  'cancel',
  'retry',
  'approve',
  'decide',
  'answer',
  'run',
  'continue',
  'revert',
];

export interface Remark {
  by: Actor;
  at: string;
  place: 'comment' | 'review' | 'edit';
  /** `hold` is one of the phrases, and `remark` is anything else. */
  effect: 'hold' | 'remark' | 'release';
}

/** What a text says in so many words. Quotes and code say nothing, and a text that says both holds. */
export function holdSignal(body: string): 'hold' | 'release' | undefined {
  if (!/merge|hold|maintainer/i.test(body)) return undefined;
  const passages = ownPassages(body);
  if (passages.some(({ text }) => HOLD_PHRASE.test(text))) return 'hold';
  return passages.some(({ text, standsAlone }) => standsAlone && RELEASE_LINE.test(text)) ? 'release' : undefined;
}

/** Whether a comment is the line of a command and nothing besides. */
function isOnlyCommand({ profile }: Situation, body: string): boolean {
  const command = parseCommand(body);
  if (!command || !/^\/agent.*$/i.test(body.trim())) return false;
  if (command.word === 'status' || command.word === 'summarize') return command.text === '';
  return INSTRUCTIONS.includes(command.word) || profile.agents.some(({ name }) => name.toLowerCase() === command.word);
}

function commentRemarks(situation: Situation, comment: Comment): Remark[] {
  const { id, author: by, body, createdAt, updatedAt } = comment;
  const approves = situation.history.some(
    (record) => is(record, 'control/approved') && record.evidence.includes(`comment:${id}`),
  );
  const signal = holdSignal(body) ?? (approves ? 'release' : undefined);
  const said = (effect: Remark['effect'], at: string): Remark => ({ by, at, place: 'comment', effect });
  // An edit can add an objection to an old comment, and never makes an old release new.
  if (signal === 'release') return [said('release', createdAt)];
  if (signal === 'hold') return [said('hold', updatedAt)];
  return isOnlyCommand(situation, body) ? [] : [said('remark', updatedAt)];
}

/** A comment on a line comes in a review, which may have no text of its own. Requested changes are a hold apart. */
function reviewRemarks(situation: Situation, { author: by, body, state, at }: Review): Remark[] {
  if (state === 'commented' && isOnlyCommand(situation, body)) return [];
  const plain = state === 'approved' ? 'release' : state === 'commented' ? 'remark' : undefined;
  const effect = holdSignal(body) ?? plain;
  return effect ? [{ by, at, place: 'review', effect }] : [];
}

/** The last edit of the issue counts whoever made it, unless the change was made for the text as it now stands. */
function editRemarks(situation: Situation, edits: Edits): Remark[] {
  const { history, item, self } = situation;
  const published = findLast(history, 'publish/accepted')?.seq ?? 0;
  const read = proposerRuns(history).findLast(({ seq }) => seq < published)?.detail.assignment;
  const isChanged = item.kind === 'issue' && read?.text !== textDigest(situation);
  const ofItem = isChanged ? edits.item.filter(({ by }) => !sameActor(by, self)).slice(-1) : [];
  return [
    ...ofItem.map((edit): Remark => ({ ...edit, place: 'edit', effect: 'hold' })),
    ...edits.pull
      // Only somebody with write access can edit a pull request of ours.
      .filter(({ by }) => !by.bot || isTrusted(situation, by))
      .map((edit): Remark => ({ ...edit, place: 'edit', effect: 'remark' })),
  ];
}

/** Whether a plain remark came before the first change was made, or a maintainer has since had the change made again. */
function isDealtWith({ history }: Situation, { at }: Remark): boolean {
  const records = sinceClose(history);
  const first = records.find((record) => is(record, 'publish/accepted', 'publish/opened'));
  const read = proposerRuns(records).findLast(({ seq }) => seq < (first?.seq ?? 0));
  if (first && !notBefore(at, first.created_at) && notBefore(read?.created_at ?? first.created_at, at)) return true;
  const published = findLast(records, 'publish/accepted')?.seq ?? 0;
  return proposerRuns(after(records, first)).some(({ seq, detail: { assignment } }) => {
    const asked = seq < published && assignment.request;
    return asked && asked.cause === 'person' && !asked.by.endsWith('[bot]') && notBefore(asked.at, at);
  });
}

/** The newest remark that no release or approval has followed. It outlives a push that no maintainer asked for. */
export function standingRemark(situation: Situation, edits: Edits): Remark | undefined {
  const { comments, reviews, commitComments } = wholeTimeline(situation);
  const trusted = <T extends { author: Actor }>(all: T[]): T[] =>
    all.filter(({ author }) => isTrusted(situation, author));
  const remarks = [
    // The sort keeps this order within one second, where comments are in the order of their ids.
    ...trusted(reviews)
      .flatMap((review) => reviewRemarks(situation, review))
      .filter(({ effect }) => effect === 'release'),
    ...trusted([...comments, ...commitComments]).flatMap((comment) => commentRemarks(situation, comment)),
    ...trusted(reviews)
      .flatMap((review) => reviewRemarks(situation, review))
      .filter(({ effect }) => effect !== 'release'),
    ...editRemarks(situation, edits),
    // An approval by command inside a review has no comment on the timeline.
    ...ofKind(situation.history, 'control/approved')
      .filter(({ evidence }) => /^comment:(?:review|line)-/.test(evidence[0] ?? ''))
      .map(
        ({ actor, created_at: at }): Remark => ({
          by: { login: actor, bot: false },
          at,
          place: 'review',
          effect: 'release',
        }),
      ),
  ].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
  const released = remarks.findLastIndex(({ effect, by }) => effect === 'release' && isMaintainer(situation, by));
  return remarks
    .slice(released + 1)
    .findLast((remark) => remark.effect === 'hold' || (remark.effect === 'remark' && !isDealtWith(situation, remark)));
}
