import { type History, ofKind } from '../log/history.ts';
import { isIntact } from '../log/seal.ts';
import type { Roadmap } from '../planning/roadmap.ts';
import { findChange, findHead } from '../thread/state/heads.ts';
import { foldThread } from '../thread/state/thread-state.ts';

export interface RoadmapProof {
  item: string;
  gate: string | undefined;
  /** `unproven`: the roadmap calls it done, and the log does not show that. */
  state: 'proven' | 'open' | 'unproven';
  issue: number | undefined;
  /** The ids of the merge, checks and review records. */
  evidence: string[];
}

/** A merge counts only with passing checks that name a check, and a passing review, both of the merged commit. */
function evidenceIn(history: History): string[] {
  const state = foldThread(history);
  const merged = state.branch.merges.at(-1)?.record;
  const head = merged?.subject.head_sha ?? '';
  const [{ checks }, { review }] = [findHead(state, head), findChange(state, head)];
  const isChecked = checks?.decision === 'passed' && checks.detail.checks.length > 0;
  const records = merged && isChecked && review?.decision === 'pass' ? [merged, checks, review] : [];
  return records.every(isIntact) ? records.map(({ id }) => id) : [];
}

export function proofAudit(roadmap: Roadmap, records: History): RoadmapProof[] {
  const planned = ofKind(records, 'plan').filter(({ issue }) => issue !== null);
  return roadmap.items.map(({ id, proofGate, status }) => {
    const issue = planned.findLast(({ detail }) => detail.roadmap_item === id)?.issue ?? undefined;
    const evidence = evidenceIn(records.filter((record) => record.issue === issue));
    const state = evidence.length > 0 ? 'proven' : status === 'done' ? 'unproven' : 'open';
    return { item: id, gate: proofGate, state, issue, evidence };
  });
}
