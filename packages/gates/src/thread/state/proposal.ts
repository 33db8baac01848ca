/** What has happened since the thread's last proposal was merged or closed. */

import { type DecisionRecord, is } from '../../log/record.ts';

type Publication = DecisionRecord<'publish/accepted' | 'publish/opened' | 'publish/updated' | 'publish/adopted'>;

export interface ProposalState {
  /** The admissions of the runs that could propose a change. */
  runs: DecisionRecord<'dispatch/admitted'>[];
  completed: DecisionRecord<'develop/completed'>[];
  accepted: DecisionRecord<'publish/accepted'>[];
  /** The first record of a change, whether or not its push succeeded. */
  first?: DecisionRecord;
  /** The heads that we published or adopted, less those whose push failed. */
  publications: Publication[];
  /** The last head that we made. */
  pushed?: string | null;
  /** The trees that were accepted since a change was last rejected. */
  trees: string[];
  kept?: DecisionRecord<'notice/kept'>;
  reviews: DecisionRecord<'review'>[];
  /** All that an attempt was faulted for. */
  faults: DecisionRecord[];
  wasSentBackForTest?: boolean;
}

export function newProposal(): ProposalState {
  return { runs: [], completed: [], accepted: [], publications: [], trees: [], reviews: [], faults: [] };
}

const FAULTS = [
  'ci/failed',
  'ci/unproven',
  'review/develop_retry',
  'review/human_required',
  'publish/rejected',
  'develop/failed',
] as const;

export function foldProposalState(proposal: ProposalState, record: DecisionRecord): void {
  if (is(record, 'dispatch/admitted') && record.detail.assignment.proposal) proposal.runs.push(record);
  if (is(record, 'develop/completed')) proposal.completed.push(record);
  if (is(record, 'publish/accepted')) {
    proposal.accepted.push(record);
    proposal.trees.push(record.detail.tree);
  }
  if (is(record, 'publish/accepted', 'publish/opened')) proposal.first ??= record;
  if (is(record, 'publish/accepted', 'publish/updated')) proposal.pushed = record.subject.head_sha;
  if (is(record, 'publish/accepted', 'publish/opened', 'publish/updated', 'publish/adopted'))
    proposal.publications.push(record);
  if (is(record, 'publish/rejected')) {
    proposal.publications = proposal.publications.filter(({ id }) => !record.supersedes.includes(id));
    proposal.trees = [];
  }
  if (is(record, 'notice/kept') && record.detail.kept) proposal.kept = record;
  if (is(record, 'review')) proposal.reviews.push(record);
  if (is(record, 'ci/unproven')) proposal.wasSentBackForTest = true;
  if (is(record, ...FAULTS)) proposal.faults.push(record);
}

/** The record of the newest head that we published, or that a maintainer had us adopt. */
export function lastPublication({ proposal }: { proposal: ProposalState }): Publication | undefined {
  return proposal.publications.at(-1);
}

/** The record of the unpublished work that the next attempt takes up. */
export function keptWork({
  proposal: { kept, publications },
}: {
  proposal: ProposalState;
}): DecisionRecord<'notice/kept'> | undefined {
  // Only a newer change of the agent's replaces kept work. A person's push, or a merge of the base, does not.
  const own = publications.findLast((record) => is(record, 'publish/accepted', 'publish/opened'));
  return kept && kept.seq > (own?.seq ?? 0) ? kept : undefined;
}
