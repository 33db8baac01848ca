/** A thread's records, folded once into all that the gates ask of them. */

import type { History } from '../../log/history.ts';
import { asksForStatus } from '../../log/history.ts';
import { type DecisionRecord, is } from '../../log/record.ts';
import { type BranchState, foldBranch, noBranch } from './branch.ts';
import { findChange, foldHead, type Heads } from './heads.ts';
import { foldPeople, noPeople, type PeopleState } from './people.ts';
import { foldProposalState, newProposal, type ProposalState } from './proposal.ts';
import { foldRuns, noRuns, type RunsState } from './runs.ts';
import { foldStint, newStint, type Stint } from './stint.ts';
import { foldTriage, type TriageState } from './triage.ts';

export interface ThreadState extends Heads {
  stint: Stint;
  proposal: ProposalState;
  branch: BranchState;
  runs: RunsState;
  people: PeopleState;
  triage: TriageState;
  last?: DecisionRecord;
  /** The newest record that says something about the work itself, and the newest that moved it on. */
  lastWord?: DecisionRecord;
  lastMove?: DecisionRecord;
  /** What the thread has been told in notices. */
  notices: Set<string>;
  /** The runs that have asked for the status comment. */
  statusRequests: { run: string; since: string }[];
  /** By run: those of its jobs that have written a record. */
  jobs: Map<string, Set<string>>;
}

const MOVES = [
  'pm_triage',
  'dispatch/requested',
  'dispatch/queued',
  'dispatch/admitted',
  'publish',
  'ci',
  'review',
  'merge_gate',
  'close',
  'revert/landed',
] as const;

export function foldThread(history: History): ThreadState {
  const state: ThreadState = {
    stint: newStint(0),
    proposal: newProposal(),
    heads: new Map(),
    branch: noBranch(),
    runs: noRuns(),
    people: noPeople(),
    triage: { editors: [] },
    notices: new Set(),
    statusRequests: [],
    jobs: new Map(),
  };
  for (const record of history) {
    const { run_id: run, created_at: since } = record;
    if (is(record, 'control/cleared', 'close')) state.stint = newStint(record.seq, since);
    if (is(record, 'close')) state.proposal = newProposal();
    foldStint(state.stint, record);
    foldProposalState(state.proposal, record);
    foldHead(state, record);
    foldBranch(state.branch, record, state.proposal);
    foldRuns(state.runs, record);
    foldPeople(state.people, record);
    foldTriage(state.triage, record);
    state.last = record;
    if (!is(record, 'control', 'notice')) state.lastWord = record;
    if (is(record, ...MOVES)) state.lastMove = record;
    if (is(record, 'notice/informed')) state.notices.add(record.reason);
    if (asksForStatus(record)) state.statusRequests.push({ run, since });
    state.jobs.set(run, (state.jobs.get(run) ?? new Set<string>()).add(record.actor));
  }
  return state;
}

/** The newest review of a head's change. A failing one is earned anew once a person has restarted the work. */
export function standingVerdict(state: ThreadState, head: string): DecisionRecord<'review'> | undefined {
  const { review } = findChange(state, head);
  return review && (review.decision === 'pass' || review.seq > state.stint.after) ? review : undefined;
}

/** The stop, or else the newest record that says something about the work itself. */
export function latestWord({ stint, lastWord }: ThreadState): DecisionRecord | undefined {
  return stint.stop ?? lastWord;
}
