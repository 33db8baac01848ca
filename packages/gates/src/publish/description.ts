/** A pull request's description and its commit's body say what its newest version does, unless a maintainer has rewritten them. */

import type { Pull } from '../facts.ts';
import type { Situation } from '../situation.ts';
import { sameActor } from '../situation.ts';
import { plainBody } from '../text/commit-message.ts';
import { clip, paragraphs } from '../text/format.ts';
import { inertMarkdown } from '../text/inert.ts';
import { asRendered } from '../text/rendered.ts';

/** The longest body that we post. GitHub takes 65,536 characters, and making text inert adds a few. */
export const MAX_BODY_CHARS = 55_000;

export function renderDescription({ body, closes }: { body: string; closes: number | null }): string {
  return paragraphs(closes !== null && `Closes #${closes}`, inertMarkdown(clip(body, MAX_BODY_CHARS)));
}

export function isOurDescription({ state }: Situation, pull: Pull): boolean {
  const asShown = (body: string): string => asRendered(body, { keepsTags: true }).replace(/\s+/g, ' ').trim();
  return state.branch.accepted
    .flatMap(({ effects }) => effects)
    .some(
      (write) =>
        (write.type === 'open_pull' || write.type === 'describe_pull') &&
        asShown(renderDescription(write)) === asShown(pull.body),
    );
}

/**
 * The body of the commit that merges a pull request. Somebody else's gets none, since its description may be a whole
 * release's notes.
 */
export function writeCommitBody(situation: Situation, pull: Pull): string {
  if (!sameActor(pull.author, situation.self)) return '';
  const summary = isOurDescription(situation, pull) && situation.state.branch.accepted.at(-1)?.detail.summary;
  return plainBody(summary || pull.body.replace(/^Closes #\d+\s*/, ''));
}
