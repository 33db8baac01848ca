import type { Comment, Review } from '../facts.ts';
import { LINE_COMMENT } from '../facts.ts';
import type { Situation } from '../situation.ts';
import { digest } from '../text/digest.ts';

const REVIEW_ID = 'review-';

/** A review as a comment, so that a command in it is obeyed like any other, and once. */
export function reviewAsComment({ author, body, at }: Review, pull: number): Comment {
  return {
    id: `${REVIEW_ID}${digest(author.login, at, body)}`,
    item: pull,
    author,
    body,
    createdAt: at,
    updatedAt: at,
  };
}

export function isReviewBody({ id }: Comment): boolean {
  return id.startsWith(REVIEW_ID);
}

export function isFromReview(comment: Comment): boolean {
  return isReviewBody(comment) || 'path' in comment;
}

/** Whether a comment with this id is a review's text or on a line, and so is on no timeline. */
export function isIdInReview(id: string): boolean {
  return id.startsWith(REVIEW_ID) || id.startsWith(LINE_COMMENT);
}

/** Whether a run was started for this review. */
export function wasHandedOn({ state, pull }: Situation, review: Review): boolean {
  return state.people.handled.has(reviewAsComment(review, pull?.number ?? 0).id);
}
