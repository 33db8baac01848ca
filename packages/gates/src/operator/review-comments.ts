import type { Comment, Review } from '../facts.ts';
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
