/** A longer diff is cut, and then its merge needs a maintainer's approval. */
export const REVIEW_DIFF_BYTES = 150_000;

/** A proposer has its change in its workspace too. */
export const PROPOSER_DIFF_BYTES = 40_000;

/** The most characters of each part of a briefing. Together they keep it under 100,000 tokens. */
export const CHARS = {
  skill: 60_000,
  document: 20_000,
  standards: 30_000,
  body: 20_000,
  comment: 6000,
  discussion: 30_000,
  feedback: 20_000,
  decisions: 10_000,
  backlog: 120_000,
  listing: 30_000,
};
