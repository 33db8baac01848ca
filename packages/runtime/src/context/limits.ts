/** How much of its diff a proposer is shown. It has the whole change in its workspace too. */
export const PROPOSER_DIFF_CHARS = 40_000;

/** The most characters of each part of a briefing. Where a maintainer's words are cut, the merge needs an approval. */
export const CHARS = {
  skill: 60_000,
  document: 60_000,
  standards: 60_000,
  body: 20_000,
  comment: 6000,
  discussion: 30_000,
  feedback: 20_000,
  decisions: 10_000,
  backlog: 120_000,
  listing: 30_000,
  /** Enough for all the notes that memory can hold. */
  notes: 100_000,
};
