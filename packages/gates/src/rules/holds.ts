import type { Actor, Review } from '../facts.ts';
import { about, lastOf } from '../log/history.ts';
import { pendingEffects } from '../log/log-index.ts';
import { isMaintainer, isTrusted, type Situation, sameActor, wholeTimeline } from '../situation.ts';
import { withoutCode } from '../text/inert.ts';
import { hasLabel, holdLabels, lastLabelEvent } from './labels.ts';

const HOLD =
  /\b(?:do not|do-not|don['’]?t|never)[ -]merge\b|(?:\bnot|n['’]t) (?:yet )?(?:ok|okay|ready|good) to merge\b|\bneeds maintainer\b|\bon hold\b|\bhold (?:off|this|it|the merge)\b|(?:^|[.,:;!] )[\s*_/]*(?:please )?hold\b(?! (?:cancel|released|lifted))/im;
const RELEASE =
  /\b(?:ok|okay|good) to merge\b(?![^.\n]*(?:\?|\b(?:after|once|when|if)\b))|\bunhold\b|\b(?:release|clear|lift) (?:the )?hold\b|\bhold (?:cancel|released|lifted)\b/i;

/** What a comment says about merging. Quotes and code say nothing, and a comment that says both holds. */
export function holdSignal(body: string): 'hold' | 'release' | undefined {
  if (!/merge|hold|maintainer/i.test(body)) return undefined;
  const said = withoutCode(body).replace(/^[ \t]*>.*$/gm, '');
  if (HOLD.test(said)) return 'hold';
  return RELEASE.test(said) ? 'release' : undefined;
}

function commentHold(situation: Situation): Actor | undefined {
  const { comments, reviews } = wholeTimeline(situation);
  const remarks = [...comments.map((comment) => ({ ...comment, at: comment.createdAt })), ...reviews];
  let holder: Actor | undefined;
  for (const { author, body } of remarks.sort((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    if (!isTrusted(situation, author)) continue;
    const signal = holdSignal(body);
    if (signal === 'hold') holder = author;
    if (signal === 'release' && isMaintainer(situation, author)) holder = undefined;
  }
  return holder;
}

/** Each person's newest review that took a side. */
function standingReviews(situation: Situation): Review[] {
  const sided = wholeTimeline(situation).reviews.filter(({ state }) => state !== 'commented');
  return [...new Map(sided.map((review) => [review.author.login.toLowerCase(), review])).values()];
}

/** The labels that a thread has once we have taken off those of a stop that was lifted. */
export function standingLabels(situation: Situation): string[] {
  const leaving = pendingEffects(situation.index).flatMap((effect) =>
    effect.type === 'remove_label' && effect.item === situation.item.number ? [effect.label] : [],
  );
  const { item, pull, timeline, self } = situation;
  const isLeaving = (label: string): boolean => {
    const event = lastLabelEvent(timeline, label);
    return hasLabel(leaving, label) && (event?.action !== 'added' || sameActor(event.actor, self));
  };
  const onPull = pull && pull.number !== item.number ? pull.labels : [];
  return [...item.labels.filter((label) => !isLeaving(label)), ...onPull];
}

/** Why a person is holding the merge, and how that ends. */
export function holdOf(situation: Situation): string | undefined {
  const label = standingLabels(situation).find((name) => hasLabel(holdLabels(situation.policy), name));
  if (label) return `The label \`${label}\` holds it. A maintainer can remove the label.`;

  const holder = commentHold(situation);
  if (holder)
    return `A comment by ${holder.login} holds it. A maintainer can release it by commenting \`ok to merge\`.`;

  const objection = standingReviews(situation).find(
    ({ state, author }) => state === 'changes_requested' && isTrusted(situation, author),
  );
  if (!objection) return undefined;
  return `${objection.author.login} requested changes. Comment \`/agent developer\` to have them made, then approve or dismiss the review.`;
}

/** The maintainer who approved exactly this head, by command or by review. */
export function approverOf(situation: Situation, head: string): string | undefined {
  const review = standingReviews(situation).find(
    ({ state, commit, author }) => state === 'approved' && commit === head && isMaintainer(situation, author),
  );
  return review?.author.login ?? lastOf(about(situation.history, head), 'control/approved')?.actor;
}
